// The slopes of the loss by the inputs' weights, which is where training spends its time.
//
// Each view of each example adds its units' slopes to the row of every input that it has. Adding to
// memory is slow, so the views are collected and then sorted by input: a row's sum is made in
// registers, from bytes, just as inference sums its rows. Sums of integers are also the same in any
// order, so the number of threads changes nothing.
#pragma once

#include <algorithm>
#include <array>
#include <numeric>
#include <span>
#include <vector>

#include "games/network/accumulator.hpp"

namespace plywood::training {

template <network::Shape shape>
class InputSlopes {
 public:
  struct alignas(64) Bytes : std::array<std::int8_t, shape.units> {};
  struct alignas(64) Sums : std::array<std::int32_t, shape.units> {};

  /// Notes a view with these inputs. The caller fills in its units' slopes.
  Bytes& add_view(std::span<const network::Input> inputs) {
    if (views_ == most_views || entries_ + inputs.size() > most_entries) settle();
    std::ranges::copy(inputs, &inputs_[entries_]);
    std::fill_n(&view_of_[entries_], inputs.size(), static_cast<std::uint16_t>(views_));
    entries_ += inputs.size();
    return slopes_[views_++];
  }

  /// Takes the views so far into the sums.
  void settle() {
    std::array<std::uint32_t, shape.all_inputs()> places{};  // a counting sort
    for (std::size_t i = 0; i < entries_; ++i) ++places[inputs_[i]];
    std::exclusive_scan(places.begin(), places.end(), places.begin(), std::uint32_t{0});
    for (std::size_t i = 0; i < entries_; ++i) sorted_[places[inputs_[i]]++] = view_of_[i];
    for (std::size_t input = 0, first = 0; input < places.size(); first = places[input++]) {
      const auto views = std::span(sorted_).subspan(first, places[input] - first);
      const std::size_t soon = input + lead;
      if (soon < places.size() && places[soon] != places[soon - 1]) expect(soon);
      if (input < shape.inputs) {
        add_to<shape.units>(sums_[input], views);
      } else if constexpr (shape.narrow_inputs > 0) {
        add_to<shape.narrow_units()>(sums_[input], views);
      }
    }
    views_ = entries_ = 0;
  }

  /// The caller sets them back to 0.
  Sums& sums(std::size_t input) { return sums_[input]; }

 private:
  /// Their slopes stay in a core's cache.
  static constexpr std::size_t most_views = 2048;
  static constexpr std::size_t most_entries = 96 * most_views;
  /// A row of sums is fetched from memory while so many before it are added to.
  static constexpr std::size_t lead = 3;

  [[gnu::always_inline]] void expect(std::size_t input) const {
    const std::size_t width = input < shape.inputs ? shape.units : shape.narrow_units();
    for (std::size_t unit = 0; unit < width; unit += 16) __builtin_prefetch(&sums_[input][unit]);
  }

  template <std::size_t width>
  void add_to(Sums& sums, std::span<const std::uint16_t> views) const {
    constexpr std::size_t most_in_16_bits = 256;
    for (std::size_t first = 0; first < views.size(); first += most_in_16_bits) {
      network::Accumulator<width> some{};
      some.template add_rows<width, shape.units>(
          slopes_.data(), views.subspan(first, std::min(most_in_16_bits, views.size() - first)));
      const auto values = some.values();
      for (std::size_t unit = 0; unit < width; ++unit) sums[unit] += values[unit];
    }
  }

  std::size_t views_ = 0;
  std::size_t entries_ = 0;
  std::vector<Bytes> slopes_{most_views};
  std::vector<network::Input> inputs_ = std::vector<network::Input>(most_entries);
  std::vector<std::uint16_t> view_of_ = std::vector<std::uint16_t>(most_entries);
  std::vector<std::uint16_t> sorted_ = std::vector<std::uint16_t>(most_entries);
  std::vector<Sums> sums_{shape.all_inputs()};
};

}  // namespace plywood::training
