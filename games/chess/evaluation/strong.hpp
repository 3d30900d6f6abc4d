// The strong evaluation: the fast one, plus every term in `strong_terms`.
#pragma once

#include <array>

#include "games/chess/evaluation/fast.hpp"

namespace plywood::chess {

class StrongEvaluator {
 public:
  explicit StrongEvaluator(const Chess& /*game*/) {}

  Score operator()(const Position& position);

  /// Lazy evaluation: the other terms seldom outweigh a piece, except in drawish endings.
  Score operator()(const Position& position, Window window) {
    constexpr Score margin = 250;
    constexpr int least_phase = 7;
    const Score rough = FastEvaluator::score(position);
    const bool is_clear = rough - margin >= window.beta || rough + margin <= window.alpha;
    return is_clear && position.phase() >= least_phase ? rough : (*this)(position);
  }

 private:
  /// Holds its whole key, so what was evaluated before never changes a result.
  struct PawnEntry {
    std::array<Bitboard, 2> pawns{};
    Bitboard passed;
    Tapered score;
    std::array<Square, 2> kings{};
  };
  static constexpr std::size_t pawn_entries = 8192;

  /// Deepening and transpositions bring the same positions again and again.
  struct Recent {
    std::uint64_t hash = 0;
    Score score = 0;
  };
  static constexpr std::size_t recent_entries = 16'384;

  const PawnEntry& pawn_entry(const Position& position);
  Score for_white(const Position& position);

  std::array<PawnEntry, pawn_entries> pawn_table_{};
  std::array<Recent, recent_entries> recent_{};
};

static_assert(EvaluatorOf<StrongEvaluator, Chess>);

}  // namespace plywood::chess
