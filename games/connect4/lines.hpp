// Lines of four, found for the whole board at once by shifting. `Set` is a board's bits, or a
// vector of them.
#pragma once

#include "core/lanes.hpp"
#include "games/connect4/geometry.hpp"

namespace plywood::connect4 {

/// Calls `visit` with each direction but upward.
[[gnu::always_inline]] constexpr void for_each_sideways(const auto& geometry, auto visit) {
  visit(geometry.sideways[0]);
  visit(geometry.sideways[1]);
  visit(geometry.sideways[2]);
}

/// The union of `cells_along(direction)` for all four.
[[gnu::always_inline]] constexpr auto in_any_direction(const auto& geometry, auto cells_along) {
  return cells_along(geometry.upward) | cells_along(geometry.sideways[0]) |
         cells_along(geometry.sideways[1]) | cells_along(geometry.sideways[2]);
}

/// The windows that lie wholly in `cells`.
template <class Set>
constexpr Set fours_along(Set cells, const auto& direction) {
  const Set pairs = cells & cells >> direction.step;
  return direction.within(pairs & pairs >> 2 * direction.step, direction.windows);
}

/// The windows that hold any of `cells`, and perhaps bits that name no window.
template <class Set>
constexpr Set at_least_one(Set cells, const auto& direction) {
  const Set pairs = cells | cells >> direction.step;
  return pairs | pairs >> 2 * direction.step;
}

/// The same for two or more.
template <class Set>
constexpr Set at_least_two(Set cells, const auto& direction) {
  const int step = direction.step;
  const Set both = cells & cells >> step;
  const Set either = cells | cells >> step;
  return both | both >> 2 * step | (either & either >> 2 * step);
}

/// All the cells of these windows.
template <class Set>
constexpr Set cells_of(Set windows, const auto& direction) {
  const Set pairs = windows | windows << direction.step;
  return pairs | pairs << 2 * direction.step;
}

/// Not 0 exactly if `stones` hold a four.
template <class Geometry, class Set>
[[gnu::always_inline]] constexpr Set fours(const Geometry& geometry, Set stones) {
  return in_any_direction(geometry, [&](const auto& line) { return fours_along(stones, line); });
}

/// The cells that complete a four along `direction`:  xxx.  xx.x  x.xx  .xxx
template <class Set>
[[gnu::always_inline]] constexpr Set completions_along(Set stones, const auto& direction) {
  const int step = direction.step;
  const Set forward = direction.within(stones, direction.with_next);
  const Set backward = direction.within(stones, direction.with_previous);
  const Set before = forward << step;
  const Set after = backward >> step;
  const Set two_before = (before & forward) << step;
  const Set two_after = (after & backward) >> step;
  return (two_before & ((two_before & forward) << step | after)) |
         (two_after & ((two_after & backward) >> step | before));
}

/// Threats: the empty cells where a stone would make a four, whether or not it can go there yet.
template <class Geometry, class Set>
[[gnu::always_inline]] constexpr Set winning_cells(const Geometry& geometry, Set stones,
                                                   Set filled) {
  const auto& upward = geometry.upward;
  Set cells = upward.within(stones & stones >> 1 & stones >> 2, upward.windows) << 3;
  for_each_sideways(geometry,
                    [&](const auto& line) { cells = cells | completions_along(stones, line); });
  return cells & (filled ^ geometry.board);
}

/// The cells directly over `cells`, and perhaps bits that are off the board.
template <class Geometry, class Set>
constexpr Set above(const Geometry& geometry, Set cells) {
  return geometry.upward.within(cells, geometry.upward.with_next) << 1;
}

/// Each column's cells from the bottom up to its lowest marked one, or else to its top.
template <class Geometry, class Set>
constexpr Set up_to_lowest(const Geometry& geometry, Set marks) {
  const Set ends = marks | geometry.top;
  return ends ^ (ends - geometry.bottom);
}

/// All cells of the columns that have no mark. Adding to a marked one carries into its top cell.
template <class Geometry, class Set>
constexpr Set columns_without(const Geometry& geometry, Set marks) {
  const auto below_top = geometry.board & ~geometry.top;
  const Set top = ~(((marks & below_top) + below_top) | marks) & geometry.top;
  return top | (top - (top >> (geometry.size.height - 1)));
}

/// The lowest empty cell of each column.
template <class Geometry, class Set>
constexpr Set playable_cells(const Geometry& geometry, Set filled) {
  // Adding 1 at the bottom carries up through a column's stones.
  if constexpr (Geometry::has_spare_row) return (filled + geometry.bottom) & geometry.board;
  return (filled << 1 | geometry.bottom) & (filled ^ geometry.board);
}

/// The moves after which the opponent cannot win at once, given the opponent's winning cells: a
/// playable one must be blocked, two cannot be, and no stone may go directly under one. A winning
/// cell that the shift takes to another column is on the bottom row, so it is the one to block.
template <class Set>
constexpr Set safe_moves(Set playable, Set enemy_wins) {
  const Set urgent = playable & enemy_wins;
  const Set candidates = choose(urgent, unless(without_lowest(urgent), urgent), playable);
  return candidates & ~(enemy_wins >> 1);
}

}  // namespace plywood::connect4
