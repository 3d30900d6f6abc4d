// From samples to the figures of a run.
#include <algorithm>

#include "library/benchmark/sampler.hpp"
#include "library/benchmark/signature.hpp"
#include "library/benchmark/statistics.hpp"

namespace plywood::bench {
namespace {

std::vector<double> rates(const Samples& samples, std::uint64_t Sample::* count = &Sample::count) {
  std::vector<double> all;
  for (const Sample& sample : samples)
    all.push_back(static_cast<double>(sample.*count) / sample.seconds);
  return all;
}

/// The cost, to two searches, of the deepest depth or last proof that both reached, summed over
/// the positions.
std::pair<Effort, Effort> common_work(const Sample& a, const Sample& b) {
  std::pair<Effort, Effort> sums;
  for (std::size_t i = 0; i < std::min(a.progress.size(), b.progress.size()); ++i) {
    const std::size_t both = std::min(a.progress[i].size(), b.progress[i].size());
    if (both == 0) continue;
    sums.first += a.progress[i][both - 1];
    sums.second += b.progress[i][both - 1];
  }
  return sums;
}

void add_speedups(const Samples& serial, const Samples& parallel, RunResult& run) {
  run.speedup = run.per_second / median(rates(serial));
  std::vector<double> speedups;
  std::vector<double> overheads;
  for (std::size_t i = 0; i < parallel.size(); ++i) {
    const auto [alone, together] = common_work(serial[i], parallel[i]);
    if (alone.nodes == 0) return;
    speedups.push_back(alone.seconds / together.seconds);
    overheads.push_back(static_cast<double>(together.nodes) / static_cast<double>(alone.nodes) - 1);
  }
  run.time_speedup = median(speedups);
  run.time_speedup_samples = speedups;
  run.search_overhead = median(overheads);
}

void add_cpu_shares(const Samples& samples, RunResult& run) {
  CpuTime time;
  for (const Sample& sample : samples) time += sample.cpu_time;
  const double offered = run.threads * time.wall;
  run.cpu_share = time.running / offered;
  // A thread that ends takes its account with it.
  run.wait_share = std::max(0.0, time.waiting / offered);
}

RunResult sum_up_run(const Workload& workload, const RunSpec& spec, const Samples& samples) {
  RunResult run{std::string(workload.name),   workload.version,
                std::string(spec.search),     spec.threads,
                std::string(workload.unit()), rates(samples)};
  run.per_second = median(run.samples);
  const auto [slowest, fastest] = std::ranges::minmax(run.samples);
  run.spread = (fastest - slowest) / run.per_second;
  if (workload.counts_nodes()) run.made_per_second = median(rates(samples, &Sample::made_nodes));
  if (workload.activity == Activity::mcts)
    run.leaves_per_second = median(rates(samples, &Sample::leaves));
  add_cpu_shares(samples, run);
  return run;
}

}  // namespace

std::vector<RunResult> sum_up(const WorkloadPlan& plan, const std::vector<Samples>& samples) {
  const Workload& workload = *plan.workload;
  const auto samples_of = [&](const RunSpec& spec) {
    const auto found = std::ranges::find(plan.runs, spec);
    return found == plan.runs.end() ? nullptr : &samples[found - plan.runs.begin()];
  };
  const std::optional<std::uint64_t> signature = signature_of(workload);
  std::vector<RunResult> runs;
  for (std::size_t i = 0; i < plan.runs.size(); ++i) {
    RunResult& run = runs.emplace_back(sum_up_run(workload, plan.runs[i], samples[i]));
    run.signature = signature;
    if (const Samples* serial = samples_of({workload.serial_search(), 1})) {
      add_speedups(*serial, samples[i], run);
    }
    const Samples* ceiling = samples_of({independent, run.threads});
    if (ceiling != nullptr && run.search != independent) {
      run.efficiency = run.per_second / median(rates(*ceiling));
    }
  }
  return runs;
}

}  // namespace plywood::bench
