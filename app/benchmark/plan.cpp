#include "app/benchmark/plan.hpp"

#include <algorithm>
#include <set>

#include "app/errors.hpp"

namespace plywood::app {

namespace {

bool selects(const std::vector<std::string>& chosen, std::string_view name) {
  return chosen.empty() || std::find(chosen.begin(), chosen.end(), name) != chosen.end();
}

std::set<int> thread_counts(const BenchOptions& options, const Machine& machine,
                            std::string_view search, const Workload& workload) {
  std::set<int> counts;
  for (const int count : options.threads) {
    counts.insert(count == max_threads ? machine.allowed_cpus() : count);
  }
  if (!counts.empty()) return counts;
  if (options.full) {
    const auto ladder = thread_ladder(machine);
    return {ladder.begin(), ladder.end()};
  }
  if (workload.name == headline_workload && search == headline_search) {
    counts.insert(machine.allowed_cores());
  }
  counts.insert(machine.allowed_cpus());
  return counts;
}

WorkloadPlan plan_workload(const BenchOptions& options, const Machine& machine,
                           const Workload& workload) {
  // Unless more is asked for, only the headline gets every search: that keeps a plain run short.
  const bool every_search = options.full || !options.searches.empty() ||
                            !options.workloads.empty() || workload.name == headline_workload;
  const RunSpec serial{workload.serial_search(), 1};
  WorkloadPlan plan{&workload, {serial}};
  for (const std::string_view search :
       workload.parallel_searches().first(every_search ? workload.parallel_searches().size() : 1)) {
    if (!selects(options.searches, search)) continue;
    for (const int threads : thread_counts(options, machine, search, workload)) {
      const RunSpec run{search, threads};
      if (run != serial && run != RunSpec{independent, 1}) plan.runs.push_back(run);
    }
  }
  return plan;
}

bool has_chosen_search(const BenchOptions& options, const Workload& workload) {
  const auto searches = workload.parallel_searches();
  return selects(options.searches, workload.serial_search()) ||
         std::any_of(searches.begin(), searches.end(),
                     [&](auto search) { return selects(options.searches, search); });
}

}  // namespace

std::vector<int> thread_ladder(const Machine& machine) {
  std::set<int> counts{machine.allowed_cores(), machine.allowed_cpus()};
  for (int count = 1; count < machine.allowed_cpus(); count *= 2) counts.insert(count);
  return {counts.begin(), counts.end()};
}

std::vector<WorkloadPlan> plan_runs(const BenchOptions& options, const Machine& machine) {
  std::vector<WorkloadPlan> plans;
  for (const Workload& workload : all_workloads()) {
    if (selects(options.workloads, workload.name) && has_chosen_search(options, workload)) {
      plans.push_back(plan_workload(options, machine, workload));
    }
  }
  if (plans.empty()) throw WrongCall("none of the chosen searches applies to the chosen workloads");
  return plans;
}

}  // namespace plywood::app
