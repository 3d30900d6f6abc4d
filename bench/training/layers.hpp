// The layers above the units, in floating point: their weights while they are trained, or the
// slopes of the loss by those.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "bench/training/floats.hpp"
#include "core/random.hpp"
#include "games/network/accumulator.hpp"

namespace plywood::training {

inline float around_zero(float spread, Random& random) {
  constexpr int grains = 1 << 16;
  return spread * (2 * static_cast<float>(random.below(grains)) / grains - 1);
}

/// Where a unit stands in a row of these: the first units of all the groups, and then the second.
constexpr std::size_t place_of(std::size_t unit) {
  constexpr std::size_t period = 2 * network::groups;
  return unit / period * period + unit % 2 * network::groups + network::group_of(unit);
}

/// How a file holds a kind of weight.
struct Grain {
  int one;
  int largest;
};

template <network::Shape shape>
struct Layers {
  template <std::size_t size>
  using Row = std::array<float, size>;

  /// Those of one output.
  struct alignas(64) Output {
    std::array<Row<shape.units>, 2> weights;
    std::array<Row<shape.neurons>, shape.head_inputs()> head_weights;
    Row<shape.neurons> neuron_biases;
    Row<shape.neurons> neuron_weights;
    Row<16> bias;  ///< only the first counts; the others fill the cache line
  };

  /// A network that gives 0 everywhere, but whose neurons differ, so that they learn apart.
  void begin(Random& random) {
    unit_biases.fill(0.1F);  // a unit that is never above 0 would never learn
    Output first{};
    first.neuron_biases.fill(0.2F);
    for (auto& row : first.head_weights) {
      for (float& weight : row) weight = around_zero(0.15F, random);
    }
    outputs.fill(first);
  }

  /// Calls `visit(float, integer, grain)` for each weight that `parameters` has too. They may
  /// have fewer units, and no head.
  void pair_with(network::Parameters& parameters, auto visit) {
    using namespace network;
    const Shape other = parameters.shape();
    for (std::size_t unit = 0; unit < other.units; ++unit) {
      visit(unit_biases[place_of(unit)], parameters.unit_biases()[unit],
            Grain{unit_one, largest_bias});
    }
    for (std::size_t index = 0; index < other.outputs; ++index) {
      Output& output = outputs[index];
      visit(output.bias[0], parameters.output_biases()[index], Grain{output_one, 16 * output_one});
      const auto weights = parameters.output_weights().subspan(2 * index * other.units);
      for (std::size_t i = 0; i < 2 * std::size_t{other.units}; ++i) {
        visit(output.weights[i / other.units][place_of(i % other.units)], weights[i],
              Grain{output_weight_one, largest_output_weight});
      }
      if constexpr (shape.neurons > 0) pair_head(index, parameters, visit);
    }
  }

  alignas(64) Row<shape.units> unit_biases;
  std::array<Output, shape.outputs> outputs;

 private:
  void pair_head(std::size_t index, network::Parameters& parameters, auto visit) {
    using namespace network;
    Output& output = outputs[index];
    for (std::size_t neuron = 0; neuron < parameters.shape().neurons; ++neuron) {
      visit(output.neuron_biases[neuron],
            parameters.neuron_biases()[index * shape.neurons + neuron],
            Grain{unit_one * head_weight_one, largest_neuron_bias});
      visit(output.neuron_weights[neuron],
            parameters.neuron_weights()[index * shape.neurons + neuron],
            Grain{output_weight_one, largest_neuron_weight});
      for (std::size_t input = 0; input < shape.head_inputs(); ++input) {
        const std::size_t pair = (index * shape.head_inputs() + input) / 2;
        visit(output.head_weights[input][neuron],
              parameters.head_weights()[2 * (pair * shape.neurons + neuron) + input % 2],
              Grain{head_weight_one, largest_head_weight});
      }
    }
  }
};

}  // namespace plywood::training
