// What the trainer knows of a game. A `Subject` has:
//
//   Sample              a labelled position, as files hold it
//   shape               its network's
//   shared_inputs       Inputs that are equal modulo this are the same thing in different
//                       circumstances. Each is trained as a weight that they share plus one of its
//                       own, so a rare one starts out sensible. Narrow inputs share a weight in
//                       runs of `narrow_family`.
//   example_of(sample)
//   kind_of(sample)     below `kinds`. Samples of one kind use much the same weights, so they are
//                       taken together, which suits the cache and the branch predictor.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "games/network/weights.hpp"

namespace plywood::training {

inline constexpr std::size_t narrow_family = 64;

/// A position as the network sees it, and the output that it should give.
template <network::Shape shape>
struct Example {
  void add(network::Input for_mover, network::Input for_opponent) {
    inputs[0][count] = for_mover;
    inputs[1][count++] = for_opponent;
  }
  /// Only after all the others.
  void add_narrow(network::Input for_mover, network::Input for_opponent) {
    add(for_mover, for_opponent);
    ++narrow_count;
  }

  std::span<const network::Input> seen_by(std::size_t view) const {
    return {inputs[view].data(), count};
  }
  auto wide_inputs(std::size_t view) const { return seen_by(view).first(count - narrow_count); }
  auto narrow_inputs(std::size_t view) const { return seen_by(view).last(narrow_count); }

  std::array<std::array<network::Input, network::most_active_inputs + network::most_narrow_inputs>,
             2>
      inputs;
  std::size_t count = 0;
  std::size_t narrow_count = 0;
  std::array<std::int16_t, shape.measures> measures;
  std::size_t output;
  float target;
};

}  // namespace plywood::training
