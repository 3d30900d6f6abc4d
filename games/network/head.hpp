// A small hidden layer on top of the units. It lets one thing count for more or less according to
// another, as an extra pawn does among bishops of opposite colours, which no plain sum can.
//
// A layer that saw every unit would cost as much as the units do. This one sees only the output's
// sum in parts, which the lanes of a vector hold anyway, and some measures that the game takes.
#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "games/network/accumulator.hpp"

namespace plywood::network {

template <Shape shape>
struct Head {
  /// A group's sum becomes an input by this shift, which makes it count about four times.
  static constexpr int group_shift = 12;
  static constexpr int neuron_one = 2 * unit_one;
  static constexpr int neuron_shift = 7;

  /// The game fills these in.
  std::span<std::int16_t, shape.measures> measures() {
    return std::span(inputs).template last<shape.measures>();
  }

  /// The whole output, out of `output_one`.
  std::int64_t run(const Weights& weights, std::size_t output,
                   const Accumulator<shape.units>& mover,
                   const Accumulator<shape.units>& opponent) {
    const WideLanes plain = take_in(0, mover.group_sums(weights.output_row(output, 0))) +
                            take_in(1, opponent.group_sums(weights.output_row(output, 1)));
    return weights.output_bias(output) + total(plain) + total(fire(weights, output)) / 4;
  }

  alignas(Lanes) std::array<std::int16_t, shape.head_inputs()> inputs;
  alignas(Lanes) std::array<std::int32_t, shape.neurons> neurons;  ///< clipped

 private:
  static constexpr std::size_t vectors = shape.neurons / wide_lane_count;
  static constexpr std::size_t pairs = shape.head_inputs() / 2;
  static_assert(shape.neurons % wide_lane_count == 0 && shape.measures % 2 == 0);
  static_assert(unit_one * head_weight_one == neuron_one << neuron_shift);
  static_assert(vectors * neuron_one * neuron_one * largest_neuron_weight <= INT32_MAX);
  static_assert(shape.head_inputs() * largest_head_input * largest_head_weight <= INT32_MAX / 2);

  static WideLanes wide(const char* row, std::size_t index) { return WideLanes(load(row, index)); }

  static WideLanes clamped(WideLanes lanes, int least, int most) {
    const WideLanes raised = lanes > least ? lanes : WideLanes{} + least;
    return raised < most ? raised : WideLanes{} + most;
  }

  /// Returns the sum of the groups.
  WideLanes take_in(std::size_t view, const GroupSums& sums) {
    WideLanes all{};
    for (std::size_t i = 0; i < sums.size(); ++i) {
      const auto part = __builtin_convertvector(
          clamped(sums[i] >> group_shift, -largest_head_input, largest_head_input), HalfLanes);
      std::memcpy(&inputs[view * groups + i * wide_lane_count], &part, sizeof part);
      all += sums[i];
    }
    return all;
  }

  /// Sums of weight * neuron * neuron.
  WideLanes fire(const Weights& weights, std::size_t output) {
    const char* rows = weights.head_weights(output);
    std::array<WideLanes, vectors> sums;
    for (std::size_t i = 0; i < vectors; ++i) sums[i] = wide(weights.neuron_biases(output), i);
    // Backwards, since the measures are ready long before the groups.
#pragma GCC unroll 8
    for (std::size_t left = pairs; left > 0; --left) {
      const std::size_t pair = left - 1;
      const Lanes both = load_pair(&inputs[2 * pair]);
#pragma GCC unroll 8
      for (std::size_t i = 0; i < vectors; ++i) {
        sums[i] += pair_products(load(rows, pair * vectors + i), both);
      }
    }
    WideLanes result{};
    for (std::size_t i = 0; i < vectors; ++i) {
      const WideLanes neuron = clamped(sums[i] >> neuron_shift, 0, neuron_one);
      store(neurons.data(), i, neuron);
      const auto square = pair_products(Lanes(neuron), Lanes(neuron));  // the upper halves are 0
      result += square * wide(weights.neuron_weights(output), i);
    }
    return result;
  }
};

}  // namespace plywood::network
