#include "library/benchmark/warnings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "core/text/words.hpp"
#include "library/benchmark/statistics.hpp"
#include "library/benchmark/workloads.hpp"

namespace plywood::bench {
namespace {

using Warning = std::optional<std::string>;

int most_threads_of(const Results& results) {
  int most = 0;
  for (const RunResult& run : results.runs) most = std::max(most, run.threads);
  return most;
}

/// The share of its CPUs that went to others. Waiting for a CPU shows that in any search. A low
/// `cpu_share` also shows what a hypervisor takes, but only in a search whose threads never rest.
double share_taken_from(const RunResult& run) {
  constexpr double least_cpu_share = 0.9;  // many threads take a while to start on each position
  const bool never_rests = run.threads == 1 || run.search == independent ||
                           (run.workload == headline_workload && run.search == headline_search);
  const double cpu_share = run.cpu_share.value_or(1);
  return std::max(run.wait_share.value_or(0),
                  never_rests && cpu_share < least_cpu_share ? 1 - cpu_share : 0);
}

Warning of_other_processes(const Results& results) {
  constexpr double tolerated = 0.03;
  const MachineReport& machine = results.machine;
  double taken = 0;
  for (const RunResult& run : results.runs) {
    // Otherwise its own threads were in each other's way, which has another warning.
    const bool had_room = run.threads <= machine.allowed_cpus &&
                          run.threads <= machine.cpu_quota.value_or(run.threads);
    if (had_room) taken = std::max(taken, share_taken_from(run));
  }
  if (taken <= tolerated) return std::nullopt;
  return fmt::format(
      "other processes took {}{:.0f}% of the CPUs' time, which lowers the rate. Close them, and "
      "run it again",
      results.runs.size() > 1 ? "up to " : "", 100 * taken);
}

Warning of_too_few_cpus(const Results& results) {
  const int threads = most_threads_of(results);
  if (const auto quota = results.machine.cpu_quota; quota && *quota < threads) {
    return fmt::format(
        "the container's quota of {:g} CPUs is below the {}, so the rate is the quota's and not "
        "the machine's",
        *quota, counted(threads, "thread"));
  }
  if (threads <= results.machine.allowed_cpus) return std::nullopt;
  return "some runs have more threads than there are CPUs";
}

Warning of_throttling(const Results& results) {
  // The runs of one workload took turns.
  std::map<std::pair<std::string, std::size_t>, std::vector<std::span<const double>>> in_turns;
  for (const RunResult& run : results.runs) {
    in_turns[{run.workload, run.samples.size()}].emplace_back(run.samples);
  }
  double fall = 0;
  for (const auto& [workload, series] : in_turns) {
    fall = std::max(fall, lasting_fall(series).value_or(0));
  }
  if (fall == 0) return std::nullopt;
  return fmt::format(
      "the rate fell by {:.0f}% during the run and stayed down, as when a hot processor is "
      "throttled",
      100 * fall);
}

Warning of_unlike_cores(const Results& results) {
  const int kinds = results.machine.topology.core_kinds;
  if (kinds < 2) return std::nullopt;
  return fmt::format(
      "the cores are of {} unlike kinds, so a rate depends on which of them ran, and does not "
      "grow evenly with the threads",
      kinds);
}

Warning of_an_odd_score(const Results& results) {
  if (!results.options.score || !results.score || results.score->standard) return std::nullopt;
  return fmt::format(
      "this score is not one to cite: the standard takes {} runs of {:g} s, with a table of {} MiB",
      score_repeat, score_seconds, usual_table_bytes(most_threads_of(results)) / mebibyte);
}

/// A score has so many samples that their spread is always wide, so it goes by its uncertainty.
Warning of_noise(const Results& results) {
  constexpr double noisy = 0.1;
  if (results.options.score && results.score) {
    const double share = results.score->uncertainty / results.score->per_second;
    if (results.options.repeat == 1) return "one run cannot show how uncertain the score is";
    if (share <= noisy / 2) return std::nullopt;
    return fmt::format("the machine was noisy: the score is uncertain by {:.0f}%",
                       std::ceil(100 * share));
  }
  const auto count =
      std::ranges::count_if(results.runs, [](const RunResult& run) { return run.spread > noisy; });
  if (count == 0) return std::nullopt;
  return fmt::format(
      "the machine was noisy: in {} of {} runs the repeats differ by more than {:.0f}%. Close "
      "other programs, or raise --seconds and --repeat",
      count, results.runs.size(), 100 * noisy);
}

Warning of_small_pages(const Results& results) {
  if (results.machine.huge_pages.value_or(true)) return std::nullopt;
  return "huge pages were not granted, which slows the tables";
}

}  // namespace

std::vector<std::string> warnings_about(const Results& results) {
  std::vector<std::string> warnings;
  for (const auto warning_of : {of_other_processes, of_too_few_cpus, of_throttling, of_unlike_cores,
                                of_an_odd_score, of_noise, of_small_pages}) {
    if (const Warning warning = warning_of(results)) warnings.push_back(*warning);
  }
  return warnings;
}

}  // namespace plywood::bench
