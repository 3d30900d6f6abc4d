#include "games/connect4/planner/planner.hpp"

#include <algorithm>
#include <cstring>
#include <stdexcept>

#include "games/network/lanes.hpp"

namespace plywood::connect4 {

// The bytes of planner.weights, which start on a cache line.
std::string_view planner_bytes();

namespace {

using Unit = std::int16_t;
using Layers = PlannerLayers<Unit>;

template <class Item, std::size_t count>
struct alignas(64) Aligned : std::array<Item, count> {};

/// Rows of units that lie `stride` apart. They may overlap.
struct UnitRows {
  const Unit* first;
  std::size_t stride;
  std::size_t count;
  std::size_t length;
};

/// The products of `tile` rows with a matrix. Their sums stay in registers.
template <std::size_t tile, class Matrix>
void multiply_tile(UnitRows rows, const Matrix& matrix, std::int32_t* products) {
  using namespace network;
  constexpr std::size_t all_vectors = 2 * Matrix::units / lane_count;
  constexpr std::size_t vectors = std::min(all_vectors, register_count / 8);
  for (std::size_t first = 0; first < all_vectors; first += vectors) {
    std::array<std::array<network::WideLanes, vectors>, tile> sums{};
    for (std::size_t pair = 0; pair < rows.length / 2; ++pair) {
#pragma GCC unroll 8
      for (std::size_t row = 0; row < tile; ++row) {
        const Lanes units = load_pair(rows.first + row * rows.stride + 2 * pair);
#pragma GCC unroll 4
        for (std::size_t i = 0; i < vectors; ++i) {
          sums[row][i] += pair_products(units, load(&matrix, pair * all_vectors + first + i));
        }
      }
    }
#pragma GCC unroll 8
    for (std::size_t row = 0; row < tile; ++row) {
#pragma GCC unroll 4
      for (std::size_t i = 0; i < vectors; ++i) {
        store(products + row * Matrix::units, first + i, sums[row][i]);
      }
    }
  }
}

template <std::size_t tile = 4, class Matrix>
void multiply(UnitRows rows, const Matrix& matrix, std::int32_t* products) {
  for (; rows.count >= tile; rows.count -= tile) {
    multiply_tile<tile>(rows, matrix, products);
    rows.first += tile * rows.stride;
    products += tile * Matrix::units;
  }
  if constexpr (tile > 1) multiply<tile - 1>(rows, matrix, products);
}

/// A sum of products, on the scale of a unit.
int rescaled(std::int32_t product) {
  constexpr int bits = std::countr_zero(unsigned{PlannerWeights::matrix_one});
  return (product + PlannerWeights::matrix_one / 2) >> bits;
}

/// The sum of a table's rows.
template <class Table, std::size_t count>
void look_up(const Table& table, const std::array<std::uint16_t, count>& inputs, Unit* units,
             Unit least) {
  using namespace network;
  for (std::size_t i = 0; i < Table::units / lane_count; ++i) {
    Lanes sum{};
    for (const std::size_t input : inputs) sum += load(&table.weights[input * Table::units], i);
    store(units, i, sum > least ? sum : Lanes{} + least);
  }
}

class Inference {
 public:
  Inference(const Layers& layers, const PlanQuestion& question)
      : layers_(layers), width_(static_cast<std::size_t>(question.size.width)) {
    see_board(PlanInputs(question));
    for (const Layers::Block& block : layers.blocks) apply(block);
  }

  ByColumn<Prospect> prospects() {
    multiply(each_column(columns()), layers_.head, products_.data());
    ByColumn<Prospect> prospects{};
    for (std::size_t x = 0; x < width_; ++x) {
      const auto output = [&](std::size_t unit) {
        constexpr float one = PlannerWeights::unit_one * PlannerWeights::matrix_one;
        return static_cast<float>(products_[x * head_units + unit]) / one;
      };
      prospects[x] = prospect_from_head(output(0), output(1), output(2));
    }
    return prospects;
  }

 private:
  static constexpr std::size_t most_columns = largest_size.width;

  Unit* columns() { return &padded_columns_[column_units]; }
  UnitRows each_column(const Unit* first) const {
    return {first, column_units, width_, column_units};
  }

  void see_board(const PlanInputs& inputs) {
    const std::span board(inputs.columns.data(), width_);
    int deepest = 0;
    for (const PlanInputs::Column& column : board) deepest = std::max(deepest, column.empty_cells);
    const std::size_t length = deepest * cell_units;
    Aligned<Unit, most_columns * largest_size.height * cell_units> cells;
    std::fill_n(cells.begin(), width_ * length, 0);
    for (std::size_t x = 0; x < width_; ++x) {
      for (int row = 0; row < board[x].empty_cells; ++row) {
        look_up(layers_.cell, board[x].cells[row], &cells[x * length + row * cell_units], 0);
      }
      look_up(layers_.column, board[x].own, columns() + x * column_units, INT16_MIN);
    }
    add_to_columns({cells.data(), length, width_, length}, layers_.cells_to_column);
  }

  void apply(const Layers::Block& block) {
    const auto shared = of_whole_board(block);
    multiply({padded_columns_.data(), column_units, width_, 3 * column_units}, block.near,
             products_.data());
    Aligned<Unit, most_columns * column_units> hidden;
    for (std::size_t first = 0; first < width_ * column_units; first += column_units) {
      for (std::size_t unit = 0; unit < column_units; ++unit) {
        const int sum = rescaled(products_[first + unit]) + shared[unit];
        hidden[first + unit] = static_cast<Unit>(std::max(sum, 0));
      }
    }
    add_to_columns(each_column(hidden.data()), block.back);
  }

  Aligned<std::int32_t, column_units> of_whole_board(const Layers::Block& block) {
    Aligned<std::int32_t, column_units> sums{};
    for (std::size_t first = 0; first < width_ * column_units; first += column_units) {
      for (std::size_t unit = 0; unit < column_units; ++unit) sums[unit] += columns()[first + unit];
    }
    Aligned<Unit, column_units> pooled;
    std::ranges::transform(sums, pooled.begin(),
                           [](int sum) { return static_cast<Unit>(sum / pooling_divisor); });
    multiply_tile<1>({pooled.data(), 0, 1, column_units}, block.whole, sums.data());
    for (std::size_t unit = 0; unit < column_units; ++unit) {
      sums[unit] = rescaled(sums[unit]) + block.bias.weights[unit];
    }
    return sums;
  }

  void add_to_columns(UnitRows rows, const auto& matrix) {
    multiply(rows, matrix, products_.data());
    for (std::size_t i = 0; i < width_ * column_units; ++i) {
      columns()[i] = static_cast<Unit>(columns()[i] + rescaled(products_[i]));
    }
  }

  const Layers& layers_;
  std::size_t width_;
  /// With a column of zeros on each side, so that every column has two neighbours.
  Aligned<Unit, (most_columns + 2) * column_units> padded_columns_{};
  Aligned<std::int32_t, most_columns * column_units> products_;
};

}  // namespace

const PlannerWeights& built_in_planner() {
  const std::string_view bytes = planner_bytes();
  if (bytes.size() != sizeof(PlannerWeights) || !bytes.starts_with(PlannerWeights::format)) {
    throw std::logic_error("plywood: the built-in planner is of another shape");
  }
  return *reinterpret_cast<const PlannerWeights*>(bytes.data());
}

ByColumn<Prospect> prospects_of_moves(const PlannerWeights& weights, const PlanQuestion& question) {
  return Inference(weights.layers, question).prospects();
}

}  // namespace plywood::connect4
