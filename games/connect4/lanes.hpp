// Several boards in one vector register. The bit tricks of this game are templates that take a
// plain word or a vector of words alike, so each is written once.
#pragma once

#include <cstdint>
#include <cstring>

#ifdef __AVX2__
#include <immintrin.h>
#endif

namespace plywood::connect4 {

template <class Bits, class Vector>
struct PackedLanes {
  using Lanes = Vector;
  // NOLINTNEXTLINE(bugprone-sizeof-expression): a single lane is the word itself
  static constexpr int count = sizeof(Lanes) / sizeof(Bits);

  static Lanes load(const Bits* words) {
    Lanes lanes;
    std::memcpy(&lanes, words, sizeof lanes);
    return lanes;
  }
  static void store(Bits* words, Lanes lanes) { std::memcpy(words, &lanes, sizeof lanes); }
};

/// Without vectors, and for boards wider than a word, there is one lane: the word itself.
template <class Bits>
struct LaneSet : PackedLanes<Bits, Bits> {
  static Bits at(Bits lanes, int /*lane*/) { return lanes; }
  /// A bit for each lane that is not 0.
  static unsigned nonzero(Bits lanes) { return lanes != 0 ? 1 : 0; }
};

// The processors that have AVX-512 but not VBMI2 lower their clock for it, which costs more than
// the extra lanes gain.
#if defined(__AVX512VBMI2__)
using WordVector [[gnu::vector_size(64)]] = std::uint64_t;

template <>
struct LaneSet<std::uint64_t> : PackedLanes<std::uint64_t, WordVector> {
  static std::uint64_t at(const Lanes& lanes, int lane) { return lanes[lane]; }
  static unsigned nonzero(Lanes lanes) {
    const auto words = reinterpret_cast<__m512i>(lanes);
    return _mm512_test_epi64_mask(words, words);
  }
};
#elif defined(__AVX2__)
using WordVector [[gnu::vector_size(32)]] = std::uint64_t;

template <>
struct LaneSet<std::uint64_t> : PackedLanes<std::uint64_t, WordVector> {
  static std::uint64_t at(const Lanes& lanes, int lane) { return lanes[lane]; }
  static unsigned nonzero(Lanes lanes) {
    return static_cast<unsigned>(_mm256_movemask_pd(reinterpret_cast<__m256d>(lanes != 0)));
  }
};
#endif

/// In each lane, `a` if `condition` is not 0, and otherwise `b`.
template <class Lanes>
constexpr Lanes choose(Lanes condition, Lanes a, Lanes b) {
  return condition != 0 ? a : b;
}

template <class Lanes>
constexpr Lanes where(Lanes condition, Lanes value) {
  return choose(condition, value, Lanes{});
}

template <class Lanes>
constexpr Lanes unless(Lanes condition, Lanes value) {
  return choose(condition, Lanes{}, value);
}

template <class Lanes>
constexpr Lanes without_lowest(Lanes bits) {
  return bits & (bits - 1);
}

}  // namespace plywood::connect4
