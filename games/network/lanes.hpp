// The widest vector of 16-bit integers that the processor has. All arithmetic on it is exact, so
// its width changes only the speed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

#if defined(__SSE2__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

namespace plywood::network {

#if defined(__AVX512BW__)
inline constexpr std::size_t vector_bytes = 64;
#elif defined(__AVX2__)
inline constexpr std::size_t vector_bytes = 32;
#else
inline constexpr std::size_t vector_bytes = 16;
#endif

using Lanes [[gnu::vector_size(vector_bytes)]] = std::int16_t;
using WideLanes [[gnu::vector_size(vector_bytes)]] = std::int32_t;

inline constexpr std::size_t lane_count = vector_bytes / sizeof(std::int16_t);

#if defined(__AVX512BW__) || defined(__aarch64__)
inline constexpr std::size_t register_count = 32;
#else
inline constexpr std::size_t register_count = 16;
#endif

/// The `index`th vector of a row.
inline Lanes load(const void* row, std::size_t index) {
  Lanes lanes;
  std::memcpy(&lanes, static_cast<const char*>(row) + index * vector_bytes, vector_bytes);
  return lanes;
}

/// Two numbers, in every pair of lanes.
inline Lanes load_pair(const std::int16_t* pair) {
  std::int32_t both = 0;
  std::memcpy(&both, pair, sizeof both);
  return Lanes(WideLanes{} + both);
}

inline void store(void* row, std::size_t index, auto lanes) {
  std::memcpy(static_cast<char*>(row) + index * vector_bytes, &lanes, vector_bytes);
}

/// The `index`th vector of a row of signed bytes. GCC would widen each half of the vector apart.
inline Lanes load_bytes(const void* row, std::size_t index) {
  using Bytes [[gnu::vector_size(lane_count)]] = std::int8_t;
  Bytes bytes;
  std::memcpy(&bytes, static_cast<const char*>(row) + index * lane_count, lane_count);
#if defined(__AVX512BW__)
  return Lanes(_mm512_cvtepi8_epi16(__m256i(bytes)));
#elif defined(__AVX2__)
  return Lanes(_mm256_cvtepi8_epi16(__m128i(bytes)));
#else
  return __builtin_convertvector(bytes, Lanes);
#endif
}

/// Sums vectors of signed bytes without widening them first, which is the slow step. A lane holds
/// two bytes: the upper ones are summed apart, and the lower ones are what is left of the whole.
class ByteSums {
 public:
  void add(Lanes bytes) {
    whole_ += Unsigned(bytes) ^ bias;
    upper_ += bytes >> 8;
  }

  /// The sums of the first or the second half of the bytes, after so many vectors.
  Lanes half(std::size_t which, std::size_t count) const {
    const auto biases = static_cast<std::uint16_t>(bias * count);
    const auto lower = Lanes(whole_ - (Unsigned(upper_) << 8) - biases);
    return [&]<std::size_t... i>(std::index_sequence<i...>) {
      constexpr std::size_t n = lane_count;
      return which == 0 ? __builtin_shufflevector(lower, upper_, (i % 2 * n + i / 2)...)
                        : __builtin_shufflevector(lower, upper_, (i % 2 * n + (n + i) / 2)...);
    }(std::make_index_sequence<lane_count>());
  }

 private:
  using Unsigned [[gnu::vector_size(vector_bytes)]] = std::uint16_t;
  static constexpr std::uint16_t bias = 128;  ///< makes a lower byte unsigned

  Unsigned whole_{};
  Lanes upper_{};
};

inline Lanes clipped(Lanes lanes, std::int16_t ceiling) {
  const Lanes low{};
  const Lanes high = low + ceiling;
  const Lanes raised = lanes > low ? lanes : low;
  return raised < high ? raised : high;
}

/// Each wide lane is the sum of the two products of the lanes that it overlays.
inline WideLanes pair_products(Lanes a, Lanes b) {
#if defined(__AVX512BW__)
  return WideLanes(_mm512_madd_epi16(__m512i(a), __m512i(b)));
#elif defined(__AVX2__)
  return WideLanes(_mm256_madd_epi16(__m256i(a), __m256i(b)));
#elif defined(__SSE2__)
  return WideLanes(_mm_madd_epi16(__m128i(a), __m128i(b)));
#elif defined(__aarch64__)
  return vpaddq_s32(vmull_s16(vget_low_s16(a), vget_low_s16(b)), vmull_high_s16(a, b));
#elif defined(__wasm_simd128__)
  return wasm_i32x4_dot_i16x8(v128_t(a), v128_t(b));
#else
  WideLanes sums{};
  for (std::size_t lane = 0; lane < lane_count; ++lane) sums[lane / 2] += a[lane] * b[lane];
  return sums;
#endif
}

/// Adds each product of a lane of `a` and of `b` to one of the sums; which one is unspecified.
inline WideLanes add_products(WideLanes sums, Lanes a, Lanes b) {
#if defined(__aarch64__)
  return sums + vmlal_high_s16(vmull_s16(vget_low_s16(a), vget_low_s16(b)), a, b);
#else
  return sums + pair_products(a, b);
#endif
}

template <class Sum = std::int64_t>
Sum total(WideLanes sums) {
  Sum sum = 0;
  for (std::size_t lane = 0; lane < lane_count / 2; ++lane) sum += sums[lane];
  return sum;
}

}  // namespace plywood::network
