// One timed run of a workload.
#pragma once

#include <cstdint>
#include <vector>

#include "app/benchmark/plan.hpp"

namespace plywood::app {

/// What it took to finish a depth, or the next proof.
struct Milestone {
  double seconds;
  std::uint64_t nodes;
};

struct Sample {
  std::uint64_t count = 0;   ///< in the workload's unit
  std::uint64_t leaves = 0;  ///< of Monte Carlo trees
  double seconds = 0;
  /// A list for each position searched, or one for the whole series of solves.
  std::vector<std::vector<Milestone>> progress{};

  double rate() const { return static_cast<double>(count) / seconds; }
};

struct SamplerSetup {
  const Workload& workload;
  RunSpec run;
  std::size_t table_bytes;
  Team::Doorkeeper doorkeeper;
  const AbortFlag& stop;
};

/// Allocates, checks a known answer and warms up, and only then times `seconds` of work. Throws
/// std::runtime_error if any answer is wrong.
Sample take_sample(const SamplerSetup& setup, double seconds);

inline constexpr double warm_up_seconds = 0.05;

/// The nodes of a fixed serial search, which change with any change to what the search does.
std::uint64_t search_signature();

}  // namespace plywood::app
