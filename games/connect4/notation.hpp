// Connect Four positions as people write them: moves, grids and rows of the UCI data set.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "games/connect4/grid.hpp"

namespace plywood::connect4 {

struct Notation {
  Size size{};
  bool zero_based = false;

  std::string name(Column column) const {
    return std::to_string(index_of(column) + int{!zero_based});
  }
};

struct Reading {
  Grid grid;
  std::string normalised;  ///< moves as digits, `start`, or rows joined by '/'
  std::optional<Score> expected_score{};
  std::optional<Outcome> expected_outcome{};  ///< for the side to move
};

/// Throws InputError, naming the cause, unless the text is a position that a game can reach.
Reading read_position(std::string_view text, const Notation& notation);

/// The rows from the top, joined by '/'.
std::string write_grid(const Grid& grid);

/// The cells, if the line looks like one row of a drawn grid: `| x o . |`.
std::optional<std::string> grid_row(std::string_view line);
/// Does the line look like a rule, or the column numbers, above or below a drawn grid?
bool is_grid_frame(std::string_view line, Size size);

/// Throws InputError for text that is not WIDTHxHEIGHT within the supported sizes.
Size read_size(std::string_view text);

}  // namespace plywood::connect4
