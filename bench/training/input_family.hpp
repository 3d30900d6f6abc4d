// The weights of the inputs that are one thing in different circumstances, such as a knight on f3
// wherever its king is. Each is a part that they share plus a part of its own.
#pragma once

#include <array>
#include <cmath>
#include <span>

#include "bench/support/adam.hpp"
#include "bench/training/input_slopes.hpp"
#include "bench/training/layers.hpp"

namespace plywood::training {

/// Its `members` are `step` apart, and reach `width` units.
template <network::Shape shape, std::size_t members, std::size_t step, std::size_t width>
class InputFamily {
 public:
  using Row = std::array<float, width>;

  /// The units that `start` lacks get random weights, and the inputs that it lacks get none.
  InputFamily(std::size_t first, network::Parameters& start, Random& random) : first_(first) {
    const std::size_t known_units = start.weights_of(first).size();
    for (std::size_t unit = 0; unit < known_units; ++unit) {
      for (std::size_t member = 0; member < members; ++member) {
        const float weight = start.weights_of(input_of(member))[unit];
        rows_[member][unit] = weight / network::unit_one;
        rows_[shared][unit] += rows_[member][unit] / members;
      }
      for (std::size_t member = 0; member < members; ++member) {
        rows_[member][unit] -= rows_[shared][unit];
      }
    }
    for (std::size_t unit = start.shape().units; unit < width; ++unit) {
      rows_[shared][unit] = around_zero(0.08F, random);
    }
  }

  /// Takes its slopes out of `found`, where each unit's are to be multiplied by its `scales`.
  void learn(std::span<InputSlopes<shape>> found, const std::array<float, shape.units>& scales,
             float rate) {
    alignas(64) Rows slopes{};
    for (std::size_t member = 0; member < members; ++member) {
      alignas(64) std::array<std::int32_t, width> all{};
      for (InputSlopes<shape>& some : found) {
        auto& sums = some.sums(input_of(member));
        for (std::size_t unit = 0; unit < width; ++unit) all[unit] += sums[unit];
        std::fill_n(sums.begin(), width, 0);
      }
      for (std::size_t unit = 0; unit < width; ++unit) {
        slopes[member][unit] = static_cast<float>(all[unit]) * scales[unit];
        slopes[shared][unit] += slopes[member][unit];
      }
    }
    adam_.step(flat(rows_), flat(slopes), rate);
    restrain(rate);
  }

  void write(network::Parameters& parameters) const {
    for (std::size_t member = 0; member < members; ++member) {
      alignas(64) std::array<network::InputWeight, width> row;
      for (std::size_t unit = 0; unit < width; ++unit) {
        const float weight = (rows_[member][unit] + rows_[shared][unit]) * network::unit_one;
        row[unit] = static_cast<network::InputWeight>(static_cast<int>(std::nearbyint(weight)));
      }
      std::ranges::copy(row, parameters.weights_of(input_of(member)).begin());
    }
  }

  void visit_state(auto visit) {
    visit(flat(rows_));
    adam_.visit_state(visit);
  }

 private:
  static constexpr std::size_t shared = members;
  using Rows = std::array<Row, members + 1>;

  std::size_t input_of(std::size_t member) const { return first_ + member * step; }

  /// Weight decay (Loshchilov and Hutter), and the limit that a byte sets.
  void restrain(float rate) {
    constexpr float largest = float{network::largest_input_weight} / network::unit_one;
    for (float& weight : rows_[shared]) weight = limited(weight * (1 - 0.01F * rate), largest);
    for (std::size_t member = 0; member < members; ++member) {
      for (std::size_t unit = 0; unit < width; ++unit) {
        const float own = rows_[member][unit] * (1 - 0.045F * rate);
        rows_[member][unit] = limited(own + rows_[shared][unit], largest) - rows_[shared][unit];
      }
    }
  }

  alignas(64) Rows rows_{};
  std::size_t first_;
  bench::Adam adam_{(members + 1) * width, 1e-9F};
};

}  // namespace plywood::training
