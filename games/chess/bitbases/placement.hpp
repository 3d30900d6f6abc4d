// An ending of up to four men, with Black's king left off the board. A question about it is
// answered for all squares of that king at once, by a bitboard.
#pragma once

#include <array>

#include "games/chess/rules/attacks.hpp"

namespace plywood::chess::bitbases {

/// Not a king. The default one is absent.
struct Man {
  static constexpr std::size_t kinds = 1 + 2 * king;

  Colour colour = black;
  Piece piece = no_piece;
  Square square{};

  bool is_present() const { return piece != no_piece; }
  std::size_t kind() const { return is_present() ? 1 + colour * std::size_t{king} + piece : 0; }
  Bitboard place() const { return Bitboard::of(square).only_if(is_present()); }
  Man on(Square other) const { return {colour, piece, other}; }
  Man as(Piece other) const { return {colour, other, square}; }
};

inline constexpr std::array<std::size_t, 2> both_men{0, 1};
inline constexpr std::array promotions{knight, bishop, rook, queen};

struct Placement {
  Square white_king{};
  std::array<Man, 2> men{};

  Placement with(std::size_t slot, Man man) const {
    Placement next = *this;
    next.men[slot] = man;
    return next;
  }
  Placement without(std::size_t slot) const { return with(slot, {}); }
  /// So that one bitbase serves either order of the men.
  Placement sorted() const {
    return men[0].kind() >= men[1].kind() ? *this : Placement{white_king, {men[1], men[0]}};
  }

  bool has_pawn() const { return men[0].piece == pawn || men[1].piece == pawn; }
  bool has_white_man() const { return men[0].colour == white || men[1].colour == white; }
  bool overlaps() const {
    return occupied().count() != 1 + int{men[0].is_present()} + int{men[1].is_present()};
  }
  Bitboard occupied() const { return Bitboard::of(white_king) | men[0].place() | men[1].place(); }

  /// As if Black's king were not in the way.
  Bitboard attacks_of(Man man) const {
    if (!man.is_present()) return {};
    return man.piece == pawn ? pawn_attacks(man.colour, man.square)
                             : attacks(man.piece, man.square, occupied());
  }

  /// Where Black's king would be in check.
  Bitboard checks() const {
    Bitboard squares = king_attacks(white_king);
    for (const Man man : men) {
      if (man.colour == white) squares |= attacks_of(man);
    }
    return squares;
  }

  /// Where Black's king may stand with `mover` to move.
  Bitboard legal(Colour mover) const {
    if (mover == white) return ~(occupied() | checks());
    Bitboard squares = ~(occupied() | king_attacks(white_king));
    for (const Man man : men) {
      if (man.colour == black && attacks_of(man).has(white_king))
        squares &= between(man.square, white_king);
    }
    return squares;
  }

  Bitboard king_steps() const { return king_attacks(white_king) - occupied(); }
  /// Where a piece can go without a capture, and so also where it can have come from.
  Bitboard reversible_moves(Man man) const {
    return man.piece == pawn ? Bitboard{} : attacks_of(man) - occupied();
  }
};

}  // namespace plywood::chess::bitbases
