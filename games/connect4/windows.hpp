// Sets of windows: the level and slanted runs of four cells in which a game can be won.
#pragma once

#include <array>
#include <cstddef>
#include <type_traits>

#include "games/connect4/lines.hpp"

namespace plywood::connect4 {

/// A window is the bit of its first cell, in a word for each direction. On 7x6 they all start in
/// the four left columns, the rising ones in the lower rows and the falling ones in the upper, so
/// one word holds them all:   | falling and rising 32 | level 32 |
template <class Geometry>
class Windows {
  using Bits = typename Geometry::Bits;
  static constexpr bool packed = std::is_same_v<Geometry, StandardGeometry>;

 public:
  Windows() = default;

  /// `starts_along(step)` gives those of one direction; it may add cells that start no window.
  template <class Starts>
  Windows(const Geometry& geometry, Starts starts_along) {
    const auto along = [&](int step) {
      return starts_along(step) & fours_along(geometry.board, step);
    };
    const int stride = geometry.stride;
    if constexpr (packed) {
      words_ = {along(stride) | (along(stride + 1) | along(stride - 1)) << 32};
    } else {
      words_ = {along(stride), along(stride + 1), along(stride - 1)};
    }
  }

  Windows operator&(Windows other) const {
    for (std::size_t i = 0; i < words_.size(); ++i) other.words_[i] &= words_[i];
    return other;
  }

  int count() const {
    int total = 0;
    for (const Bits word : words_) total += count_bits(word);
    return total;
  }

 private:
  std::array<Bits, packed ? 1 : 3> words_{};
};

}  // namespace plywood::connect4
