#pragma once

#include <cstdint>

namespace plywood {

/// Spreads every bit of `x` over the whole word, one to one: the finaliser of SplitMix64.
constexpr std::uint64_t mix_bits(std::uint64_t x) {
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
  x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
  return x ^ (x >> 31);
}

/// 2^64 divided by the golden ratio: odd, and the best multiplier for spreading nearby keys.
inline constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;

/// SplitMix64 (Steele, Lea and Flood). Unlike the standard distributions it gives the same numbers
/// with every compiler, and it runs at compile time.
class Random {
 public:
  constexpr explicit Random(std::uint64_t seed) : state_(mix_bits(seed)) {}

  constexpr std::uint64_t next() { return mix_bits(state_ += golden_ratio); }

  /// Uniform in [0, bound), to within bound / 2^32.
  constexpr std::uint32_t below(std::uint64_t bound) {
    return static_cast<std::uint32_t>(((next() >> 32) * bound) >> 32);
  }

 private:
  std::uint64_t state_;
};

}  // namespace plywood
