// Each search's time to a fixed depth, count of playouts or proof. Arguments: search (0 minimax,
// 1 alpha-beta, 2 lazy SMP, 3 YBW, 4 MCTS) and threads.
#include <benchmark/benchmark.h>

#include "app/engine/games.hpp"

namespace plywood::bench {
namespace {

using namespace app;

/// `reset` is not timed.
template <class Reset, class Search>
void time_search(benchmark::State& state, const Limits& limits, Reset reset, Search search) {
  double nodes = 0;
  while (state.KeepRunning()) {
    reset();
    Budget budget(limits);
    search(budget);
    state.SetIterationTime(budget.elapsed().count());
    nodes += static_cast<double>(budget.nodes());
  }
  state.counters["nodes"] = {nodes, benchmark::Counter::kAvgIterations};
  state.counters["rate"] = {nodes, benchmark::Counter::kIsRate};
}

void analyze(benchmark::State& state, const char* game, Depth depth) {
  const auto kind = static_cast<SearchKind>(state.range(0));
  const Runtime runtime(static_cast<int>(state.range(1)));
  Team team(static_cast<int>(state.range(1)));
  const auto engine = game_named(game).make({});
  const auto analyzer = engine->make_analyzer({kind, 64 * mebibyte, Evaluation::fast, true}, team);
  const Problem start = engine->read("start");
  time_search(
      state, {.depth = kind == SearchKind::minimax ? depth / 2 : depth, .playouts = 10'000},
      [&] { analyzer->forget(); }, [&](Budget& budget) { analyzer->analyze(start, budget, {}); });
}

void solve(benchmark::State& state, const char* game, const GameOptions& options,
           const char* position) {
  const Runtime runtime(static_cast<int>(state.range(1)));
  Team team(static_cast<int>(state.range(1)));
  const auto engine = game_named(game).make(options);
  const auto solver = engine->make_solver(
      {static_cast<SearchKind>(state.range(0)), 256 * mebibyte, false}, {&team});
  time_search(
      state, {}, [&] { solver->forget(team); },
      [&](Budget& budget) { solver->solve(engine->read(position), budget, team, {}); });
}

void solvers(benchmark::internal::Benchmark* runs) {
  runs->Args({1, 1})->Args({2, 2})->Args({3, 2})->UseManualTime()->Unit(benchmark::kMillisecond);
}
void searches(benchmark::internal::Benchmark* runs) {
  solvers(runs->Args({0, 1})->Args({4, 1})->Args({4, 2}));
}

BENCHMARK_CAPTURE(analyze, chess, "chess", 8)->Apply(searches);
BENCHMARK_CAPTURE(analyze, connect4, "connect4", 14)->Apply(searches);
BENCHMARK_CAPTURE(analyze, pentago, "pentago", 4)->Apply(searches);
BENCHMARK_CAPTURE(solve, connect4, "connect4", GameOptions{.no_book = true}, "4453")
    ->Apply(solvers);
BENCHMARK_CAPTURE(solve, kalah, "kalah", GameOptions{.size = "6x3"}, "start")->Apply(solvers);

}  // namespace
}  // namespace plywood::bench
