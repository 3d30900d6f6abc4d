// The one product of matrices that training the planner needs.
#pragma once

#include <cstddef>

namespace plywood::planner {

/// A view of floats. Its rows may overlap.
struct Matrix {
  float* data;
  std::size_t rows;
  std::size_t columns;
  std::size_t row_stride = columns;
  std::size_t column_stride = 1;

  float& operator()(std::size_t row, std::size_t column) const {
    return data[row * row_stride + column * column_stride];
  }
  Matrix transposed() const { return {data, columns, rows, column_stride, row_stride}; }
  Matrix some_rows(std::size_t first, std::size_t count) const {
    return {&(*this)(first, 0), count, columns, row_stride, column_stride};
  }
  Matrix some_columns(std::size_t first, std::size_t count) const {
    return transposed().some_rows(first, count).transposed();
  }
};

/// A sum's rows must be a multiple of this, and its columns a multiple of 16.
inline constexpr std::size_t rows_per_tile = 4;

/// `sum += left * right`. Only `left` may be a transposed view.
void add_product(Matrix sum, Matrix left, Matrix right);

}  // namespace plywood::planner
