// What the planner's network is told of a question. Training and inference share this.
//
// Rows count from the top. A low board is then a tall one whose bottom rows are dead, and what is
// learned about zugzwang on one size holds on all.
#pragma once

#include <array>
#include <cstdint>

#include "games/connect4/connect4.hpp"
#include "games/connect4/roles.hpp"

namespace plywood::connect4 {

template <class Item>
using ByColumn = std::array<Item, largest_size.width>;

/// Does the side to move score at least `beta`? The board may have any size.
struct PlanQuestion {
  template <class Geometry>
  static PlanQuestion of(const Geometry& geometry, const Stones<typename Geometry::Bits>& at,
                         Score beta) {
    PlanQuestion question{geometry.size, beta};
    const unsigned whole_column = (1U << geometry.size.height) - 1;
    for (int column = 0; column < geometry.size.width; ++column) {
      const auto part = [&](auto bits) {
        return static_cast<std::uint16_t>((bits >> column * geometry.stride) & whole_column);
      };
      question.mine[column] = part(at.mine);
      question.filled[column] = part(at.filled);
    }
    return question;
  }

  PlanQuestion mirrored() const;

  Size size;
  Score beta;
  ByColumn<std::uint16_t> mine{};  ///< a bit for each cell, from the bottom up
  ByColumn<std::uint16_t> filled{};
};

/// Each input is the number of a row of weights. A cell's or a column's rows are summed.
struct PlanInputs {
  /// The three cells to one side of a cell: each is empty or has a stone, until the board ends.
  static constexpr std::size_t arms = 1 + 3 + 9 + 27;
  static constexpr std::size_t depths = 8;
  static constexpr std::size_t stacks = 7;
  static constexpr std::size_t edge_distances = 5;
  static constexpr std::size_t deadlines = 16;

  static constexpr std::size_t cell_inputs =
      3 * arms * arms + depths * stacks + roles * largest_size.height;
  static constexpr std::size_t column_inputs =
      roles * (largest_size.height + 1) + edge_distances * edge_distances + 2 * deadlines;

  /// The three sideways lines through an empty cell, what is under it, and its row.
  using Cell = std::array<std::uint16_t, 5>;

  struct Column {
    int empty_cells;
    std::array<Cell, largest_size.height> cells;  ///< the empty ones, from the top
    std::array<std::uint16_t, 4> own;             ///< its room, its place, and two for a deadline
  };

  explicit PlanInputs(const PlanQuestion& question);

  ByColumn<Column> columns;
};

}  // namespace plywood::connect4
