// The strong evaluation: the fast one, plus every term in `strong_terms`.
#pragma once

#include <array>

#include "games/chess/chess.hpp"

namespace plywood::chess {

class StrongEvaluator {
 public:
  explicit StrongEvaluator(const Chess& /*game*/) {}

  Score operator()(const Position& position);

 private:
  /// Holds its whole key, so what was evaluated before never changes a result.
  struct PawnEntry {
    std::array<Bitboard, 2> pawns{};
    Bitboard passed;
    Tapered score;
    std::array<Square, 2> kings{};
  };
  static constexpr std::size_t pawn_entries = 8192;

  const PawnEntry& pawn_entry(const Position& position);

  std::array<PawnEntry, pawn_entries> pawn_table_{};
};

static_assert(EvaluatorOf<StrongEvaluator, Chess>);

}  // namespace plywood::chess
