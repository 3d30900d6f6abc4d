#include "games/network/weights.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text/bytes.hpp"
#include "core/text/errors.hpp"

namespace plywood::network {

namespace {

/// A cache line long, so that the rows after it are aligned if the file is.
struct NetworkHeader {
  std::array<char, 8> magic{'P', 'L', 'Y', 'W', 'O', 'O', 'D', 'N'};
  std::uint32_t version = 3;
  Shape shape{};
  std::int32_t scale = 0;
  std::uint32_t checksum = 0;
  std::array<char, 20> spare{};
};

static_assert(sizeof(NetworkHeader) == 64);

void check_weights(auto weights, int limit) {
  const auto is_beyond = [limit](int weight) { return weight > limit || weight < -limit; };
  if (std::ranges::any_of(weights, is_beyond)) {
    throw InputError(fmt::format("a weight beyond {} could overflow", limit));
  }
}

NetworkHeader read_network_header(std::string_view file) {
  const NetworkHeader expected;
  NetworkHeader header;
  if (file.size() >= sizeof header) std::memcpy(&header, file.data(), sizeof header);
  if (file.size() < sizeof header || header.magic != expected.magic) {
    throw InputError("this is not a Plywood network");
  }
  if (header.version != expected.version) {
    throw InputError(
        fmt::format("the network's format has the unknown version {}", header.version));
  }
  if (file.size() != sizeof header + Layout(header.shape).end) {
    throw InputError("the network's file has the wrong size");
  }
  return header;
}

}  // namespace

Parameters::Parameters(Shape shape)
    : shape_(shape), layout_(shape), lines_(layout_.end / sizeof(Line) + 1) {}

Parameters::Parameters(std::string_view file) : Parameters(read_network_header(file).shape) {
  if (!Weights(file, shape_).is_intact()) throw InputError("the network's file is damaged");
  std::ranges::copy(file.substr(sizeof(NetworkHeader)), part<char>(0, layout_.end).begin());
}

std::span<InputWeight> Parameters::weights_of(std::size_t input) {
  if (input >= shape_.all_inputs()) return {};
  if (input < shape_.inputs) return input_weights().subspan(input * shape_.units, shape_.units);
  const std::size_t width = shape_.narrow_units();
  return input_weights().subspan(layout_.narrow_weights + (input - shape_.inputs) * width, width);
}

std::string write_weights(Parameters parameters, Score scale) {
  check_weights(parameters.unit_biases(), largest_bias);
  check_weights(parameters.output_weights(), largest_output_weight);
  check_weights(parameters.head_weights(), largest_head_weight);
  check_weights(parameters.neuron_biases(), largest_neuron_bias);
  check_weights(parameters.neuron_weights(), largest_neuron_weight);
  const NetworkHeader header{
      .shape = parameters.shape(), .scale = scale, .checksum = crc32_of(parameters.body())};
  return std::string(reinterpret_cast<const char*>(&header), sizeof header)
      .append(parameters.body());
}

Weights::Weights(std::string_view file, Shape shape) : shape_(shape) {
  const NetworkHeader header = read_network_header(file);
  if (header.shape != shape) {
    throw InputError(fmt::format(
        "the network needs {} inputs, {} narrow ones, {} units, {} outputs, {} measures and {} "
        "neurons",
        shape.inputs, shape.narrow_inputs, shape.units, shape.outputs, shape.measures,
        shape.neurons));
  }
  body_ = file.substr(sizeof header);
  scale_ = header.scale;
  checksum_ = header.checksum;
}

bool Weights::is_intact() const { return crc32_of(body_) == checksum_; }

}  // namespace plywood::network
