// The keys of the solver's tables, made for all the children in a vector at once.
#pragma once

#include <array>
#include <span>

#include "games/connect4/solver/essence.hpp"

namespace plywood::connect4 {

template <class Geometry>
class ProofKeys {
  using Children = ProofChildren<Geometry>;
  using Set = typename Children::Set;
  using Lanes = typename Set::Lanes;
  using Words = std::array<Lanes, 2>;

  /// Two words of a wider board would not fit a key, so there it is the position's code.
  static constexpr bool are_essential = sizeof(typename Geometry::Bits) == sizeof(std::uint64_t);

 public:
  using Key = Uint128;

  static int bits(const Connect4<Geometry>& game) { return are_essential ? 128 : game.key_bits(); }

  /// Late in a game a position's mirror image is seldom met, and not worth the time.
  [[gnu::always_inline]] static void make(const Geometry& geometry, int ply, Children& children) {
    const bool mirrors = 5 * ply < 2 * geometry.size.cells();
    for (auto& vector : std::span(children.vectors.data(), children.count())) {
      const Stones<Lanes>& stones = vector.state.stones;
      Lanes idle_cells{};
      if constexpr (are_essential) {
        EssentialKey key(geometry, vector.state);
        if (counts_idle_cells(geometry))
          idle_cells = Lanes(Set::counts(key.fill_idle_cells(geometry, stones.filled)));
        vector.key = key.words;
      } else {
        vector.key = {stones.mine + stones.filled + geometry.bottom, Lanes{}};
      }
      if (mirrors) vector.key = lesser_image(geometry, vector.key);
      if constexpr (are_essential) {
        vector.key[0] |= idle_cells << first_spare_bit;
        vector.key[1] |= idle_cells >> (64 - first_spare_bit) << first_spare_bit;
      }
    }
  }

  static Key at(const typename Children::Vector& vector, int lane) {
    if constexpr (are_essential) {
      return from_words(Set::at(vector.key[1], lane), Set::at(vector.key[0], lane));
    } else {
      return Set::at(vector.key[0], lane);
    }
  }

 private:
  static constexpr int first_spare_bit = 60;

  /// The count needs bits of its own. A narrow board seldom has two idle columns.
  static bool counts_idle_cells(const Geometry& geometry) {
    return geometry.size.width > 7 && geometry.board >> first_spare_bit == 0;
  }

  /// The key or its mirror image, whichever has the lowest bit in which they differ.
  static Words lesser_image(const Geometry& geometry, const Words& key) {
    const Words image{geometry.mirror(key[0]), are_essential ? geometry.mirror(key[1]) : Lanes{}};
    const Lanes first = key[0] ^ image[0];
    const Lanes keeps =
        choose(first, lowest_of(first) & key[0], lowest_of(key[1] ^ image[1]) & key[1]);
    return {choose(keeps, key[0], image[0]), choose(keeps, key[1], image[1])};
  }
};

}  // namespace plywood::connect4
