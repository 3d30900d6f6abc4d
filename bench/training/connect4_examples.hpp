// Connect Four as the trainer sees it. Plywood's own solver labels the positions.
#pragma once

#include <cstdint>
#include <unordered_set>
#include <vector>

#include "bench/training/example.hpp"
#include "games/connect4/network_inputs.hpp"

namespace plywood::training {

struct Connect4Subject {
  /// Files hold these bytes as they are in memory.
  struct Sample {
    connect4::Stones<std::uint64_t> stones;
    std::int64_t score;  ///< exact, for the side to move
  };

  static constexpr network::Shape shape = connect4::network_shape;
  static constexpr std::size_t shared_inputs = connect4::inputs_per_column;
  static constexpr std::size_t kinds = shape.outputs;

  static Example<shape> example_of(const Sample& sample);
  static std::size_t kind_of(const Sample& sample) { return sample.stones.ply(); }
};

/// The keys of positions that are kept for testing, and must not be learned.
using KeptOut = std::unordered_set<std::uint64_t>;

/// Positions of careless games in which the mover has a choice and no win at once, as a search
/// evaluates them. The same seed gives the same samples.
std::vector<Connect4Subject::Sample> solved_samples(std::uint64_t seed, std::size_t count,
                                                    const KeptOut& kept_out);

}  // namespace plywood::training
