// The kinds of question that the solver asks, which its networks treat apart.
#pragma once

#include <cstddef>

#include "core/game.hpp"

namespace plywood::connect4 {

/// Whether the side to move has the last stone, and whether it needs a win or only to hold.
inline constexpr std::size_t roles = 4;

constexpr std::size_t role_of(int plies_left, Score beta) {
  return (plies_left % 2 == 1 ? 2U : 0U) + (beta > 0 ? 1U : 0U);
}

/// A question about more than the outcome sets the winner a deadline, this many moves before the
/// end.
constexpr int haste_of(Score beta) { return beta > 0 ? beta - 1 : -beta; }

}  // namespace plywood::connect4
