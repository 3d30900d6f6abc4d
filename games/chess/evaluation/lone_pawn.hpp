// King and pawn against king. One square decides it, often twenty plies before a search can tell,
// but it is small enough to solve whole in a fraction of a millisecond.
#pragma once

#include "games/chess/types.hpp"

namespace plywood::chess {

/// The pawn is White's.
struct LonePawn {
  Square pawn_square;
  Square own_king;
  Square bare_king;
  Colour mover;
};

/// False also if the position is illegal.
bool is_won(LonePawn ending);

}  // namespace plywood::chess
