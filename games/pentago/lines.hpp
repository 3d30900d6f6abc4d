// How many stones a side has in each of the 32 lines of five, for all the lines at once.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "games/pentago/board.hpp"

namespace plywood::pentago {

/// A set of lines: a bit for each of `cells_of_line`.
using Lines = std::uint32_t;

inline constexpr auto cells_of_line = [] {
  std::array<Stones, 32> lines{};
  auto* line = lines.data();
  for (const int step : steps) {
    for (Stones firsts = fives_along(board, step); firsts != 0; firsts &= firsts - 1, ++line) {
      const int first = std::countr_zero(firsts);
      for (int cell = 0; cell < 5; ++cell) *line |= Stones{1} << (first + cell * step);
    }
  }
  return lines;
}();

/// The binary digits of each line's count. One quadrant holds at most three cells of a line.
struct QuadrantCounts {
  Lines ones = 0;
  Lines twos = 0;
};

constexpr Lines lines_through(int cell) {
  Lines lines = 0;
  for (std::size_t line = 0; line < cells_of_line.size(); ++line) {
    lines |= static_cast<Lines>(cells_of_line[line] >> cell & 1) << line;
  }
  return lines;
}

/// By quadrant and pattern. Each pattern is a smaller one with a stone more.
inline constexpr auto quadrant_counts = [] {
  std::array<std::array<QuadrantCounts, 512>, 4> table{};
  for (int quadrant = 0; quadrant < 4; ++quadrant) {
    for (int cell = 0; cell < 9; ++cell) {
      const Lines lines = lines_through(corner_of[quadrant] + 8 * (cell / 3) + cell % 3);
      for (int smaller = 0; smaller < 1 << cell; ++smaller) {
        const auto [ones, twos] = table[quadrant][smaller];
        table[quadrant][smaller | 1 << cell] = {ones ^ lines, twos | (ones & lines)};
      }
    }
  }
  return table;
}();

class LineCounts {
 public:
  explicit LineCounts(Stones stones) {
    for (int quadrant = 0; quadrant < 4; ++quadrant) {
      add(quadrant_counts[quadrant][pattern_of(stones, quadrant)]);
    }
  }

  Lines at_least_one() const { return fours_ | twos_ | ones_; }
  Lines at_least_two() const { return fours_ | twos_; }
  Lines at_least_three() const { return fours_ | (twos_ & ones_); }
  Lines at_least_four() const { return fours_; }

 private:
  /// A bit-sliced adder.
  void add(QuadrantCounts more) {
    const Lines carry = ones_ & more.ones;
    fours_ |= (twos_ & more.twos) | ((twos_ ^ more.twos) & carry);
    twos_ ^= more.twos ^ carry;
    ones_ ^= more.ones;
  }

  Lines ones_ = 0;
  Lines twos_ = 0;
  Lines fours_ = 0;
};

/// Has `own` a line that lacks at most one stone, and that `enemy` does not block?
inline bool nearly_has_five(Stones own, Stones enemy) {
  const Lines fours = LineCounts(own).at_least_four();
  return fours != 0 && (fours & ~LineCounts(enemy).at_least_one()) != 0;
}

}  // namespace plywood::pentago
