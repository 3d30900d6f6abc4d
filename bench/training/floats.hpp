// The widest vector of floats that the processor has.
#pragma once

#include <array>
#include <bit>
#include <cstring>
#include <span>

#include "games/network/lanes.hpp"

namespace plywood::training {

using Floats [[gnu::vector_size(network::vector_bytes)]] = float;

inline constexpr std::size_t float_lanes = sizeof(Floats) / sizeof(float);

/// Those from `first` on.
inline Floats floats_at(const float& first) {
  Floats floats;
  std::memcpy(&floats, &first, sizeof floats);
  return floats;
}

inline void add_to(float& first, Floats more) {
  const Floats sums = floats_at(first) + more;
  std::memcpy(&first, &sums, sizeof sums);
}

/// By fours, which takes fewer steps than one by one.
inline float sum_of(Floats floats) {
  using Four [[gnu::vector_size(4 * sizeof(float))]] = float;
  Four sums{};
  for (const Four four : std::bit_cast<std::array<Four, float_lanes / 4>>(floats)) sums += four;
  sums += __builtin_shufflevector(sums, sums, 2, 3, 0, 1);
  return sums[0] + sums[1];
}

/// Of a float or of Floats. Unlike std::clamp it returns no reference, which would keep a loop from
/// using vectors.
template <class Value>
Value limited(Value value, float limit) {
  const Value raised = value > -limit ? value : Value{} - limit;
  return raised < limit ? raised : Value{} + limit;
}

/// The last bit of a float of this size is worth 1, so adding it leaves an integer in the low bits.
inline network::WideLanes low_byte_rounded(Floats floats) {
  return network::WideLanes(floats + 0x1.8p23F) & 0xff;
}

/// An object that holds nothing but floats, as one list of them.
template <class Object>
std::span<float> flat(Object& object) {
  return {reinterpret_cast<float*>(&object), sizeof object / sizeof(float)};
}

}  // namespace plywood::training
