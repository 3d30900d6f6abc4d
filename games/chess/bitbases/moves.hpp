// The moves of a placement, for all squares of Black's king at once. Each function gives the
// squares on which a move of its kind leads to a position that is good for the mover.
// `good(mover, next)` tells where that holds. It has only legal positions, so no move need be
// tested for legality.
#pragma once

#include "games/chess/bitbases/placement.hpp"

namespace plywood::chess::bitbases {

/// The man has just moved, and a pawn on the last rank has yet to promote.
Bitboard by_arriving(std::size_t slot, const Placement& next, auto good) {
  const Man man = next.men[slot];
  if (man.piece != pawn || !rank_squares(man.colour, 7).has(man.square))
    return good(man.colour, next);
  Bitboard squares;
  for (const Piece piece : promotions) squares |= good(man.colour, next.with(slot, man.as(piece)));
  return squares;
}

Bitboard by_pushes(std::size_t slot, const Placement& at, auto good) {
  const Man man = at.men[slot];
  const Square stop = shifted(man.square, forward(man.colour));
  if (at.occupied().has(stop)) return {};
  const Bitboard by_one = by_arriving(slot, at.with(slot, man.on(stop)), good);
  if (!rank_squares(man.colour, 1).has(man.square)) return by_one;

  const Square beyond = shifted(stop, forward(man.colour));
  if (at.occupied().has(beyond)) return by_one;
  Bitboard by_two = good(man.colour, at.with(slot, man.on(beyond))) - Bitboard::of(stop);
  const Man other = at.men[1 - slot];
  if (other.piece == pawn && other.colour != man.colour && at.attacks_of(other).has(stop))
    by_two -= good(other.colour, at.without(slot).with(1 - slot, other.on(stop)));  // en passant
  return by_one | by_two;
}

Bitboard by_king_taking(std::size_t slot, const Placement& at, auto good) {
  const Man victim = at.men[slot];
  const Bitboard beside = king_attacks(victim.square);
  if (victim.colour == white)
    return beside.only_if(good(black, at.without(slot)).has(victim.square));
  if (!beside.has(at.white_king)) return {};
  return good(white, {victim.square, at.without(slot).men});
}

/// A conversion is a capture or a pawn move.
Bitboard by_conversions(Colour mover, const Placement& at, auto good) {
  Bitboard squares;
  for (const std::size_t slot : both_men) {
    const Man man = at.men[slot];
    if (!man.is_present()) continue;
    if (man.colour != mover) {
      squares |= by_king_taking(slot, at, good);
      continue;
    }
    const Man other = at.men[1 - slot];
    if (other.colour != mover && (at.attacks_of(man) & other.place())) {
      squares |= by_arriving(slot, at.without(1 - slot).with(slot, man.on(other.square)), good) -
                 between(man.square, other.square);
    }
    if (man.piece == pawn) squares |= by_pushes(slot, at, good);
  }
  return squares;
}

/// Those of `squares` on which `mover` has no good reversible move.
Bitboard without_reversible_move(Colour mover, Bitboard squares, const Placement& at, auto good) {
  if (mover == black) {
    squares -= king_attacks(good(black, at));
  } else {
    for (const Square to : at.king_steps()) squares -= good(white, {to, at.men});
  }
  for (const std::size_t slot : both_men) {
    const Man man = at.men[slot];
    if (!squares || man.colour != mover) continue;
    for (const Square to : at.reversible_moves(man)) {
      squares -= good(mover, at.with(slot, man.on(to))) - between(man.square, to);
      if (!squares) break;
    }
  }
  return squares;
}

/// Those of `squares` on which `mover` has no good move at all.
Bitboard without_move(Colour mover, Bitboard squares, const Placement& at, auto good) {
  squares = without_reversible_move(mover, squares, at, good);
  return squares ? squares - by_conversions(mover, at, good) : squares;
}

/// Black's.
inline Bitboard stalemates(const Placement& at) {
  const auto is_legal = [](Colour mover, const Placement& next) {
    return mover == black ? next.legal(white) : Bitboard{};
  };
  return without_move(black, at.legal(black) - at.checks(), at, is_legal);
}

}  // namespace plywood::chess::bitbases
