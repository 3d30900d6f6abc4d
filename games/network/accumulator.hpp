// Inference: the units of one view, kept up to date as inputs come and go, and the output.
#pragma once

#include <algorithm>
#include <array>
#include <numeric>
#include <span>

#include "core/move_list.hpp"
#include "games/network/lanes.hpp"
#include "games/network/weights.hpp"

namespace plywood::network {

/// Inputs mostly come and go in pairs, as a man leaves one square for another. One loop over pairs
/// is mispredicted half as often as two loops, which saves more than an odd `no_input` costs.
struct Swap {
  Input removed;
  Input added;
};
using Swaps = MoveList<Swap, most_narrow_inputs>;

inline constexpr Input no_input = UINT16_MAX;

inline constexpr std::size_t wide_lane_count = lane_count / 2;
/// What WideLanes are narrowed to.
using HalfLanes [[gnu::vector_size(vector_bytes / 2)]] = std::int16_t;

/// The units are dealt to the groups two at a time, as a processor pairs their products.
using GroupSums = std::array<WideLanes, groups / wide_lane_count>;
constexpr std::size_t group_of(std::size_t unit) { return unit / 2 % groups; }

template <std::size_t units>
class Accumulator {
 public:
  /// With no input active.
  void reset(const Weights& weights) {
    for (std::size_t i = 0; i < vectors; ++i) units_[i] = load(weights.bias_row(), i);
  }

  /// Adds these rows of a matrix of bytes, which lie `stride` apart, to the first `width` units.
  template <std::size_t width = units, std::size_t stride = width>
  void add_rows(const void* matrix, std::span<const std::uint16_t> rows,
                std::size_t first_row = 0) {
    constexpr std::size_t tile = tile_for(width);
    for (std::size_t first = 0; first < width / lane_count; first += tile) {
      std::array<ByteSums, tile / 2> sums{};
      for (const std::size_t row : rows) {
        const char* added = static_cast<const char*>(matrix) + (row - first_row) * stride;
        each<tile / 2>([&](std::size_t i) { sums[i].add(load(added, first / 2 + i)); });
      }
      each<tile>([&](std::size_t i) { units_[first + i] += sums[i / 2].half(i % 2, rows.size()); });
    }
  }

  Lanes clipped_units(std::size_t vector) const { return clipped(units_[vector], unit_one); }
  /// Before they are clipped.
  auto values() const { return std::bit_cast<std::array<std::int16_t, units>>(units_); }

  /// Becomes `before`, which may be itself, with the swaps made. `view` turns what they name into
  /// inputs.
  void follow(const Accumulator& before, const Weights& weights, const Swaps& swaps, auto view) {
    swap_rows<units>(before, swaps, [&](Input named) { return weights.input_row(view(named)); });
  }

  /// The same in place, for narrow inputs.
  void follow_narrow(const Weights& weights, const Swaps& swaps, auto view) {
    swap_rows<units / 2>(*this, swaps,
                         [&](Input named) { return weights.narrow_row(view(named)); });
  }

  /// Sums of weight * unit * unit. Multiplying in that order keeps the first product in 16 bits.
  GroupSums group_sums(const char* output_row) const {
    GroupSums sums{};
#pragma GCC unroll 16
    for (std::size_t i = 0; i < vectors; ++i) {
      const Lanes unit = clipped_units(i);
      sums[i % sums.size()] += pair_products(load(output_row, i) * unit, unit);
    }
    return sums;
  }

 private:
  static constexpr std::size_t vectors = units / lane_count;

  static_assert(units % (2 * groups) == 0);
  static_assert((most_active_inputs + most_narrow_inputs) * (largest_input_weight + 1) +
                    largest_bias <=
                INT16_MAX);
  /// Each wide lane takes two products from every vector of both views.
  static_assert(4 * vectors * unit_one * unit_one * largest_output_weight <= INT32_MAX);

  alignas(Lanes) static constexpr std::array<char, units> zeros{};

  /// So many vectors stay in registers while rows are added to them.
  static constexpr std::size_t tile_for(std::size_t width) {
    return std::gcd(width / lane_count, register_count / 2);
  }

  template <std::size_t count>
  static void each(auto visit) {
    static_assert(count > 0);
#pragma GCC unroll 16
    for (std::size_t i = 0; i < count; ++i) visit(i);
  }

  template <std::size_t width>
  void swap_rows(const Accumulator& before, const Swaps& swaps, auto row_of) {
    constexpr std::size_t tile = tile_for(width);
    const auto row = [&](Input named) { return named == no_input ? zeros.data() : row_of(named); };
    for (std::size_t first = 0; first < width / lane_count; first += tile) {
      std::array<Lanes, tile> sums;
      each<tile>([&](std::size_t i) { sums[i] = before.units_[first + i]; });
      for (const Swap swap : swaps) {
        const char* removed = row(swap.removed);
        const char* added = row(swap.added);
        each<tile>([&](std::size_t i) {
          sums[i] += load_bytes(added, first + i) - load_bytes(removed, first + i);
        });
      }
      each<tile>([&](std::size_t i) { units_[first + i] = sums[i]; });
    }
  }

  std::array<Lanes, vectors> units_;
};

/// The output of a network without a head, out of `output_one`.
template <std::size_t units>
std::int64_t plain_output(const Weights& weights, std::size_t output,
                          const Accumulator<units>& mover, const Accumulator<units>& opponent) {
  WideLanes all{};
  for (const WideLanes sums : mover.group_sums(weights.output_row(output, 0))) all += sums;
  for (const WideLanes sums : opponent.group_sums(weights.output_row(output, 1))) all += sums;
  return weights.output_bias(output) + total(all);
}

inline Score score_of(const Weights& weights, std::int64_t output) {
  return static_cast<Score>(output * weights.scale() / output_one);
}

}  // namespace plywood::network
