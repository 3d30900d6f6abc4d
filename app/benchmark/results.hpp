// A benchmark's results as JSON, which the table, the report and `compare` all read.
#pragma once

#include <string>
#include <vector>

#include "app/benchmark/sampler.hpp"
#include "app/records/record.hpp"

namespace plywood::app {

inline constexpr int bench_format_version = 1;
/// A spread beyond this gets a warning.
inline constexpr double noisy_spread = 0.1;

double median(std::vector<double> values);

/// A run's samples, in the order they were taken.
using Samples = std::vector<Sample>;

Record describe_machine(const Machine& machine);

/// The entries of `runs` for one workload; `samples` is parallel to `plan.runs`.
Record describe_runs(const WorkloadPlan& plan, const std::vector<Samples>& samples);

/// Adds `headline` and `warnings`, from `machine` and `runs`.
void conclude(Record& results);

/// Null if there is no such run.
const Record* find_run(const Record& results, std::string_view workload, std::string_view search,
                       int threads);

/// Throws WrongCall for a file that does not hold benchmark results of a known version.
Record load_results(const std::string& path);

}  // namespace plywood::app
