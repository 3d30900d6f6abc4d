#include "core/solve/exhaustive.hpp"
#include "parallel/root_mcts.hpp"
#include "tests/support/subjects.hpp"

namespace plywood::test {
namespace {

using connect4::StandardConnect4;

template <Game G>
auto run_mcts(const G& game, const PositionOf<G>& position, int threads, std::uint64_t playouts,
              std::size_t bytes = 8 * mebibyte, MctsOptions options = {}) {
  Team team(threads);
  Budget budget({.playouts = playouts});
  return RootMcts<G>(game, team, bytes).search({position}, budget, options);
}

TEST(Mcts, ProofsAgreeWithMinimax) {
  const StandardConnect4 game;
  Random random(conditions().seed);
  for (const int threads : conditions().thread_counts) {
    int proofs = 0;
    for (int round = 0; round < 30; ++round) {
      const auto position = random_ending(game, random, 8);
      // Every fifth search has a tiny tree and is stopped early; what it proves must hold as well.
      const auto proven = proven_score(
          round % 5 == 4 ? run_mcts(game, position, threads, 1 + random.below(3000), 4096)
                         : run_mcts(game, position, threads, 400'000));
      if (!proven) continue;
      ++proofs;
      Budget unlimited;
      EXPECT_EQ(outcome_of(*proven),
                outcome_of(solve_exhaustively(game, position, unlimited).bounds.lower));
    }
    EXPECT_GT(proofs, 15);
  }
}

TEST(Mcts, FindsAMateInOne) {
  const auto position = chess::read_fen("6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1").position;
  for (const int threads : conditions().thread_counts) {
    EXPECT_EQ(proven_score(run_mcts(chess::Chess(), position, threads, 2000)), win_at(1));
  }
}

TEST(Mcts, CountsEveryPlayoutOnce) {
  const StandardConnect4 game;
  for (const int threads : conditions().thread_counts) {
    const auto result = run_mcts(game, game.start(), threads, 1001);
    std::uint64_t visits = 0;
    for (const auto& move : result.moves) visits += move.visits;
    EXPECT_EQ(result.playouts, 1001U);
    EXPECT_EQ(visits, 1001U);
  }
}

TEST(Mcts, AFullTreeKeepsSearching) {
  const StandardConnect4 game;
  const auto result = run_mcts(game, game.start(), 1, 200'000, 1024);
  EXPECT_EQ(result.playouts, 200'000U);
  EXPECT_EQ(result.moves[0].move, connect4::Column{3});
}

TEST(Mcts, TheSeedDecidesTheResult) {
  const StandardConnect4 game;
  const auto points = [&](std::uint64_t seed) {
    return run_mcts(game, game.start(), 1, 5000, mebibyte, {.seed = seed}).moves[0].points;
  };
  EXPECT_EQ(points(1), points(1));
  EXPECT_NE(points(1), points(2));
}

/// The first player wins 55.6% of uniformly random games and draws 0.26%.
TEST(Playouts, AreUniformlyRandom) {
  const StandardConnect4 game;
  Random random(1);
  Tally vector;
  Tally plain;
  while (vector.playouts < 400'000) {
    vector += game.playouts(game.start(), 1 + random.below(16), random);
  }
  while (plain.playouts < 100'000) plain += Tally::of(random_game(game, game.start(), random));
  EXPECT_NEAR(0.5 * vector.half_points / vector.playouts, 0.5573, 0.003);
  EXPECT_NEAR(0.5 * plain.half_points / plain.playouts, 0.5573, 0.006);
}

TEST(Playouts, RandomGamesHaveTheirKnownLength) {
  constexpr int games = 100'000;
  const StandardConnect4 game;
  Random random(1);
  double plies = 0;
  for (int round = 0; round < games; ++round) {
    auto position = game.start();
    for (auto moves = game.moves(position); !moves.empty(); moves = game.moves(position)) {
      position = game.after(position, moves[random.below(moves.size())]);
    }
    plies += position.ply();
  }
  EXPECT_NEAR(plies / games, 21.31, 0.08);
}

}  // namespace
}  // namespace plywood::test
