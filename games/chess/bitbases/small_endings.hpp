// Who wins an ending of up to four men, from bitbases that are made when they are first needed.
#pragma once

#include "core/limits.hpp"
#include "games/chess/rules/position.hpp"

namespace plywood::chess {

/// No win with up to four men needs more plies than this to mate, capture or move a pawn. Bishop
/// and knight take the longest.
inline constexpr int longest_small_win = 66;

inline bool is_small_ending(const Position& position) {
  return position.occupied().count() <= 4 && !position.castling_rooks();
}

/// Makes what `small_ending_outcome` needs for this position and all that follow from it. It is
/// false if the budget's time or stop came first.
bool solve_small_ending(const Position& position, Budget& budget);

/// For the side to move, if there were no fifty-move rule.
Outcome small_ending_outcome(const Position& position);

}  // namespace plywood::chess
