#include "games/chess/evaluation/lone_pawn.hpp"

#include <array>

#include "games/chess/rules/attacks.hpp"

namespace plywood::chess {

namespace {

Bitboard reach_of_king(Square square) { return king_attacks(square) | Bitboard::of(square); }

/// Retrograde analysis, for all squares of the bare king at once.
class LonePawnWins {
 public:
  /// A pawn never goes back, so each of its squares depends only on those ahead.
  LonePawnWins() {
    for (int pawn_at = square_at(7, 6); pawn_at >= square_at(0, 1); --pawn_at) {
      while (finds_more(static_cast<Square>(pawn_at))) continue;
    }
  }

  /// The squares on which the bare king is lost.
  Bitboard lost(Colour mover, int pawn_at, Square king_at) const {
    return lost_[mover][pawn_at][king_at];
  }

 private:
  bool finds_more(Square pawn_at) {
    const auto before = lost_[white][pawn_at];
    for (const Square king_at : ~Bitboard::of(pawn_at)) {
      lost_[white][pawn_at][king_at] = to_some_move(pawn_at, king_at);
      lost_[black][pawn_at][king_at] = after_every_move(pawn_at, king_at);
    }
    return lost_[white][pawn_at] != before;
  }

  Bitboard to_some_move(Square pawn_at, Square king_at) const {
    Bitboard squares = to_a_push(pawn_at, king_at);
    for (const Square to : king_attacks(king_at)) squares |= lost(black, pawn_at, to);
    return squares - reach_of_king(king_at) - pawn_attacks(white, pawn_at) - Bitboard::of(pawn_at);
  }

  /// A new queen wins unless it is taken, since a rook or a wait avoids any stalemate.
  Bitboard to_a_push(Square pawn_at, Square king_at) const {
    const auto stop = static_cast<Square>(pawn_at + 8);
    if (king_at == stop) return {};
    if (rank_of(stop) == 7) {
      return ~(king_attacks(king_at).has(stop) ? Bitboard::of(stop) : reach_of_king(stop));
    }
    const Bitboard by_two = lost(black, stop + 8, king_at).only_if(rank_of(pawn_at) == 1);
    return lost(black, stop, king_at) | (by_two - Bitboard::of(stop));
  }

  /// To take the pawn is an escape too, and to have no move is stalemate.
  Bitboard after_every_move(Square pawn_at, Square king_at) const {
    const Bitboard unguarded = ~(reach_of_king(king_at) | pawn_attacks(white, pawn_at));
    const Bitboard escapes = unguarded - lost(white, pawn_at, king_at);
    return king_attacks(unguarded) - king_attacks(escapes) - reach_of_king(king_at) -
           Bitboard::of(pawn_at);
  }

  std::array<std::array<std::array<Bitboard, 64>, 64>, 2> lost_{};
};

}  // namespace

bool is_won(LonePawn ending) {
  static const LonePawnWins wins;
  return wins.lost(ending.mover, ending.pawn_square, ending.own_king).has(ending.bare_king);
}

}  // namespace plywood::chess
