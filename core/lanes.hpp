// Several boards in one vector register. Bit tricks are templates that take a
// plain word or a vector of words alike, so each is written once.
#pragma once

#include <cstdint>
#include <cstring>

#include "core/wide.hpp"

#if defined(__AVX2__)
#include <immintrin.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

namespace plywood {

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
};

/// Without vectors, and for boards wider than a word, there is one lane: the word itself.
template <class Bits>
struct LaneSet : PackedLanes<Bits, Bits> {
  using Counts = std::int64_t;  ///< a number for each lane

  template <class Lane>
  static Lane at(Lane lanes, int /*lane*/) {
    return lanes;
  }
  /// From 16 bits for each lane.
  static Bits load_narrow(const void* numbers) {
    std::uint16_t number = 0;
    std::memcpy(&number, numbers, sizeof number);
    return number;
  }
  static Counts counts(Bits lanes) { return count_bits(lanes); }
  static Counts times(Counts counts, std::int64_t factor) { return counts * factor; }
  /// A bit for each lane that is not 0.
  static unsigned nonzero(Bits lanes) { return lanes != 0 ? 1 : 0; }
};

// The processors that have AVX-512 but not VBMI2 lower their clock for it, which costs more than
// the extra lanes gain.
#if defined(__AVX512VBMI2__) && defined(__AVX512VPOPCNTDQ__)
using WordVector [[gnu::vector_size(64)]] = std::uint64_t;
using CountVector [[gnu::vector_size(64)]] = std::int64_t;

template <>
struct LaneSet<std::uint64_t> : PackedLanes<std::uint64_t, WordVector> {
  using Counts = CountVector;

  static auto at(const auto& lanes, int lane) { return lanes[lane]; }
  static Lanes load_narrow(const void* numbers) {
    return Lanes(
        _mm512_maskz_cvtepu16_epi64(0xff, _mm_loadu_si128(static_cast<const __m128i*>(numbers))));
  }
  static Counts counts(Lanes lanes) { return Counts(_mm512_popcnt_epi64(__m512i(lanes))); }
  /// Both must fit 32 bits.
  static Counts times(Counts counts, std::int64_t factor) {
    return Counts(_mm512_maskz_mul_epi32(0xff, __m512i(counts), __m512i(Counts{} + factor)));
  }
  static unsigned nonzero(Lanes lanes) {
    const auto words = reinterpret_cast<__m512i>(lanes);
    return _mm512_test_epi64_mask(words, words);
  }
};
#elif defined(__AVX2__)
using WordVector [[gnu::vector_size(32)]] = std::uint64_t;
using CountVector [[gnu::vector_size(32)]] = std::int64_t;

template <>
struct LaneSet<std::uint64_t> : PackedLanes<std::uint64_t, WordVector> {
  using Counts = CountVector;

  static auto at(const auto& lanes, int lane) { return lanes[lane]; }
  static Lanes load_narrow(const void* numbers) {
    return Lanes(_mm256_cvtepu16_epi64(_mm_loadu_si64(numbers)));
  }
  /// Looks up each half of each byte, and adds them (Muła).
  static Counts counts(Lanes lanes) {
    constexpr std::uint64_t low_halves = 0x0f0f'0f0f'0f0f'0f0f;
    const __m256i table =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    const auto look_up = [&](Lanes halves) {
      return Lanes(_mm256_shuffle_epi8(table, __m256i(halves & low_halves)));
    };
    return Counts(_mm256_sad_epu8(__m256i(look_up(lanes) + look_up(lanes >> 4)), __m256i{}));
  }
  /// Both must fit 32 bits.
  static Counts times(Counts counts, std::int64_t factor) {
    return Counts(_mm256_mul_epi32(__m256i(counts), __m256i(Counts{} + factor)));
  }
  static unsigned nonzero(Lanes lanes) {
    return static_cast<unsigned>(_mm256_movemask_pd(reinterpret_cast<__m256d>(lanes != 0)));
  }
};
#elif defined(__wasm_simd128__)
using WordVector [[gnu::vector_size(16)]] = std::uint64_t;
using CountVector [[gnu::vector_size(16)]] = std::int64_t;

template <>
struct LaneSet<std::uint64_t> : PackedLanes<std::uint64_t, WordVector> {
  using Counts = CountVector;

  static auto at(const auto& lanes, int lane) { return lanes[lane]; }
  static Lanes load_narrow(const void* numbers) {
    return Lanes(
        wasm_u64x2_extend_low_u32x4(wasm_u32x4_extend_low_u16x8(wasm_v128_load32_zero(numbers))));
  }
  static Counts counts(Lanes lanes) {
    return Counts{std::popcount(lanes[0]), std::popcount(lanes[1])};
  }
  /// Only the low 32 bits of a product are right, and the solver takes no others. Most processors
  /// would need three multiplications for all 64.
  static Counts times(Counts counts, std::int64_t factor) {
    return Counts(wasm_i32x4_mul(v128_t(counts), wasm_i32x4_splat(static_cast<int>(factor))));
  }
  static unsigned nonzero(Lanes lanes) { return wasm_i64x2_bitmask(v128_t(lanes != 0)); }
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

template <class Lanes>
constexpr Lanes lowest_of(Lanes bits) {
  return bits ^ without_lowest(bits);
}

}  // namespace plywood
