// Every solver, at every thread count, against plain minimax to the end of the game.
#include "core/solve/exhaustive.hpp"
#include "parallel/lazy_smp.hpp"
#include "parallel/ybw.hpp"
#include "tests/support/subjects.hpp"

namespace plywood::test {
namespace {

template <class Subject>
struct Solvers : testing::Test, Subject {
  using G = GameOf<Subject>;
  using Proofs = typename Subject::Proofs;

  Score truth(const PositionOf<G>& position) {
    if (Subject::game.outcome(position)) return Subject::game.final_score(position);
    Budget unlimited;
    return solve_exhaustively(Subject::game, position, unlimited).bounds.lower;
  }

  /// The table is the smallest possible, and keeps what aborted and earlier solves left in it.
  template <class Solve>
  void expect_minimax(Solve solve) {
    const Proofs rules(Subject::game);
    Random random(conditions().seed);
    for (const int threads : conditions().thread_counts) {
      Team team(threads);
      ProofTable<typename Proofs::Key> table(rules.key_bits(), 0);
      ProofContext<Proofs> context(rules, table, threads);
      for (int round = 0; round < 40 && !HasFailure(); ++round) {
        const auto position = random_ending(Subject::game, random, Subject::solvable_plies);
        const Score score = truth(position);
        Budget brief({.nodes = 1 + random.below(8)});
        const Bounds partial = solve(team, context, position, brief).bounds;
        EXPECT_TRUE(partial.lower <= score && score <= partial.upper);

        Budget unlimited;
        const auto proof = solve(team, context, position, unlimited);
        EXPECT_EQ(proof.bounds, (Bounds{score, score}));
        const auto child = Subject::game.after(position, proof.best);
        EXPECT_EQ(across(Subject::game, position, child, truth(child)), score);
      }
    }
  }
};
TYPED_TEST_SUITE(Solvers, SolveSubjects);

TYPED_TEST(Solvers, SerialEqualsMinimax) {
  this->expect_minimax([](Team& /*team*/, auto&... rest) { return solve(rest...); });
}

TYPED_TEST(Solvers, LazySmpEqualsMinimax) {
  this->expect_minimax([](auto&... all) { return lazy_smp_solve(all...); });
}

TYPED_TEST(Solvers, YbwEqualsMinimax) {
  this->expect_minimax([](auto&... all) { return ybw_solve(all..., {}, SplitRule{0, 0, 8}); });
}

auto after_digits(const auto& game, std::string_view moves) {
  auto position = game.start();
  for (const char column : moves) position = game.after(position, connect4::Column(column - '1'));
  return position;
}

/// These proofs are large enough to split, and their table grows meanwhile. The scores are Pons's.
TEST(Solver, ScoresAreTheSameOnAnyNumberOfThreads) {
  const connect4::StandardConnect4 game;
  const connect4::Connect4Proofs rules(game);
  for (const int threads : {1, 2, 8, 64}) {
    Team team(threads);
    ProofTable<decltype(rules)::Key> table(rules.key_bits(), 8 * mebibyte, /*growing=*/true);
    ProofContext context(rules, table, threads, mebibyte / 16);
    for (const auto& [moves, score] : {std::pair<std::string_view, Score>{"274552224131661", 0},
                                       {"5455174361263362", -1},
                                       {"2531276566711153", 2},
                                       {"37313333717124171162542", 3}}) {
      const auto position = after_digits(game, moves);
      Budget unlimited;
      EXPECT_EQ(ybw_solve(team, context, position, unlimited, {}, SplitRule{0, 20, 200}).bounds,
                (Bounds{score, score}));
    }
  }
}

/// On a wide board a long solve keeps its small findings in the shared table. The scores are
/// Steininger's.
TEST(Solver, ScoresAreTheSameLateInALongSolve) {
  const connect4::Connect4<connect4::NarrowGeometry> game({9, 5});
  const connect4::Connect4Proofs rules(game);
  constexpr std::uint64_t spent = 1 << 30;
  ASSERT_FALSE(rules.outlay(spent).small_stay_local);
  for (const int threads : {1, 2, 8}) {
    Team team(threads);
    ProofTable<decltype(rules)::Key> table(rules.key_bits(), mebibyte / 16);
    ProofContext context(rules, table, threads, mebibyte / 16);
    for (const auto& [moves, score] : {std::pair<std::string_view, Score>{"88234368626626114", -2},
                                       {"398678196755918867667", 0},
                                       {"6777664327315454556769", 3},
                                       {"2748275387796338558", -3}}) {
      const auto solve_within = [&, at = after_digits(game, moves)](std::uint64_t nodes) {
        Budget budget({.nodes = spent + nodes});
        budget.add_nodes(spent);
        return ybw_solve(team, context, at, budget, {}, SplitRule{0, 20, 200}).bounds;
      };
      const Bounds partial = solve_within(300);
      EXPECT_TRUE(partial.lower <= score && score <= partial.upper);
      EXPECT_EQ(solve_within(spent), (Bounds{score, score}));
    }
  }
}

}  // namespace
}  // namespace plywood::test
