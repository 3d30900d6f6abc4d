#include "library/benchmark/workloads.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <set>

namespace plywood::bench {
namespace {

using namespace std::string_view_literals;

constexpr KnownAnswer mate_in_two{
    "r2qkb1r/pp2nppp/3p4/2pNN1B1/2BnP3/3P4/PPP2PPP/R2bK2R w KQkq - 1 10", "d5f6"};
constexpr KnownAnswer mate_in_one{"6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1", "a1a8"};
constexpr KnownAnswer only_block{"12121", "1"};

/// With their exact scores.
constexpr std::string_view connect4_openings =
    "start 1\n4453 -2\n3344 18\n445362 18\n2535 0\n43451621 5";

constexpr std::array lazy_first{"lazy-smp"sv, "ybw"sv, independent};
constexpr std::array ybw_first{"ybw"sv, "lazy-smp"sv, independent};
constexpr std::array by_mcts{"mcts"sv, independent};
constexpr std::array by_perft{"perft"sv, independent};

bool selects(const std::vector<std::string>& chosen, std::string_view name) {
  return chosen.empty() || std::ranges::find(chosen, name) != chosen.end();
}

std::set<int> thread_counts(const BenchOptions& options, const Machine& machine,
                            std::string_view search, const Workload& workload) {
  std::set<int> counts;
  for (const int count : options.threads) {
    counts.insert(count == max_threads ? machine.allowed_cpus() : count);
  }
  if (!counts.empty()) return counts;
  if (options.full) {
    counts = {machine.allowed_cores(), machine.allowed_cpus()};
    for (int count = 1; count < machine.allowed_cpus(); count *= 2) counts.insert(count);
    return counts;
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
       workload.parallel_searches.first(every_search ? workload.parallel_searches.size() : 1)) {
    if (!selects(options.searches, search)) continue;
    for (const int threads : thread_counts(options, machine, search, workload)) {
      const RunSpec run{search, threads};
      if (run != serial && run != RunSpec{independent, 1}) plan.runs.push_back(run);
    }
  }
  return plan;
}

bool has_search(const Workload& workload, std::string_view search) {
  return search == workload.serial_search() ||
         std::ranges::count(workload.parallel_searches, search) > 0;
}

}  // namespace

std::string_view Workload::unit() const {
  if (activity == Activity::mcts) return "playouts";
  return activity == Activity::perft ? "leaves" : "nodes";
}

EngineOptions Workload::engine_options(const RunSpec& run, std::size_t table_bytes) const {
  const Algorithm algorithm = algorithm_named(run.search).value_or(Algorithm::alphabeta);
  return {.algorithm = activity == Activity::mcts ? Algorithm::mcts : algorithm,
          .threads = run.search == independent ? 1 : run.threads,
          .table_bytes = table_bytes,
          .evaluation = evaluation,
          .full_width = full_width,
          .leaves = Leaves::playout,
          .search_only = true};
}

std::size_t usual_table_bytes(int threads) {
  return std::bit_floor(std::max(64 * mebibyte, 8 * mebibyte * threads));
}

std::span<const Workload> all_workloads() {
  // The headline had one version before there was a score.
  constexpr int headline_version = score_version + 1;
  // clang-format off
  static const auto workloads = std::to_array<Workload>({
      {headline_workload, headline_version, "chess", Activity::search, lazy_first, chess_positions(),
       mate_in_two, {.depth = 5}, Evaluation::fast, true, score_signatures.back()},
      {analysis_workload, 3, "chess", Activity::search, lazy_first, chess_positions(),
       mate_in_two, {.depth = 9}},
      {"chess-mcts", 1, "chess", Activity::mcts, by_mcts, chess_positions(),
       mate_in_one, {.playouts = 100}},
      {"connect4", 2, "connect4", Activity::search, ybw_first, connect4_openings,
       only_block, {.depth = 11}},
      {"connect4-solve", 2, "connect4", Activity::solve, ybw_first, connect4_positions()},
      {"connect4-mcts", 1, "connect4", Activity::mcts, by_mcts, connect4_openings,
       only_block, {.playouts = 20'000}},
      {"perft", 1, "chess", Activity::perft, by_perft},
  });
  // clang-format on
  return workloads;
}

Plan plan_runs(const BenchOptions& options, const Machine& machine) {
  if (options.score) {
    const Workload& headline = all_workloads().front();
    return {{{&headline, {{headline_search, machine.allowed_cpus()}}}}, {}};
  }
  Plan plan;
  std::vector<std::string_view> left_out;
  std::vector<std::string> unused = options.searches;
  for (const Workload& workload : all_workloads()) {
    if (!selects(options.workloads, workload.name)) continue;
    const auto applies = [&](const std::string& search) { return has_search(workload, search); };
    if (options.searches.empty() || std::ranges::any_of(options.searches, applies)) {
      plan.workloads.push_back(plan_workload(options, machine, workload));
    } else {
      left_out.push_back(workload.name);
    }
    std::erase_if(unused, applies);
  }
  if (plan.workloads.empty())
    throw UsageError("none of the chosen searches applies to the chosen workloads");
  if (!left_out.empty()) {
    plan.warnings.push_back(
        fmt::format("left out, since no chosen search applies: {}", fmt::join(left_out, ", ")));
  }
  if (!unused.empty()) {
    plan.warnings.push_back(fmt::format("left out, since it applies to no chosen workload: {}",
                                        fmt::join(unused, ", ")));
  }
  return plan;
}

}  // namespace plywood::bench
