// The strong evaluation: the network, corrected in the endings that it judges badly.
#pragma once

#include <cstdint>
#include <vector>

#include "games/chess/chess.hpp"
#include "games/chess/evaluation/network.hpp"

namespace plywood::chess {

class StrongEvaluator {
 public:
  explicit StrongEvaluator(const Chess& /*game*/) {}

  /// The `ply` changes only the speed.
  Score operator()(const Position& position, int ply = 0);

  /// The position with this hash is about to be evaluated.
  void expect(std::uint64_t hash) const { __builtin_prefetch(&recent_[hash % recent_entries]); }

 private:
  /// Deepening and transpositions bring half of all positions again. An entry's place tells the
  /// bits of the hash that it lacks.
  using Recent = std::uint64_t;  // | upper hash 48 | score 16 |
  static constexpr std::size_t recent_entries = 1 << 17;

  Score judge(const Position& position, int ply);

  Network network_;
  std::vector<Recent> recent_ = std::vector<Recent>(recent_entries);
};

static_assert(EvaluatorOf<StrongEvaluator, Chess>);

}  // namespace plywood::chess
