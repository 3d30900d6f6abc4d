#include "bench/planner/matrix.hpp"

#include <array>
#include <cassert>
#include <cstring>

#include "games/network/lanes.hpp"

namespace plywood::planner {

namespace {

using Floats [[gnu::vector_size(network::vector_bytes)]] = float;
constexpr std::size_t floats_per_vector = sizeof(Floats) / sizeof(float);

Floats load_floats(const float* row, std::size_t index) {
  return Floats(network::load(row, index));
}

template <std::size_t vectors>
void add_tile(Matrix sum, Matrix left, Matrix right) {
  std::array<std::array<Floats, vectors>, rows_per_tile> sums;
  const auto each_vector = [&](auto visit) {
#pragma GCC unroll 16
    for (std::size_t i = 0; i < rows_per_tile * vectors; ++i) visit(i / vectors, i % vectors);
  };
  each_vector([&](std::size_t row, std::size_t i) { sums[row][i] = load_floats(&sum(row, 0), i); });
  for (std::size_t inner = 0; inner < left.columns; ++inner) {
    each_vector([&](std::size_t row, std::size_t i) {
      sums[row][i] += left(row, inner) * load_floats(&right(inner, 0), i);
    });
  }
  each_vector(
      [&](std::size_t row, std::size_t i) { network::store(&sum(row, 0), i, sums[row][i]); });
}

template <std::size_t vectors>
void add_strips(Matrix sum, Matrix left, Matrix right, std::size_t first) {
  constexpr std::size_t strip = vectors * floats_per_vector;
  for (; first + strip <= sum.columns; first += strip) {
    for (std::size_t row = 0; row < sum.rows; row += rows_per_tile) {
      add_tile<vectors>(sum.some_rows(row, rows_per_tile).some_columns(first, strip),
                        left.some_rows(row, rows_per_tile), right.some_columns(first, strip));
    }
  }
  if constexpr (vectors > 1) add_strips<vectors / 2>(sum, left, right, first);
}

}  // namespace

[[gnu::flatten]] void add_product(Matrix sum, Matrix left, Matrix right) {
  assert(sum.rows == left.rows && sum.columns == right.columns && left.columns == right.rows);
  assert(sum.rows % rows_per_tile == 0 && sum.columns % floats_per_vector == 0);
  add_strips<network::register_count / 2 / rows_per_tile>(sum, left, right, 0);
}

}  // namespace plywood::planner
