// The weights of an efficiently updatable neural network (NNUE), as docs/formats.md lays them out
// in a file.
//
// Each side has a view of the position, which is a set of inputs. A view's units are the biases
// plus a row of weights for each of its inputs. An output is a weighted sum of both views' units,
// the mover's first, each clipped to [0, 1] and squared. A head, if there is one, adds to that.
//
// Inputs that change often may be narrow: they reach only the first half of the units, which costs
// half as much and keeps most of their worth.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/score.hpp"

namespace plywood::network {

static_assert(std::endian::native == std::endian::little, "a file's weights are used in place");

/// A head sees each view's weighted sum in so many parts.
inline constexpr std::size_t groups = 16;

struct Shape {
  std::uint32_t inputs;
  std::uint32_t units;  ///< of one view
  std::uint32_t outputs;
  std::uint32_t measures = 0;       ///< the numbers that the game gives the head
  std::uint32_t neurons = 0;        ///< of each output's head
  std::uint32_t narrow_inputs = 0;  ///< numbered after the others

  constexpr std::size_t narrow_units() const { return units / 2; }
  constexpr std::size_t all_inputs() const { return inputs + narrow_inputs; }
  constexpr std::size_t head_inputs() const { return 2 * groups + measures; }
  constexpr bool operator==(const Shape&) const = default;
};

using Input = std::uint16_t;
using Weight = std::int16_t;
/// Inference waits for these to come from the cache, so half the size is nearly twice the speed.
using InputWeight = std::int8_t;

// The integers that stand for 1.
inline constexpr int unit_one = 127;
inline constexpr int output_weight_one = 128;
inline constexpr int output_one = unit_one * unit_one * output_weight_one;
inline constexpr int head_weight_one = 256;

// Within these limits a unit, and its product with an output weight, fit in 16 bits.
inline constexpr std::size_t most_active_inputs = 32;
inline constexpr std::size_t most_narrow_inputs = 192;  ///< that are active beside those
inline constexpr int largest_input_weight = INT8_MAX;
inline constexpr int largest_bias = 4 * unit_one;
inline constexpr int largest_output_weight = INT16_MAX / unit_one;
// Within these a head's sums fit in 32 bits.
inline constexpr int largest_head_input = 4095;
inline constexpr int largest_head_weight = 4 * head_weight_one;
inline constexpr int largest_neuron_bias = 16 * unit_one * head_weight_one;
inline constexpr int largest_neuron_weight = 4 * output_weight_one;

/// Where each part of a file's body begins, in bytes. The inputs' weights come first.
struct Layout {
  constexpr explicit Layout(Shape shape)
      : narrow_weights(std::size_t{shape.inputs} * shape.units),
        unit_biases(narrow_weights + shape.narrow_inputs * shape.narrow_units()),
        output_weights(unit_biases + sizeof(Weight) * shape.units),
        head_weights(output_weights + sizeof(Weight) * shape.outputs * 2 * shape.units),
        neuron_biases(head_weights +
                      sizeof(Weight) * shape.outputs * shape.head_inputs() * shape.neurons),
        neuron_weights(neuron_biases + sizeof(std::int32_t) * shape.outputs * shape.neurons),
        output_biases(neuron_weights + sizeof(std::int32_t) * shape.outputs * shape.neurons),
        end(output_biases + sizeof(std::int32_t) * shape.outputs) {}

  std::size_t narrow_weights;
  std::size_t unit_biases;
  std::size_t output_weights;
  std::size_t head_weights;
  std::size_t neuron_biases;
  std::size_t neuron_weights;
  std::size_t output_biases;
  std::size_t end;
};

/// Weights that can be changed, as training does.
class Parameters {
 public:
  /// All are 0.
  explicit Parameters(Shape shape);
  /// Throws InputError unless `file` is a whole network, of any shape.
  explicit Parameters(std::string_view file);

  Shape shape() const { return shape_; }
  std::string_view body() const {
    return {reinterpret_cast<const char*>(lines_.data()), layout_.end};
  }

  /// By input and unit.
  auto input_weights() { return part<InputWeight>(0, layout_.unit_biases); }
  /// Those of one input, of which there are none if the network lacks it.
  std::span<InputWeight> weights_of(std::size_t input);
  auto unit_biases() { return part<Weight>(layout_.unit_biases, layout_.output_weights); }
  /// By output, view and unit.
  auto output_weights() { return part<Weight>(layout_.output_weights, layout_.head_weights); }
  /// By output, pair of head inputs, neuron, and input of the pair.
  auto head_weights() { return part<Weight>(layout_.head_weights, layout_.neuron_biases); }
  /// By output and neuron, like the next.
  auto neuron_biases() { return part<std::int32_t>(layout_.neuron_biases, layout_.neuron_weights); }
  auto neuron_weights() {
    return part<std::int32_t>(layout_.neuron_weights, layout_.output_biases);
  }
  auto output_biases() { return part<std::int32_t>(layout_.output_biases, layout_.end); }

 private:
  struct alignas(64) Line : std::array<std::byte, 64> {};

  template <class Item>
  std::span<Item> part(std::size_t begin, std::size_t end) {
    std::byte* first = std::as_writable_bytes(std::span(lines_)).subspan(begin).data();
    return {reinterpret_cast<Item*>(first), (end - begin) / sizeof(Item)};
  }

  Shape shape_;
  Layout layout_;
  std::vector<Line> lines_;
};

/// `scale` is the score for an output of 1. Throws InputError if a weight is beyond its limit.
std::string write_weights(Parameters parameters, Score scale);

/// A view of a file's bytes. Nothing is copied, so all threads and processes share one set.
class Weights {
 public:
  /// Reads only the header. Throws InputError unless `file` is a whole network of this shape.
  Weights(std::string_view file, Shape shape);
  explicit Weights(const Parameters& parameters)
      : body_(parameters.body()), shape_(parameters.shape()) {}

  /// Does the checksum match? This reads every weight.
  bool is_intact() const;

  Score scale() const { return scale_; }

  // Each of these is a row: a weight for each unit that it reaches.
  const char* input_row(Input input) const { return body_.data() + input * shape_.units; }
  const char* narrow_row(Input input) const {
    return &body_[layout_.narrow_weights + (input - shape_.inputs) * shape_.narrow_units()];
  }
  const char* bias_row() const { return &body_[layout_.unit_biases]; }
  const char* output_row(std::size_t output, std::size_t view) const {
    return &body_[layout_.output_weights + sizeof(Weight) * (2 * output + view) * shape_.units];
  }

  const char* head_weights(std::size_t output) const {
    const std::size_t earlier = output * shape_.head_inputs() * shape_.neurons;
    return &body_[layout_.head_weights + sizeof(Weight) * earlier];
  }
  const char* neuron_biases(std::size_t output) const {
    return &body_[layout_.neuron_biases + sizeof(std::int32_t) * output * shape_.neurons];
  }
  const char* neuron_weights(std::size_t output) const {
    return &body_[layout_.neuron_weights + sizeof(std::int32_t) * output * shape_.neurons];
  }

  std::int32_t output_bias(std::size_t output) const {
    std::int32_t bias = 0;
    std::memcpy(&bias, &body_[layout_.output_biases + output * sizeof bias], sizeof bias);
    return bias;
  }

 private:
  std::string_view body_;
  Shape shape_;
  Layout layout_{shape_};
  Score scale_ = 1;
  std::uint32_t checksum_ = 0;
};

}  // namespace plywood::network
