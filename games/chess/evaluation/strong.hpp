// The strong evaluation: the network, corrected in the endings that it judges badly.
#pragma once

#include <algorithm>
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

  Score lasting(const Position& position, int ply);
  /// A lead fades as the fifty-move rule draws near, which makes the leader look for progress.
  static Score current(const Position& position, Score lasting) {
    constexpr int span = 2 * Chess::fifty_moves;
    return lasting * (span - std::min(position.halfmove_clock(), Chess::fifty_moves)) / span;
  }

  /// The position with this hash is about to be evaluated.
  [[gnu::always_inline]] void expect(std::uint64_t hash) const {
    __builtin_prefetch(&recent_[hash % recent_entries]);
  }

 private:
  /// For the searches that keep no evaluations in their table. Half of all positions come again.
  /// An entry's place tells the bits of the hash that it lacks.
  using Recent = std::uint64_t;  // | upper hash 48 | score 16 |
  static constexpr std::size_t recent_entries = 1 << 17;

  Network network_;
  std::vector<Recent> recent_ = std::vector<Recent>(recent_entries);
};

static_assert(EvaluatorOf<StrongEvaluator, Chess> && DearEvaluator<StrongEvaluator, Chess>);

}  // namespace plywood::chess
