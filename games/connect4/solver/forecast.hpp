// The network that orders the moves of the solver's large nodes. From a child's features it gives
// the chance that the child's mover reaches its beta, the size of the proof either way, and a
// priority. It works in integers, so every processor gives the same forecast.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "core/solve/proof_rules.hpp"
#include "games/connect4/solver/features.hpp"
#include "games/network/lanes.hpp"

namespace plywood::connect4 {

/// The bytes of an order_*.weights file.
struct OrderingWeights {
  static constexpr std::size_t inputs = position_features + question_features;
  static constexpr std::size_t units = 64;
  /// The priority has two outputs, of which one is for a child where the same side moves again.
  enum Output : std::uint8_t { log_odds, log_size, priority, priority_if_same_side, outputs };

  // The integers that stand for 1.
  static constexpr int unit_one = 512;
  static constexpr int output_weight_one = 256;
  static constexpr int output_one = unit_one * output_weight_one;

  struct alignas(64) Row : std::array<std::int16_t, units> {};

  using Sum = std::array<std::int64_t, move_features>;

  struct Sums {
    Sum small;
    Sum large;  ///< added to the network's priority
  };

  struct Role {
    std::array<Row, inputs> input_rows;
    Row unit_biases;
    std::array<Row, outputs> output_rows;
    std::array<std::int32_t, outputs> output_biases;
    std::array<Sums, 2> sums;  ///< without a deadline, and with one
  };

  static constexpr std::string_view format = "Plywood move order 1";

  std::array<char, 64> heading;  ///< the format and its version
  std::array<Role, connect4::roles> roles;
};

/// The usual board has weights of its own.
const OrderingWeights& built_in_ordering(Size size);

template <class Position>
struct NetworkInputs {
  Position position;  ///< gives the feature with a number
  std::array<int, question_features> question;
  std::size_t role;
  bool same_side;

  void for_each(auto visit) const {
#pragma GCC unroll 8
    for (std::size_t i = 0; i < position_features; ++i) visit(i, position(i));
    for (std::size_t i = 0; i < question_features; ++i) visit(position_features + i, question[i]);
  }
};

template <class Position>
NetworkInputs(Position, std::array<int, question_features>, std::size_t, bool)
    -> NetworkInputs<Position>;

/// The logistic function, roughly.
constexpr std::uint8_t chance_of(int log_odds) {
  constexpr int one = 64;
  const int lead = std::abs(log_odds) / (OrderingWeights::output_one / one);
  const int odds =
      one + lead + lead * lead / (2 * one) + lead * lead / one * lead / (4 * one * one);
  const int doubt = ProofCandidate::certain * one / (one + odds);
  return static_cast<std::uint8_t>(log_odds > 0 ? ProofCandidate::certain - doubt : doubt);
}

[[gnu::always_inline]] inline void apply_network(const OrderingWeights& all, const auto& inputs,
                                                 ProofCandidate& candidate) {
  using namespace network;
  using Weights = OrderingWeights;
  // A sum may wrap around on its way, which only unsigned lanes may do.
  using Sums [[gnu::vector_size(vector_bytes)]] = std::uint16_t;
  constexpr std::size_t vectors = Weights::units / lane_count;
  const Weights::Role& weights = all.roles[inputs.role];

  std::array<Sums, vectors> units;
  for (std::size_t i = 0; i < vectors; ++i) units[i] = Sums(load(&weights.unit_biases, i));
  inputs.for_each([&](std::size_t input, int feature) {
    for (std::size_t i = 0; i < vectors; ++i) {
      units[i] += Sums(load(&weights.input_rows[input], i)) * static_cast<std::uint16_t>(feature);
    }
  });
  const auto output = [&](std::size_t which) {
    network::WideLanes sums{};
    for (std::size_t i = 0; i < vectors; ++i) {
      sums = add_products(sums, clipped(Lanes(units[i]), INT16_MAX),
                          load(&weights.output_rows[which], i));
    }
    return weights.output_biases[which] + total<std::int32_t>(sums);
  };
  const int log_odds = output(Weights::log_odds);
  candidate.cutoff_chance = chance_of(inputs.same_side ? log_odds : -log_odds);
  candidate.size = static_cast<ProofSize>(std::clamp(
      output(Weights::log_size) / (Weights::output_one / size_steps), 0, int{unknown_size}));
  candidate.priority +=
      output(inputs.same_side ? Weights::priority_if_same_side : Weights::priority) /
      (Weights::output_one / priority_unit);
}

}  // namespace plywood::connect4
