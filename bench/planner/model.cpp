#include "bench/planner/model.hpp"

#include <algorithm>
#include <cmath>

namespace plywood::planner {

namespace {

using connect4::LayerKind;
using connect4::PlannerWeights;

/// Calls `visit` with each float, its integer, and the integer that stands for 1 there.
void for_each_weight(auto& model, auto& weights, auto visit) {
  for_each_layer(
      [&]<class Layer>(Layer& floats, auto& integers) {
        for (std::size_t i = 0; i < floats.weights.size(); ++i) {
          if constexpr (Layer::kind == LayerKind::table) {
            visit(floats.weights[i], integers.weights[i], PlannerWeights::unit_one);
          } else {
            const std::size_t place =
                PlannerWeights::place_in_matrix(i / Layer::units, i % Layer::units, Layer::units);
            visit(floats.weights[i], integers.weights[place], PlannerWeights::matrix_one);
          }
        }
      },
      model, weights.layers);
}

}  // namespace

std::unique_ptr<Model> random_model(Random& random) {
  auto model = std::make_unique<Model>();
  const auto scatter = [&](auto& layer, float spread) {
    for (float& weight : layer.weights) {
      weight = spread * (static_cast<float>(random.below(2001)) / 1000 - 1);
    }
  };
  scatter(model->cell, 0.1F);
  scatter(model->column, 0.2F);
  scatter(model->cells_to_column, 0.2F);
  scatter(model->head, 0.05F);
  for (Model::Block& block : model->blocks) {
    scatter(block.near, 0.15F);
    scatter(block.whole, 0.05F);
    scatter(block.back, 0.03F);
  }
  return model;
}

std::unique_ptr<Model> model_from(const PlannerWeights& weights) {
  auto model = std::make_unique<Model>();
  for_each_weight(*model, weights,
                  [](float& weight, float integer, float one) { weight = integer / one; });
  return model;
}

std::unique_ptr<PlannerWeights> rounded(const Model& model) {
  auto weights = std::make_unique<PlannerWeights>();
  std::ranges::copy(PlannerWeights::format, weights->heading.begin());
  for_each_weight(model, *weights, [](float weight, std::int16_t& integer, float one) {
    integer = static_cast<std::int16_t>(std::clamp(std::nearbyint(weight * one), -3e4F, 3e4F));
  });
  return weights;
}

void transpose(Model& from, Model& to) {
  for_each_layer(
      []<class Layer>(Layer& layer, Layer& copy) {
        if constexpr (Layer::kind == LayerKind::table) return;
        for (std::size_t row = 0; row < Layer::rows; ++row) {
          for (std::size_t unit = 0; unit < Layer::units; ++unit) {
            transposed_view_of(copy)(unit, row) = view_of(layer)(row, unit);
          }
        }
      },
      from, to);
}

}  // namespace plywood::planner
