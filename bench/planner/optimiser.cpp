#include "bench/planner/optimiser.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace plywood::planner {

namespace {

using connect4::column_units;

/// Brings all of a matrix's singular values near 1, by the iteration of Newton and Schulz.
template <class Layer>
void orthogonalise(Layer& layer) {
  constexpr int iterations = 5;
  constexpr std::array polynomial{3.4445F, -4.7750F, 2.0315F};
  auto& weights = layer.weights;
  const float norm =
      std::sqrt(std::transform_reduce(weights.begin(), weights.end(), weights.begin(), 1e-12F));
  for (float& weight : weights) weight /= norm;
  for (int i = 0; i < iterations; ++i) {
    Model::Matrix<column_units> gram{}, factor{};
    add_product(view_of(gram), view_of(layer).transposed(), view_of(layer));
    add_product(view_of(factor), view_of(gram), view_of(gram));
    std::ranges::transform(gram.weights, factor.weights, factor.weights.begin(),
                           [&](float a, float b) { return polynomial[1] * a + polynomial[2] * b; });
    Layer before = layer;
    for (float& weight : weights) weight *= polynomial[0];
    add_product(view_of(layer), view_of(before), view_of(factor));
  }
}

template <class Layer>
void step_by_muon(Layer& layer, Layer& gradient, Layer& momentum, float rate) {
  constexpr float memory = 0.9F;
  for (std::size_t i = 0; i < layer.weights.size(); ++i) {
    momentum.weights[i] = memory * momentum.weights[i] + gradient.weights[i];
    gradient.weights[i] += memory * momentum.weights[i];  // Nesterov's look ahead
  }
  orthogonalise(gradient);
  const float as_adam_would = 0.2F * rate * std::sqrt(float{Layer::rows});
  for (std::size_t i = 0; i < layer.weights.size(); ++i) {
    layer.weights[i] -= as_adam_would * gradient.weights[i];
  }
}

}  // namespace

Optimiser::Optimiser(Model& model) : model_(model) {
  for_each_layer([&](auto& layer) { adams_.emplace_back(layer.weights.size(), 1e-6F); }, model);
}

void Optimiser::step(Model& gradient, float rate) {
  auto adam = adams_.begin();
  for_each_layer(
      [&]<class Layer>(Layer& layer, Layer& slopes, Layer& momentum) {
        constexpr bool is_table = Layer::kind == connect4::LayerKind::table;
        if constexpr (!is_table && Layer::units == column_units) {
          step_by_muon(layer, slopes, momentum, rate);
        } else {
          adam->step(layer.weights, slopes.weights, is_table ? 2 * rate : rate / 2);
        }
        constexpr float decay = is_table ? 0.01F : 0.03F;
        for (float& weight : layer.weights) weight *= 1 - decay * rate;
        slopes.weights.fill(0);
        ++adam;
      },
      model_, gradient, *momentum_);
}

}  // namespace plywood::planner
