// Lines of four, found for the whole board at once by shifting. `Set` is a board's bits, or a
// vector of them.
#pragma once

#include "games/connect4/geometry.hpp"
#include "games/connect4/lanes.hpp"

namespace plywood::connect4 {

/// The first cell of each four in `stones` whose cells are `step` bits apart.
template <class Set>
constexpr Set fours_along(Set stones, int step) {
  const Set pairs = stones & stones >> step;
  return pairs & pairs >> 2 * step;
}

/// The first cell of each window along `step` that holds any of `cells`.
template <class Set>
constexpr Set at_least_one(Set cells, int step) {
  const Set pairs = cells | cells >> step;
  return pairs | pairs >> 2 * step;
}

/// The same for two or more.
template <class Set>
constexpr Set at_least_two(Set stones, int step) {
  const Set both = stones & stones >> step;
  const Set either = stones | stones >> step;
  return both | both >> 2 * step | (either & either >> 2 * step);
}

/// Not 0 exactly if `stones` hold a four.
template <class Geometry, class Set>
constexpr Set fours(const Geometry& geometry, Set stones) {
  return fours_along(stones, 1) | fours_along(stones, geometry.stride - 1) |
         fours_along(stones, geometry.stride) | fours_along(stones, geometry.stride + 1);
}

/// The cells that complete a four along `step`:  xxx.  xx.x  x.xx  .xxx
template <class Set>
constexpr Set completions_along(Set stones, int step) {
  const Set before = stones << step;
  const Set after = stones >> step;
  const Set two_before = before & stones << 2 * step;
  const Set two_after = after & stones >> 2 * step;
  return (two_before & (stones << 3 * step | after)) | (two_after & (stones >> 3 * step | before));
}

/// Threats: the empty cells where a stone would make a four, whether or not it can go there yet.
template <class Geometry, class Set>
constexpr Set winning_cells(const Geometry& geometry, Set stones, Set filled) {
  const Set vertical = stones << 1 & stones << 2 & stones << 3;
  const Set cells = vertical | completions_along(stones, geometry.stride - 1) |
                    completions_along(stones, geometry.stride) |
                    completions_along(stones, geometry.stride + 1);
  return cells & (filled ^ geometry.board);
}

/// The lowest empty cell of each column: adding 1 at the bottom carries up through its stones.
template <class Geometry, class Set>
constexpr Set playable_cells(const Geometry& geometry, Set filled) {
  return (filled + geometry.bottom) & geometry.board;
}

/// The moves after which the opponent cannot win at once, given the opponent's winning cells: a
/// playable one must be blocked, two cannot be, and no stone may go directly under one.
template <class Set>
constexpr Set safe_moves(Set playable, Set enemy_wins) {
  const Set urgent = playable & enemy_wins;
  const Set candidates = choose(urgent, unless(without_lowest(urgent), urgent), playable);
  return candidates & ~(enemy_wins >> 1);
}

}  // namespace plywood::connect4
