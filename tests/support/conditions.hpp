#pragma once

#include <array>
#include <cstdint>

namespace plywood::test {

/// What the tests of the parallel searches run with. Only a soak changes it.
struct Conditions {
  std::uint64_t seed = 1;
  std::array<int, 3> thread_counts{1, 2, 8};
};

Conditions& conditions();

}  // namespace plywood::test
