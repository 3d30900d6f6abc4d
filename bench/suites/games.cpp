// What a search pays its game for each node.
#include <benchmark/benchmark.h>

#include <memory>
#include <vector>

#include "games/chess/searches.hpp"
#include "games/connect4/evaluation.hpp"
#include "games/kalah/kalah.hpp"
#include "games/pentago/pentago.hpp"

namespace plywood::bench {
namespace {

using chess::Chess;
using connect4::StandardConnect4;
using pentago::Pentago;

struct Kalah : kalah::SmallKalah {
  Kalah() : kalah::SmallKalah(6, 4, kalah::Variant::standard) {}
};

/// Times `operation` over so many positions that the branch predictor cannot learn them.
template <Game G, class Operation>
void over_random_games(benchmark::State& state, const G& game, Operation operation) {
  constexpr int longest = 80;
  Random random(1);
  std::vector<std::pair<PositionOf<G>, MoveOf<G>>> samples;
  while (samples.size() < 4096) {
    auto position = game.start();
    for (int ply = 0; ply < longest && !game.outcome(position); ++ply) {
      const auto moves = game.moves(position);
      position = game.after(
          position, samples.emplace_back(position, moves[random.below(moves.size())]).second);
    }
  }
  while (state.KeepRunningBatch(std::ssize(samples))) {
    for (const auto& [position, move] : samples) {
      benchmark::DoNotOptimize(operation(position, move));
    }
  }
}

template <Game G>
void generate_moves(benchmark::State& state) {
  const G game;
  over_random_games(state, game, [&](const auto& at, auto /*move*/) { return game.moves(at); });
}

template <Game G>
void make_a_move(benchmark::State& state) {
  const G game;
  over_random_games(state, game, [&](const auto& at, auto move) { return game.after(at, move); });
}

template <Game G>
void check_for_a_win(benchmark::State& state) {
  const G game;
  over_random_games(state, game, [&](const auto& at, auto /*move*/) { return game.outcome(at); });
}

template <Game G, class Evaluator>
void evaluate(benchmark::State& state) {
  const G game;
  const auto evaluator = std::make_unique<Evaluator>(game);
  over_random_games(state, game, [&](const auto& at, auto /*move*/) { return (*evaluator)(at); });
}

template <Game G>
void play_out(benchmark::State& state) {
  const G game;
  const auto start = game.start();
  Random random(1);
  while (state.KeepRunningBatch(playouts_per_leaf<G>())) {
    benchmark::DoNotOptimize(run_playouts(game, start, playouts_per_leaf<G>(), random));
  }
}

BENCHMARK(generate_moves<Chess>);
BENCHMARK(generate_moves<StandardConnect4>);
BENCHMARK(generate_moves<Pentago>);
BENCHMARK(make_a_move<Chess>);
BENCHMARK(make_a_move<StandardConnect4>);
BENCHMARK(make_a_move<Kalah>);
BENCHMARK(make_a_move<Pentago>);
BENCHMARK(check_for_a_win<Chess>);
BENCHMARK(check_for_a_win<StandardConnect4>);
BENCHMARK(check_for_a_win<Pentago>);
BENCHMARK(evaluate<Chess, chess::FastEvaluator>);
BENCHMARK(evaluate<Chess, chess::StrongEvaluator>);
BENCHMARK(evaluate<StandardConnect4, connect4::Evaluator<connect4::StandardGeometry>>);
BENCHMARK(evaluate<Pentago, OwnEvaluator<Pentago>>);
BENCHMARK(play_out<Chess>);
BENCHMARK(play_out<StandardConnect4>);

}  // namespace
}  // namespace plywood::bench
