#include "games/connect4/planner/inputs.hpp"

#include <algorithm>
#include <bit>

namespace plywood::connect4 {

namespace {

/// The board with a margin all round, so that a line may run off it.
class PaddedBoard {
 public:
  static constexpr int margin = 3;
  static constexpr int stride = largest_size.height + 2 * margin;

  explicit PaddedBoard(const PlanQuestion& question) {
    cells_.fill(outside);
    for (int column = 0; column < question.size.width; ++column) {
      for (int row = 0; row < question.size.height; ++row) {
        const int cell = (question.filled[column] >> row & 1) + (question.mine[column] >> row & 1);
        cells_[place_of(column, row)] = static_cast<std::uint8_t>(cell);
      }
    }
  }

  static int place_of(int column, int row) { return (column + margin) * stride + row + margin; }

  /// A number for the six cells around `place` in one direction.
  std::size_t line(int place, int step) const {
    return arm(place, step) * PlanInputs::arms + arm(place, -step);
  }

 private:
  static constexpr std::uint8_t outside = 3;

  /// By two bits for each of three cells. Shorter arms come first.
  static constexpr auto arm_numbers = [] {
    std::array<std::uint8_t, 64> numbers{};
    for (std::size_t cells = 0; cells < numbers.size(); ++cells) {
      std::size_t rest = cells;
      for (std::size_t worth = 1; worth < 27 && rest % 4 != outside; worth *= 3, rest /= 4) {
        numbers[cells] += static_cast<std::uint8_t>(worth * (1 + rest % 4));
      }
    }
    return numbers;
  }();

  std::size_t arm(int place, int step) const {
    return arm_numbers[cells_[place + step] + 4 * cells_[place + 2 * step] +
                       16 * cells_[place + 3 * step]];
  }

  std::array<std::uint8_t, (largest_size.width + 2 * margin) * stride> cells_;
};

/// Whose stones are on top of a column, and how many in a row.
std::size_t stack_of(unsigned mine, unsigned filled) {
  if (filled == 0) return 0;
  const bool is_mine = (mine & std::bit_floor(filled)) != 0;
  const auto run = std::bit_width(filled) - std::bit_width(is_mine ? filled ^ mine : mine);
  return std::min<std::size_t>(run, 3) + (is_mine ? 3 : 0);
}

/// Numbers a cell's or a column's inputs, giving each kind a range of its own.
class Numbering {
 public:
  std::uint16_t operator()(std::size_t value, std::size_t range) {
    first_ += range;
    return static_cast<std::uint16_t>(first_ - range + value);
  }

 private:
  std::size_t first_ = 0;
};

std::size_t capped(int value, std::size_t range) {
  return std::min(static_cast<std::size_t>(std::max(value, 0)), range - 1);
}

}  // namespace

PlanQuestion PlanQuestion::mirrored() const {
  PlanQuestion image = *this;
  std::reverse(image.mine.begin(), image.mine.begin() + size.width);
  std::reverse(image.filled.begin(), image.filled.begin() + size.width);
  return image;
}

PlanInputs::PlanInputs(const PlanQuestion& question) {
  constexpr std::size_t heights = largest_size.height;
  const auto [width, height] = question.size;
  const PaddedBoard board(question);
  int plies_left = question.size.cells();
  for (const unsigned filled : question.filled) plies_left -= std::popcount(filled);
  const std::size_t role = role_of(plies_left, question.beta);
  const int haste = haste_of(question.beta);

  for (int x = 0; x < width; ++x) {
    Column& column = columns[x];
    column.empty_cells = height - std::popcount(question.filled[x]);
    const std::size_t stack = stack_of(question.mine[x], question.filled[x]);
    for (int row = 0; row < column.empty_cells; ++row) {
      const int place = PaddedBoard::place_of(x, height - 1 - row);
      Numbering next;
      column.cells[row] = {
          next(board.line(place, PaddedBoard::stride - 1), arms * arms),
          next(board.line(place, PaddedBoard::stride), arms * arms),
          next(board.line(place, PaddedBoard::stride + 1), arms * arms),
          next(capped(column.empty_cells - 1 - row, depths) * stacks + stack, depths * stacks),
          next(role * heights + row, roles * heights)};
    }
    Numbering next;
    column.own = {
        next(role * (heights + 1) + column.empty_cells, roles * (heights + 1)),
        next(capped(x, edge_distances) * edge_distances + capped(width - 1 - x, edge_distances),
             edge_distances * edge_distances),
        next(capped(haste, deadlines), deadlines),
        next(haste > 0 ? 1 + capped(plies_left / 2 - haste - 3, deadlines - 1) : 0, deadlines)};
  }
}

}  // namespace plywood::connect4
