// The planner's network in floats, as it is trained.
#pragma once

#include <memory>
#include <span>

#include "bench/planner/matrix.hpp"
#include "core/random.hpp"
#include "games/connect4/planner/weights.hpp"

namespace plywood::planner {

using Model = connect4::PlannerLayers<float>;

template <class Layer>
Matrix view_of(Layer& layer) {
  return {layer.weights.data(), Layer::rows, Layer::units};
}

/// For a layer that has been copied by `transpose`.
template <class Layer>
Matrix transposed_view_of(Layer& layer) {
  return {layer.weights.data(), Layer::units, Layer::rows};
}

std::unique_ptr<Model> random_model(Random& random);
std::unique_ptr<Model> model_from(const connect4::PlannerWeights& weights);
std::unique_ptr<connect4::PlannerWeights> rounded(const Model& model);

/// Of each matrix. Tables are left alone.
void transpose(Model& from, Model& to);

}  // namespace plywood::planner
