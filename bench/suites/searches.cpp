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

struct KnownSolve {
  const char* game;
  GameOptions options;
  const char* position;
  Score score;
  std::size_t table_bytes = 256 * mebibyte;
};

void solve(benchmark::State& state, const KnownSolve& known) {
  const Runtime runtime(static_cast<int>(state.range(1)));
  Team team(static_cast<int>(state.range(1)));
  const auto engine = game_named(known.game).make(known.options);
  const auto solver = engine->make_solver(
      {static_cast<SearchKind>(state.range(0)), known.table_bytes, false}, {&team});
  time_search(
      state, {}, [&] { solver->forget(team); },
      [&](Budget& budget) {
        const Solution solution = solver->solve(engine->read(known.position), budget, team, {});
        if (solution.bounds != Bounds{known.score, known.score}) state.SkipWithError("wrong score");
      });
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
BENCHMARK_CAPTURE(solve, connect4, KnownSolve{"connect4", {.no_book = true}, "4453", -2})
    ->Apply(solvers);
BENCHMARK_CAPTURE(solve, kalah_6x3, KnownSolve{"kalah", {.size = "6x3"}, "start", 2})
    ->Apply(solvers);
// The published values of Irving, Donkers and Uiterwijk, and of Rawlings. These take minutes.
BENCHMARK_CAPTURE(solve, kalah_6x4_empty_capture,
                  KnownSolve{"kalah", {.rules = "empty-capture"}, "start", 10, 2048 * mebibyte})
    ->Apply(solvers);
BENCHMARK_CAPTURE(solve, kalah_6x4_standard, KnownSolve{"kalah", {}, "start", 8, 2048 * mebibyte})
    ->Apply(solvers);

}  // namespace
}  // namespace plywood::bench
