// What the games share in which two players take turns to put a stone on a grid.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "core/score.hpp"

namespace plywood {

/// Pascal Pons's scale: what winning with the game's `stone`th stone scores.
constexpr Score win_with_stone(int cells, int stone) { return (cells + 2 - stone) / 2; }

/// How long the game lasts from `ply` with best play, given its exact score for the side to move.
/// It holds where only a player's own stone can win for them.
constexpr int plies_to_finish(int cells, int ply, Score score) {
  if (score == 0) return cells - ply;
  const int plies = cells + 2 - 2 * std::max(score, -score) - ply;
  // Two stones share each score, and only one of them is the winner's.
  return plies - int{(plies % 2 == 1) != (score > 0)};
}

/// The cells of a square grid, top row first, each `x`, `o` or `.`. Rows are set apart by `/` or
/// `|`. Throws InputError for another shape, or counts that taking turns cannot give.
std::string read_square_grid(std::string_view text, std::size_t side);

/// The rows of such cells, joined by `/`.
std::string write_square_grid(std::string_view cells, std::size_t side);

}  // namespace plywood
