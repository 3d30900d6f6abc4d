// One example's way through the network, and back.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "bench/training/example.hpp"
#include "bench/training/floats.hpp"
#include "bench/training/input_slopes.hpp"
#include "bench/training/layers.hpp"
#include "games/network/head.hpp"

namespace plywood::training {

/// What the examples of a part of a batch add up to, apart from their InputSlopes.
template <network::Shape shape>
struct Findings {
  Layers<shape> slopes;
  /// Of the slopes of the mover's units, each times its gain.
  alignas(64) std::array<float, shape.units> squares;
  double loss;
};

/// The way forward is inference's own, in integers. That is faster, and it leaves no error of
/// rounding to be added at the end.
template <network::Shape shape>
class Pass {
 public:
  using Units = std::array<float, shape.units>;

  Pass(const network::Weights& weights, const Example<shape>& example) : example_(example) {
    for (const std::size_t view : {0, 1}) {
      views_[view].reset(weights);
      views_[view].add_rows(weights.input_row(0), example.wide_inputs(view));
      if constexpr (shape.narrow_inputs > 0) {
        views_[view].template add_rows<shape.narrow_units()>(
            weights.narrow_row(shape.inputs), example.narrow_inputs(view), shape.inputs);
      }
    }
    if constexpr (shape.neurons > 0) {
      std::ranges::copy(example.measures, head_.measures().begin());
      output_ = head_.run(weights, example.output, views_[0], views_[1]);
    } else {
      output_ = plain_output(weights, example.output, views_[0], views_[1]);
    }
  }

  float output() const { return static_cast<float>(output_) / network::output_one; }

  /// `slope` is that of the loss by the output. A unit's slope is multiplied by its gain, so that
  /// it makes good use of a byte.
  void go_back(float slope, const Layers<shape>& layers, const Units& gains,
               Findings<shape>& findings, InputSlopes<shape>& input_slopes) const {
    const Output& weights = layers.outputs[example_.output];
    Output& slopes = findings.slopes.outputs[example_.output];
    slopes.bias[0] += slope;
    alignas(64) BySum by_group;
    by_group.fill(slope);
    if constexpr (shape.neurons > 0) back_through_head(slope, weights, slopes, by_group);
    for (const std::size_t view : {0, 1}) {
      back_through_units(view, by_group, weights.weights[view], gains, slopes.weights[view],
                         findings, input_slopes.add_view(example_.seen_by(view)));
    }
  }

 private:
  using Output = typename Layers<shape>::Output;
  using Head = network::Head<shape>;
  using BySum = std::array<float, 2 * network::groups>;  ///< by view and group
  struct NoHead {};

  void back_through_head(float slope, const Output& weights, Output& slopes,
                         BySum& by_group) const {
    constexpr std::size_t vectors = shape.neurons / float_lanes;
    std::array<Floats, vectors> by_neuron;  // before it is clipped
    for (std::size_t i = 0; i < vectors; ++i) {
      const std::size_t at = i * float_lanes;
      const auto integer = network::WideLanes(network::load(head_.neurons.data(), i));
      const Floats neuron = __builtin_convertvector(integer, Floats) * (1.0F / Head::neuron_one);
      const Floats if_free = 2 * slope * floats_at(weights.neuron_weights[at]) * neuron;
      by_neuron[i] = integer < Head::neuron_one ? if_free : Floats{};
      add_to(slopes.neuron_weights[at], slope * neuron * neuron);
      add_to(slopes.neuron_biases[at], by_neuron[i]);
    }
    alignas(64) std::array<float, shape.head_inputs()> inputs;
    std::ranges::transform(head_.inputs, inputs.begin(),
                           [](float input) { return input * (1.0F / network::unit_one); });
    for (std::size_t input = 0; input < inputs.size(); ++input) {
      for (std::size_t i = 0; i < vectors; ++i) {
        add_to(slopes.head_weights[input][i * float_lanes], inputs[input] * by_neuron[i]);
      }
    }
    constexpr float per_sum =
        float{network::output_one} / network::unit_one / (1 << Head::group_shift);
    for (std::size_t group = 0; group < by_group.size(); ++group) {
      Floats sums{};
      for (std::size_t i = 0; i < vectors; ++i) {
        sums += floats_at(weights.head_weights[group][i * float_lanes]) * by_neuron[i];
      }
      by_group[group] += per_sum * sum_of(sums);
    }
  }

  /// A wide lane holds a pair of units, which are of one group.
  void back_through_units(std::size_t view, const BySum& by_group, const Units& weights,
                          const Units& gains, Units& by_weight, Findings<shape>& findings,
                          typename InputSlopes<shape>::Bytes& bytes) const {
    using namespace network;
    for (std::size_t i = 0; i < shape.units / lane_count; ++i) {
      const Floats by_sum = floats_at(by_group[view * groups + group_of(i * lane_count)]);
      const auto slope_of = [&](WideLanes integer, std::size_t at) {
        const Floats unit = __builtin_convertvector(integer, Floats) * (1.0F / unit_one);
        const Floats pull = by_sum * unit;
        const Floats slope = integer < unit_one ? (pull + pull) * floats_at(weights[at]) : Floats{};
        const Floats gained = limited(slope * floats_at(gains[at]), INT8_MAX);
        add_to(by_weight[at], pull * unit);
        add_to(findings.slopes.unit_biases[at], slope);
        if (view == 0) add_to(findings.squares[at], gained * gained);
        return low_byte_rounded(gained);
      };
      const auto pairs = WideLanes(views_[view].clipped_units(i));
      const WideLanes both = slope_of(pairs & 0xffff, place_of(i * lane_count)) |
                             slope_of(pairs >> 16, place_of(i * lane_count + 1)) << 8;
      const auto narrow = __builtin_convertvector(both, HalfLanes);
      std::memcpy(&bytes[i * lane_count], &narrow, sizeof narrow);
    }
  }

  const Example<shape>& example_;
  std::array<network::Accumulator<shape.units>, 2> views_;
  std::conditional_t<(shape.neurons > 0), Head, NoHead> head_;
  std::int64_t output_;
};

}  // namespace plywood::training
