#include "app/benchmark/benchmark.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "app/commands/resources.hpp"
#include "app/signals.hpp"
#include "app/version.hpp"
#include "app/words.hpp"

namespace plywood::app {

Benchmark::Benchmark(const BenchOptions& options, const Topology& topology)
    : options_(options),
      topology_(topology),
      // Under a quota the allowed CPUs are shared with strangers, and the system knows which are
      // free.
      pinning_(
          options.pinning.value_or(topology.machine().cpu_quota ? Pinning::none : Pinning::cores)),
      plans_(plan_runs(options, topology.machine())) {
  for (const WorkloadPlan& plan : plans_) {
    samples_left_ += static_cast<int>(plan.runs.size()) * options.repeat;
    for (const RunSpec& run : plan.runs) most_threads_ = std::max(most_threads_, run.threads);
  }
  require_memory(table_bytes({independent, most_threads_}) * most_threads_, most_threads_,
                 usable_memory_);
}

double Benchmark::seconds_left() const {
  constexpr double setting_up = 0.08;
  return samples_left_ * (options_.seconds + warm_up_seconds + setting_up);
}

Record Benchmark::run() {
  const Runtime runtime(most_threads_);
  Record results{{"format_version", bench_format_version},
                 {"version", version()},
                 {"signature", search_signature()},
                 {"options", describe_options()},
                 {"machine", describe_machine(topology_.machine())},
                 {"headline", nullptr},
                 {"runs", Record::array()}};
  for (const WorkloadPlan& plan : plans_) {
    const std::vector<Samples> samples = measure(plan);
    if (interruption().raised()) break;
    for (const Record& run : describe_runs(plan, samples)) results["runs"].push_back(run);
  }
  conclude(results);
  status_.make_room([] {});
  return results;
}

/// The runs take turns, so that a slow spell of the machine hits them all alike.
std::vector<Samples> Benchmark::measure(const WorkloadPlan& plan) {
  std::vector<Samples> samples(plan.runs.size());
  for (int round = 0; round < options_.repeat; ++round) {
    for (std::size_t i = 0; i < plan.runs.size() && !interruption().raised();
         ++i, --samples_left_) {
      const RunSpec& run = plan.runs[i];
      status_.show(fmt::format("{}, {}, {}; about {} left", plan.workload->name, run.search,
                               counted(static_cast<std::uint64_t>(run.threads), "thread"),
                               duration_text(seconds_left())));
      // Monte Carlo trees are private, so each thread brings its own share.
      const bool trees = plan.workload->activity == Activity::mcts && run.search != independent;
      const std::size_t bytes =
          trees ? table_bytes({independent, run.threads}) * run.threads : table_bytes(run);
      samples[i].push_back(
          take_sample({*plan.workload, run, bytes,
                       pinning_doorkeeper(topology_, pinning_, run.threads), interruption()},
                      options_.seconds));
    }
  }
  return samples;
}

/// The same for the serial and the parallel searches, so that their times can be compared.
std::size_t Benchmark::table_bytes(const RunSpec& run) const {
  constexpr std::size_t usual = 64 * mebibyte;
  const std::size_t wanted =
      run.search == independent ? usual : std::max(usual, 8 * mebibyte * most_threads_);
  const std::size_t affordable = usable_memory_ / 4 / (run.search == independent ? run.threads : 1);
  return std::bit_floor(std::max(mebibyte, std::min(wanted, affordable)));
}

Record Benchmark::describe_options() const {
  return {{"seconds", options_.seconds},
          {"repeat", options_.repeat},
          {"full", options_.full},
          {"pin", pinning_names().at(static_cast<std::size_t>(pinning_))},
          {"hash", table_bytes({headline_search, 1}) / mebibyte}};
}

}  // namespace plywood::app
