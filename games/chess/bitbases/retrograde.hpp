// Makes bitbases by retrograde analysis, and keeps them for the life of the process.
#pragma once

#include "core/limits.hpp"
#include "games/chess/bitbases/placement.hpp"

namespace plywood::chess::bitbases {

/// Makes the bitbase of these men, and those that captures and promotions lead to. It is false if
/// the budget's time ran out or it was stopped; the finished ones are kept. Any thread may call it.
bool make(const Placement& material, Budget& budget);

/// The squares of Black's king on which `mover`, who has just moved, will reach its aim. White aims
/// to win, and Black only not to lose. The bitbases must have been made.
Bitboard good_for(Colour mover, const Placement& at);

}  // namespace plywood::chess::bitbases
