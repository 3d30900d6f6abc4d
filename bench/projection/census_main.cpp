// census-ybw THREADS...: the nodes, steals and available work of real YBW searches, on any number
// of cores.
#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <thread>

#include "bench/projection/census.hpp"
#include "core/text/text.hpp"
#include "games/chess/searches.hpp"
#include "games/connect4/solver/proof_rules.hpp"
#include "library/benchmark/workloads.hpp"
#include "library/plywood/engine.hpp"

namespace plywood::bench {
namespace {

std::uint64_t solve_9x4(Team& team) {
  using Rules = connect4::Connect4Proofs<connect4::NarrowGeometry>;
  const Rules::GameType game({9, 4});
  const Rules rules(game);
  ProofContext<Rules>::Table table(rules.key_bits(), 64 * mebibyte);
  ProofContext context(rules, table, team.size());
  Budget budget;
  team.run([&](int thread) {
    solve(context, {}, budget, {.weak = true}, thread,
          CountingScheduler(YbwScheduler(team, proof_split_rule)));
    Census::set_at_work(false);
  });
  return budget.nodes();
}

std::uint64_t search_chess(Team& team) {
  const chess::Chess game;
  SearchTable table(16 * mebibyte);
  SearchContext<chess::FastFullWidth> context(game, table, team.size());
  std::uint64_t nodes = 0;
  for (const std::string_view fen : split(chess_positions(), "\n")) {
    context.clear();
    Budget budget({.depth = 7});
    const Root<chess::Chess> root{chess::read_fen(fen).position};
    team.run([&](int thread) {
      deepen(context, root, budget, {}, thread, CountingScheduler(YbwScheduler(team)));
      Census::set_at_work(false);
    });
    nodes += budget.nodes();
  }
  return nodes;
}

/// Looks at the census every millisecond.
class Sampler {
 public:
  /// The least that this share of the samples do not exceed. It ends the sampling.
  int quantile_of_work(double share) {
    thread_ = {};
    std::ranges::sort(work_);
    return work_[static_cast<std::size_t>(share * static_cast<double>(work_.size()))];
  }

 private:
  std::vector<int> work_{0};
  std::jthread thread_{[this](const std::stop_token& stop) {
    for (; !stop.stop_requested(); std::this_thread::sleep_for(std::chrono::milliseconds(1))) {
      work_.push_back(Census::threads_at_work + Census::children_on_offer);
    }
  }};
};

void print_rows(std::string_view task, std::span<const int> team_sizes, auto search) {
  Team alone(1);
  const auto serial_nodes = static_cast<double>(search(alone));
  for (const int threads : team_sizes) {
    Team team(threads);
    Census::steals = 0;
    Sampler sampler;
    const std::uint64_t nodes = search(team);
    fmt::print("| {} | {} | {:.2f} | {} | {} | {} |\n", task, threads,
               static_cast<double>(nodes) / serial_nodes, nodes / (Census::steals + 1),
               sampler.quantile_of_work(0.5), sampler.quantile_of_work(0.1));
  }
}

}  // namespace
}  // namespace plywood::bench

int main(int argc, char** argv) {
  using namespace plywood;
  std::vector<int> team_sizes;
  for (const char* word : std::span(argv + 1, argv + argc)) {
    team_sizes.push_back(to_integer(word).value_or(0));
  }
  if (team_sizes.empty() || std::ranges::min(team_sizes) < 2) {
    fmt::print(stderr, "usage: census-ybw THREADS...\n");
    return 2;
  }
  const ThreadAllowance allowance(std::ranges::max(team_sizes));
  fmt::print(
      "| Task | Threads | Nodes over one thread's | Nodes a steal | Work available, median | "
      "Lowest tenth |\n|---|---|---|---|---|---|\n");
  bench::print_rows("weak 9x4", team_sizes, bench::solve_9x4);
  bench::print_rows("chess, full width to depth 7", team_sizes, bench::search_chess);
}
