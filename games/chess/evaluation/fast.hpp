// The fast evaluation: material and piece-square tables, which making a move keeps up to date.
#pragma once

#include <array>

#include "core/search/frontier.hpp"
#include "games/chess/chess.hpp"

namespace plywood::chess {

class FastEvaluator {
 public:
  explicit FastEvaluator(const Chess& /*game*/) {}

  static Score score(const Position& at) { return score(at.placement(), at.phase(), at.side()); }
  Score operator()(const Position& at) const { return score(at); }

  /// Tells what quiet moves from one position lead to, without making them.
  class Previewer {
   public:
    explicit Previewer(const Position& at) : at_(at), discoverers_(at.king_shields(~at.side())) {
      const Square target = at.king_square(~at.side());
      checking_[pawn] = pawn_attacks(~at.side(), target);
      checking_[knight] = knight_attacks(target);
      checking_[bishop] = bishop_attacks(target, at.occupied());
      checking_[rook] = rook_attacks(target, at.occupied());
      checking_[queen] = checking_[bishop] | checking_[rook];
      if (Chess::draw_looms(at) || is_insufficient_material(at)) discoverers_ = everywhere;
    }

    /// The hash misses changes to castling rights and a new en-passant square, but it is only
    /// needed to find repetitions, and a position with such changes is new.
    Preview operator()(Move move) const {
      const Colour us = at_.side();
      const Piece mover = move.mover();
      const bool may_check = checking_[mover].has(move.to()) | discoverers_.has(move.from());
      const Tapered placement = at_.placement() + piece_square_value(us, mover, move.to()) -
                                piece_square_value(us, mover, move.from());
      const std::uint64_t hash =
          hash_ ^ zobrist.piece[us][mover][move.from()] ^ zobrist.piece[us][mover][move.to()];
      return {-score(placement, at_.phase(), ~us), hash,
              !may_check && move.kind() <= Move::double_push};
    }

   private:
    const Position& at_;
    std::uint64_t hash_ = at_.hash() ^ zobrist.black_to_move ^ zobrist.en_passant[at_.en_passant()];
    Bitboard discoverers_;                          ///< moving one of these may uncover a check
    std::array<Bitboard, piece_kinds> checking_{};  ///< from where each piece would check
  };

  static Previewer previewer(const Position& at) { return Previewer(at); }

 private:
  static Score score(Tapered placement, int phase, Colour side) {
    constexpr Tapered tempo = fast_weights[FastTerm("tempo")[0]];
    return ((side == white ? placement : -placement) + tempo).at_phase(phase);
  }
};

static_assert(EvaluatorOf<FastEvaluator, Chess> && Previews<FastEvaluator, Chess>);

}  // namespace plywood::chess
