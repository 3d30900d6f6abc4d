// Two boards in one of WebAssembly's vectors, as core/lanes.hpp has them for other processors.
// The build puts this before the sources that have the Connect Four solver.
#pragma once

#include <wasm_simd128.h>

#include "core/lanes.hpp"

namespace plywood {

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

}  // namespace plywood
