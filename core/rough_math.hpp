// A float's bits are nearly its logarithm to base 2. These are good to a few hundredths, faster
// than the library's, and the same on every system.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <numbers>

namespace plywood {

inline constexpr auto bits_of_one = std::bit_cast<std::int32_t>(1.0F);
inline constexpr float bits_per_doubling = 1 << 23;

inline float rough_log(std::uint64_t count) {
  const auto bits = std::bit_cast<std::int32_t>(static_cast<float>(count));
  return static_cast<float>(bits - bits_of_one) * (std::numbers::ln2_v<float> / bits_per_doubling);
}

inline float rough_log2(float x) {
  return static_cast<float>(std::bit_cast<std::int32_t>(x) - bits_of_one) / bits_per_doubling;
}

inline float rough_exp2(float power) {
  const float bits = std::clamp(power, -120.0F, 120.0F) * bits_per_doubling;
  return std::bit_cast<float>(bits_of_one + static_cast<std::int32_t>(bits));
}

}  // namespace plywood
