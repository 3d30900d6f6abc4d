#pragma once

#include <array>
#include <cstdint>

namespace plywood::test {

#ifdef PLYWOOD_SANITIZED
inline constexpr bool sanitized = true;
#else
inline constexpr bool sanitized = false;
#endif

/// What the tests of the parallel searches run with. Only a soak changes it.
struct Conditions {
  std::uint64_t seed = 1;
  std::array<int, 3> thread_counts{1, 2, 8};
};

Conditions& conditions();

}  // namespace plywood::test
