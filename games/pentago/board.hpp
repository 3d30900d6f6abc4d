// One side's stones: a byte a row, so that lines are found by shifting.
//
//    6   40 41 42 | 43 44 45      quadrants   0 | 1
//    5   32 33 34 | 35 36 37                  --+--
//    4   24 25 26 | 27 28 29                  2 | 3
//        ---------+---------
//    3   16 17 18 | 19 20 21
//    2    8  9 10 | 11 12 13
//    1    0  1  2 |  3  4  5
//         a  b  c    d  e  f
#pragma once

#include <array>
#include <cstdint>

namespace plywood::pentago {

using Stones = std::uint64_t;

inline constexpr Stones board = 0x3f3f3f3f3f3f;
inline constexpr std::array steps{1, 7, 8, 9};
inline constexpr std::array corner_of{24, 27, 0, 3};  ///< each quadrant's lower left cell
inline constexpr Stones low_quadrant = 0x070707;

/// Twice the quadrant, plus 1 for anticlockwise.
using Twist = int;
inline constexpr Twist twists = 8;

/// A quadrant's nine cells as a number below 512.
constexpr unsigned pattern_of(Stones stones, int quadrant) {
  const Stones cells = stones >> corner_of[quadrant] & low_quadrant;
  return static_cast<unsigned>((cells & 0007) | (cells >> 5 & 0070) | (cells >> 10 & 0700));
}

/// Each pattern turned clockwise and anticlockwise, as the low quadrant's cells.
inline constexpr auto turned = [] {
  std::array<std::array<std::uint32_t, 2>, 512> table{};
  for (unsigned pattern = 0; pattern < table.size(); ++pattern) {
    for (int cell = 0; cell < 9; ++cell) {
      const int x = cell % 3;
      const int y = cell / 3;
      table[pattern][0] |= (pattern >> cell & 1) << (8 * (2 - x) + y);
      table[pattern][1] |= (pattern >> cell & 1) << (8 * x + 2 - y);
    }
  }
  return table;
}();

constexpr Stones twisted(Stones stones, Twist twist) {
  const int corner = corner_of[twist / 2];
  return (stones & ~(low_quadrant << corner)) |
         Stones{turned[pattern_of(stones, twist / 2)][twist % 2]} << corner;
}

/// The first cells of the lines of five along `step` that lie wholly in `cells`.
constexpr Stones fives_along(Stones cells, int step) {
  const Stones pairs = cells & cells >> step;
  return pairs & pairs >> 2 * step & cells >> 4 * step;
}

constexpr bool has_five(Stones stones) {
  Stones fives = 0;
  for (const int step : steps) fives |= fives_along(stones, step);
  return fives != 0;
}

}  // namespace plywood::pentago
