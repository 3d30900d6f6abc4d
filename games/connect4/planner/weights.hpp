// The shape of the planner's network, which sees the whole board.
//
//   empty cell   the sum of its inputs' rows, if above 0: what the lines through it offer
//   column       its cells, each through the matrix of its row, plus its own inputs' rows
//   each block   adds to a column what it, its two neighbours and the sum of all columns suggest
//   head         the prospect of playing in each column
//
// No weight belongs to a particular column, so one network serves boards of every size.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/solve/prospect.hpp"
#include "games/connect4/planner/inputs.hpp"

namespace plywood::connect4 {

inline constexpr std::size_t cell_units = 32;
inline constexpr std::size_t column_units = 64;
inline constexpr std::size_t planner_blocks = 6;
/// Three are used. The others fill a vector.
inline constexpr std::size_t head_units = 16;
/// The sum of all columns is divided by this, to be of a size with one.
inline constexpr int pooling_divisor = 4;

/// The rows of a table are picked and summed. Those of a matrix are multiplied by units.
enum class LayerKind : std::uint8_t { table, matrix };

template <class Weight, LayerKind layer_kind, std::size_t row_count, std::size_t unit_count>
struct Layer {
  static constexpr LayerKind kind = layer_kind;
  static constexpr std::size_t rows = row_count;
  static constexpr std::size_t units = unit_count;

  alignas(64) std::array<Weight, rows * units> weights;
};

template <class Weight>
struct PlannerLayers {
  template <std::size_t rows, std::size_t units = column_units>
  using Table = Layer<Weight, LayerKind::table, rows, units>;
  template <std::size_t rows, std::size_t units = column_units>
  using Matrix = Layer<Weight, LayerKind::matrix, rows, units>;

  struct Block {
    Matrix<3 * column_units> near;
    Matrix<column_units> whole;
    Table<1> bias;
    Matrix<column_units> back;
  };

  Table<PlanInputs::cell_inputs, cell_units> cell;
  Table<PlanInputs::column_inputs> column;
  Matrix<largest_size.height * cell_units> cells_to_column;
  Matrix<column_units, head_units> head;
  std::array<Block, planner_blocks> blocks;
};

/// Calls `visit` with each layer of all the `networks` together.
void for_each_layer(auto visit, auto&... networks) {
  visit(networks.cell...);
  visit(networks.column...);
  visit(networks.cells_to_column...);
  visit(networks.head...);
  for (std::size_t i = 0; i < planner_blocks; ++i) {
    visit(networks.blocks[i].near...);
    visit(networks.blocks[i].whole...);
    visit(networks.blocks[i].bias...);
    visit(networks.blocks[i].back...);
  }
}

/// The bytes of planner.weights. They are integers, so every processor makes the same plan.
struct PlannerWeights {
  static constexpr std::string_view format = "Plywood planner 1";

  // The integers that stand for 1.
  static constexpr int unit_one = 256;  ///< in a unit or a table
  static constexpr int matrix_one = 4096;

  /// A matrix has its rows interleaved in pairs, which is how processors multiply and add them.
  static constexpr std::size_t place_in_matrix(std::size_t row, std::size_t unit,
                                               std::size_t units) {
    return (row / 2 * units + unit) * 2 + row % 2;
  }

  std::array<char, 64> heading;  ///< the format and its version
  PlannerLayers<std::int16_t> layers;
};

/// The head's sizes count in these steps, from this size.
inline constexpr float doublings_per_output = 4;
inline constexpr float doublings_at_zero = 12;

inline Prospect prospect_from_head(float log_odds, float if_yes, float if_no) {
  const auto size = [](float output) { return doublings_at_zero + doublings_per_output * output; };
  return {1 / (1 + rough_exp2(-2 * log_odds)), size(if_yes), size(if_no)};
}

}  // namespace plywood::connect4
