// Timed runs of a workload, and the figures that they add up to.
#pragma once

#include "library/benchmark/cpu_time.hpp"
#include "library/benchmark/results.hpp"
#include "library/benchmark/workloads.hpp"

namespace plywood::bench {

struct Sample {
  std::uint64_t count = 0;  ///< in the workload's unit
  std::uint64_t made_nodes = 0;
  std::uint64_t leaves = 0;  ///< of Monte Carlo trees
  double seconds = 0;
  /// What it took to finish each depth, for each position; or each proof, of the whole series.
  std::vector<std::vector<Effort>> progress{};
  CpuTime cpu_time{};
};

struct SamplerSetup {
  const Workload& workload;
  RunSpec run;
  std::size_t table_bytes;
  Team::Observer pinning;
  const AbortFlag& stop;
};

/// Allocates and warms up, and only then times `seconds` of work. Throws std::runtime_error if any
/// answer or the signature is wrong.
Sample take_sample(const SamplerSetup& setup, double seconds);

inline constexpr double warm_up_seconds = 0.05;

/// A run's samples, in the order they were taken.
using Samples = std::vector<Sample>;

/// `samples` is parallel to `plan.runs`.
std::vector<RunResult> sum_up(const WorkloadPlan& plan, const std::vector<Samples>& samples);

}  // namespace plywood::bench
