#include "bench/planner/backprop.hpp"

#include <algorithm>
#include <cmath>

namespace plywood::planner {

namespace {

using connect4::cell_units;
using connect4::column_units;

template <std::size_t units = column_units>
void add_row(float* __restrict sum, const float* __restrict row, float factor = 1) {
#pragma GCC unroll 4
  for (std::size_t unit = 0; unit < units; ++unit) sum[unit] += factor * row[unit];
}

/// Zeros each value whose unit is not above 0.
void gate(Matrix values, Matrix units) {
  for (std::size_t i = 0; i < values.rows * values.columns; ++i) {
    values.data[i] = units.data[i] > 0 ? values.data[i] : 0;
  }
}

/// Each row together with the one before it and the one after.
Matrix with_neighbours(Matrix columns) {
  return {columns.data - column_units, columns.rows, 3 * column_units, column_units};
}

/// Cross-entropy for the chance, and Huber's loss for each size as far as it is likely to matter.
std::array<float, 3> slopes_of_loss(Prospect given, Prospect wanted) {
  const auto pull = [](float error, float chance) {
    return 0.1F * chance * std::clamp(error, -2.0F, 2.0F);
  };
  return {given.chance - wanted.chance, pull(given.size_if_yes - wanted.size_if_yes, wanted.chance),
          pull(given.size_if_no - wanted.size_if_no, 1 - wanted.chance)};
}

}  // namespace

void Backprop::for_each_column(auto visit) const {
  std::size_t row = 0;
  for (std::size_t lesson = 0; lesson < widths_.size(); ++lesson, ++row) {
    for (std::size_t x = 0; x < widths_[lesson]; ++x) visit(row++, lesson, x);
  }
}

template <std::size_t count>
Matrix Backprop::view(Units<count>& units, std::size_t columns) const {
  return {units.data() + columns, rows_, columns};
}

template <std::size_t count>
Matrix Backprop::zeroed(Units<count>& units, std::size_t columns) const {
  std::fill_n(units.begin(), (rows_ + 2) * columns, 0.0F);
  return view(units, columns);
}

void Backprop::learn(std::span<const Lesson> lessons, Errors& errors) {
  lay_out(lessons);
  see_boards();
  for (std::size_t i = 0; i < blocks_.size(); ++i) forward(model_.blocks[i], blocks_[i]);
  const Matrix slopes = slopes_of_head(lessons, errors);
  add_product(view_of(gradient_.head), view(columns_).transposed(), slopes);
  add_product(zeroed(column_slopes_), slopes, transposed_view_of(transposed_.head));
  for (std::size_t i = blocks_.size(); i > 0; --i) backward(i - 1);
  backward_to_inputs();
}

void Backprop::lay_out(std::span<const Lesson> lessons) {
  inputs_.clear();
  widths_.clear();
  rows_ = units_of_cells_ = 0;
  for (const Lesson& lesson : lessons) {
    inputs_.emplace_back(lesson.question);
    rows_ += widths_.emplace_back(lesson.question.size.width) + 1;
    units_of_cells_ = std::max(units_of_cells_, lesson.question.size.height * cell_units);
  }
  rows_ = std::max(most_lessons, (rows_ + rows_per_tile - 1) / rows_per_tile * rows_per_tile);
}

void Backprop::see_boards() {
  const Matrix cells = zeroed(cells_, units_of_cells_);
  const Matrix columns = zeroed(columns_);
  for_each_column([&](std::size_t row, std::size_t lesson, std::size_t x) {
    const auto& column = inputs_[lesson].columns[x];
    for (int cell = 0; cell < column.empty_cells; ++cell) {
      for (const std::size_t input : column.cells[cell]) {
        add_row<cell_units>(&cells(row, cell * cell_units), &view_of(model_.cell)(input, 0));
      }
    }
    for (const std::size_t input : column.own) {
      add_row(&columns(row, 0), &view_of(model_.column)(input, 0));
    }
  });
  gate(cells, cells);
  add_product(columns, cells, view_of(model_.cells_to_column).some_rows(0, units_of_cells_));
}

void Backprop::forward(Model::Block& block, BlockUnits& units) {
  std::copy_n(columns_.begin(), (rows_ + 2) * column_units, units.input.begin());
  const Matrix input = view(units.input);
  const Matrix pooled = zeroed(units.pooled).some_rows(0, most_lessons);
  for_each_column([&](std::size_t row, std::size_t lesson, std::size_t /*x*/) {
    add_row(&pooled(lesson, 0), &input(row, 0), 1.0F / connect4::pooling_divisor);
  });
  const Matrix shared = zeroed(shared_).some_rows(0, most_lessons);
  add_product(shared, pooled, view_of(block.whole));

  // The rows between boards start so low that their units stay at 0.
  const Matrix hidden = view(units.hidden);
  std::fill_n(hidden.data, rows_ * column_units, -1e9F);
  for_each_column([&](std::size_t row, std::size_t lesson, std::size_t /*x*/) {
    std::ranges::copy(block.bias.weights, &hidden(row, 0));
    add_row(&hidden(row, 0), &shared(lesson, 0));
  });
  add_product(hidden, with_neighbours(input), view_of(block.near));
  gate(hidden, hidden);
  add_product(view(columns_), hidden, view_of(block.back));
}

Matrix Backprop::slopes_of_head(std::span<const Lesson> lessons, Errors& errors) {
  const Matrix head = zeroed(head_);
  add_product(head, view(columns_), view_of(model_.head));
  for_each_column([&](std::size_t row, std::size_t lesson, std::size_t x) {
    const Prospect given = connect4::prospect_from_head(head(row, 0), head(row, 1), head(row, 2));
    std::fill_n(&head(row, 0), head.columns, 0.0F);
    const auto& wanted = lessons[lesson].moves[x];
    if (!wanted) return;
    std::ranges::copy(slopes_of_loss(given, *wanted), &head(row, 0));
    const Prospect misses{wanted->chance, std::abs(given.size_if_yes - wanted->size_if_yes),
                          std::abs(given.size_if_no - wanted->size_if_no)};
    ++errors.moves;
    errors.of_chances += head(row, 0) * head(row, 0);
    errors.of_sizes += misses.size();
  });
  return head;
}

void Backprop::backward(std::size_t block) {
  BlockUnits& units = blocks_[block];
  Model::Block& gradient = gradient_.blocks[block];
  Model::Block& transposed = transposed_.blocks[block];
  const Matrix by_column = view(column_slopes_);
  const Matrix by_hidden = zeroed(hidden_slopes_);
  add_product(view_of(gradient.back), view(units.hidden).transposed(), by_column);
  add_product(by_hidden, by_column, transposed_view_of(transposed.back));
  gate(by_hidden, view(units.hidden));

  add_product(view_of(gradient.near), with_neighbours(view(units.input)).transposed(), by_hidden);
  for (std::size_t side = 0; side < 3; ++side) {
    add_product(
        by_column, with_neighbours(by_hidden).some_columns(side * column_units, column_units),
        transposed_view_of(transposed.near).some_columns((2 - side) * column_units, column_units));
  }

  const Matrix by_shared = zeroed(shared_).some_rows(0, most_lessons);
  for_each_column([&](std::size_t row, std::size_t lesson, std::size_t /*x*/) {
    add_row(&by_shared(lesson, 0), &by_hidden(row, 0));
    add_row(gradient.bias.weights.data(), &by_hidden(row, 0));
  });
  const Matrix pooled = view(units.pooled).some_rows(0, most_lessons);
  add_product(view_of(gradient.whole), pooled.transposed(), by_shared);
  const Matrix by_pooled = zeroed(pooled_slopes_).some_rows(0, most_lessons);
  add_product(by_pooled, by_shared, transposed_view_of(transposed.whole));
  for_each_column([&](std::size_t row, std::size_t lesson, std::size_t /*x*/) {
    add_row(&by_column(row, 0), &by_pooled(lesson, 0), 1.0F / connect4::pooling_divisor);
  });
}

void Backprop::backward_to_inputs() {
  const Matrix by_column = view(column_slopes_);
  const Matrix cells = view(cells_, units_of_cells_);
  const Matrix by_cell = zeroed(cell_slopes_, units_of_cells_);
  add_product(view_of(gradient_.cells_to_column).some_rows(0, units_of_cells_), cells.transposed(),
              by_column);
  add_product(by_cell, by_column,
              transposed_view_of(transposed_.cells_to_column).some_columns(0, units_of_cells_));
  gate(by_cell, cells);
  for_each_column([&](std::size_t row, std::size_t lesson, std::size_t x) {
    const auto& column = inputs_[lesson].columns[x];
    for (int cell = 0; cell < column.empty_cells; ++cell) {
      for (const std::size_t input : column.cells[cell]) {
        add_row<cell_units>(&view_of(gradient_.cell)(input, 0), &by_cell(row, cell * cell_units));
      }
    }
    for (const std::size_t input : column.own) {
      add_row(&view_of(gradient_.column)(input, 0), &by_column(row, 0));
    }
  });
}

}  // namespace plywood::planner
