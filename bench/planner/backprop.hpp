// The loss of the planner's network on some lessons, and its gradient.
#pragma once

#include <vector>

#include "bench/planner/lesson.hpp"
#include "bench/planner/model.hpp"

namespace plywood::planner {

/// Sums over moves.
struct Errors {
  double moves = 0;
  double of_chances = 0;  ///< squared
  double of_sizes = 0;    ///< in doublings
};

/// All the lessons' columns are the rows of one matrix, with a row of zeros between two boards. So
/// each layer is a single product, and a column's neighbours are the rows beside it.
class Backprop {
 public:
  /// A few dozen lessons at a time keep the units in the cache.
  static constexpr std::size_t most_lessons = 16;

  /// `transposed` is the model after `transpose`. The gradient is added to `gradient`.
  Backprop(Model& model, Model& transposed, Model& gradient)
      : model_(model), transposed_(transposed), gradient_(gradient) {}

  void learn(std::span<const Lesson> lessons, Errors& errors);

 private:
  static constexpr std::size_t most_rows = most_lessons * (connect4::largest_size.width + 1);

  /// With a row of zeros before the first.
  template <std::size_t units = connect4::column_units>
  struct alignas(64) Units : std::array<float, (most_rows + 2) * units> {};

  struct BlockUnits {
    Units<> input;
    Units<> pooled;  ///< by lesson
    Units<> hidden;
  };

  void lay_out(std::span<const Lesson> lessons);
  void see_boards();
  void forward(Model::Block& block, BlockUnits& units);
  Matrix slopes_of_head(std::span<const Lesson> lessons, Errors& errors);
  void backward(std::size_t block);
  void backward_to_inputs();

  /// Calls `visit` with each column's row, its lesson and its number there.
  void for_each_column(auto visit) const;
  template <std::size_t count>
  Matrix view(Units<count>& units, std::size_t columns = count) const;
  template <std::size_t count>
  Matrix zeroed(Units<count>& units, std::size_t columns = count) const;

  Model& model_;
  Model& transposed_;
  Model& gradient_;

  std::vector<connect4::PlanInputs> inputs_;
  std::vector<std::size_t> widths_;
  std::size_t rows_ = 0;
  std::size_t units_of_cells_ = 0;  ///< of the deepest column

  Units<connect4::largest_size.height * connect4::cell_units> cells_{};
  Units<connect4::largest_size.height * connect4::cell_units> cell_slopes_{};
  Units<> columns_{};
  Units<> column_slopes_{};
  Units<> hidden_slopes_{};
  Units<> shared_{};
  Units<> pooled_slopes_{};
  Units<connect4::head_units> head_{};
  std::array<BlockUnits, connect4::planner_blocks> blocks_{};
};

}  // namespace plywood::planner
