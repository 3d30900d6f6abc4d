// Turns gradients into steps: by Muon (Jordan and others) for the matrices, which makes each step
// about as large in all directions, and by Adam for the tables and the head.
#pragma once

#include <vector>

#include "bench/planner/model.hpp"
#include "bench/support/adam.hpp"

namespace plywood::planner {

class Optimiser {
 public:
  explicit Optimiser(Model& model);

  /// Leaves the gradient at 0.
  void step(Model& gradient, float rate);

 private:
  Model& model_;
  std::unique_ptr<Model> momentum_ = std::make_unique<Model>();
  std::vector<bench::Adam> adams_;  ///< by layer
};

}  // namespace plywood::planner
