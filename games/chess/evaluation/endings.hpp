// Endings in which counting material misleads.
#pragma once

#include "games/chess/position.hpp"

namespace plywood::chess {

inline constexpr int full_scale = 64;

/// How much of its lead the side ahead can hope to turn into a win, out of `full_scale`.
int winning_scale(const Position& position, Colour ahead);

/// A bonus, signed for White, that leads a side with mating material to mate a bare king.
Score mating_progress(const Position& position);

}  // namespace plywood::chess
