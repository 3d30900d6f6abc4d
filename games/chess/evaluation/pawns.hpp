// The part of the strong evaluation that depends on pawns and kings alone, and can be cached.
#pragma once

#include <algorithm>
#include <cstdlib>

#include "games/chess/evaluation/terms.hpp"
#include "games/chess/position.hpp"

namespace plywood::chess {

/// The squares in front of the given ones, all the way up the board.
constexpr Bitboard front_span(Colour colour, Bitboard set) {
  std::uint64_t bits = ahead(colour, set).bits;
  for (const int step : {8, 16, 32}) bits |= colour == white ? bits << step : bits >> step;
  return {bits};
}

constexpr Bitboard beside(Bitboard set) { return east(set) | west(set); }
constexpr int edge_distance(Square square) {
  return std::min(file_of(square), 7 - file_of(square));
}

/// In king moves.
inline int distance(Square a, Square b) {
  return std::max(std::abs(file_of(a) - file_of(b)), std::abs(rank_of(a) - rank_of(b)));
}

constexpr int half_square(Colour colour, Piece piece, Square square) {
  return 32 * piece + 4 * rank_of(relative(colour, square)) + edge_distance(square);
}

/// `Ledger` takes `add(colour, term, index, times)`: the evaluator sums weights, the tuner counts.
template <Colour us, class Ledger>
class PawnTerms {
 public:
  PawnTerms(const Position& position, Ledger& ledger)
      : ledger_(ledger),
        ours_(position.pieces(us, pawn)),
        theirs_(position.pieces(~us, pawn)),
        king_(position.king_square(us)),
        enemy_king_(position.king_square(~us)) {}

  /// Returns the passed pawns.
  Bitboard count() {
    const Bitboard passed =
        ours_ - front_span(~us, theirs_ | beside(theirs_)) - front_span(~us, ours_);
    add("material", pawn, ours_.count());
    add("squares", half_square(us, king, king_));
    for (const Square square : ours_) structure(square, passed.has(square));
    for (const Square square : passed) passer(square);
    shelter();
    return passed;
  }

 private:
  void add(StrongTerm term, int index, int times = 1) { ledger_.add(us, term[index], times); }
  static int rank(Square square) { return rank_of(relative(us, square)); }

  void structure(Square square, bool passed) {
    const Bitboard here = Bitboard::of(square);
    const Bitboard front = front_span(us, here);
    const Bitboard neighbours = ours_ & beside(file_squares(file_of(square)));
    const Bitboard helpers = neighbours - beside(front);
    const bool opposed = static_cast<bool>(front & theirs_);
    const bool stop_attacked = static_cast<bool>(pawn_attacks(us, ahead(us, here)) & theirs_);

    add("squares", half_square(us, pawn, square));
    add("isolated", edge_distance(square), !neighbours);
    add("doubled", edge_distance(square), static_cast<bool>(front & ours_));
    add("backward", !opposed, neighbours && !helpers && stop_attacked);
    add("phalanx", rank(square), static_cast<bool>(beside(here) & ours_));
    add("supported", rank(square), (pawn_attacks(~us, square) & ours_).count());
    add("candidate", rank(square),
        !passed && !opposed && helpers.count() >= (beside(front) & theirs_).count());
  }

  void passer(Square square) {
    const Square stop = shifted(square, forward(us));
    const int urgency = std::max(0, rank(square) - 2);
    add("passed", rank(square));
    add("passer near own king", distance(king_, stop), urgency);
    add("passer near enemy king", distance(enemy_king_, stop), urgency);
  }

  /// Of the pawn nearest our side of the board; 0 for none.
  static int nearest_rank(Bitboard pawns) {
    if (!pawns) return 0;
    return rank(us == white ? pawns.first() : pawns.last());
  }

  void shelter() {
    const Bitboard level = rank_squares(rank_of(king_));
    const Bitboard in_front = level | front_span(us, level);
    const int centre = std::clamp(file_of(king_), 1, 6);
    for (int lane = 0; lane < 3; ++lane) {
      const Bitboard file = file_squares(centre < 4 ? centre - 1 + lane : centre + 1 - lane);
      const int own = nearest_rank(ours_ & file & in_front);
      const int enemy = nearest_rank(theirs_ & file & in_front);
      add("shelter", 8 * lane + own);
      if (own != 0 && enemy == own + 1) {
        add("blocked storm", enemy);
      } else {
        add("storm", 8 * lane + enemy);
      }
    }
  }

  Ledger& ledger_;
  Bitboard ours_;
  Bitboard theirs_;
  Square king_;
  Square enemy_king_;
};

/// Returns both sides' passed pawns.
template <class Ledger>
Bitboard count_pawn_terms(const Position& position, Ledger& ledger) {
  return PawnTerms<white, Ledger>(position, ledger).count() |
         PawnTerms<black, Ledger>(position, ledger).count();
}

}  // namespace plywood::chess
