// What core/game.hpp demands of every game, checked along random games.
#include <map>
#include <set>

#include "core/perft.hpp"
#include "core/search/history.hpp"
#include "core/solve/exhaustive.hpp"
#include "tests/support/subjects.hpp"

namespace plywood::test {
namespace {

template <class Subject>
struct Contract : testing::Test {
  Subject subject;

  template <class Check>
  void along_random_games(Check check) {
    const auto& game = subject.game;
    Random random(1);
    for (int played = 0; played < 30 && !HasFailure(); ++played) {
      auto position = game.start();
      for (int ply = 0; ply < 300; ++ply) {
        const auto moves = game.moves(position);
        check(game, position, moves);
        if (moves.empty()) break;
        position = game.after(position, moves[random.below(moves.size())]);
      }
    }
  }
};
TYPED_TEST_SUITE(Contract, AllSubjects);

TYPED_TEST(Contract, HasMovesExactlyUntilItIsOver) {
  this->along_random_games([](const auto& game, const auto& at, const auto& moves) {
    EXPECT_EQ(moves.empty(), game.outcome(at).has_value());
    EXPECT_EQ(count_moves(game, at), moves.size());
  });
}

TYPED_TEST(Contract, MovesAreDistinctAndFitInATable) {
  this->along_random_games([](const auto& game, const auto& at, const auto& moves) {
    using G = GameOf<TypeParam>;
    std::set<std::uint16_t> codes;
    for (const auto move : moves) {
      const MoveCode code = MoveCode::of(move);
      EXPECT_TRUE(code && code.as<MoveOf<G>>() == move && codes.insert(code.bits()).second);
      EXPECT_LT(static_cast<std::size_t>(move_slot(game, at, move)), move_slots<G>());
      if constexpr (HasMovePriority<G>) {
        EXPECT_LT(static_cast<unsigned>(game.move_priority(at, move)), 64U);
      }
    }
  });
}

TYPED_TEST(Contract, EqualHashesMeanEqualMoves) {
  std::map<std::uint64_t, std::pair<Side, std::size_t>> seen;
  this->along_random_games([&](const auto& game, const auto& at, const auto& moves) {
    const std::pair traits(game.side_to_move(at), moves.size());
    EXPECT_EQ(seen.try_emplace(game.hash(at), traits).first->second, traits);
    for (const auto move : moves) EXPECT_NE(game.hash(game.after(at, move)), game.hash(at));
  });
}

TYPED_TEST(Contract, EvaluationsAreNeverTakenForWins) {
  typename TypeParam::Evaluator evaluate(this->subject.game);
  this->along_random_games([&](const auto& /*game*/, const auto& at, const auto& moves) {
    EXPECT_TRUE(moves.empty() || !is_decisive(evaluate(at)));
  });
}

TYPED_TEST(Contract, OptionalHooksAgreeWithTheRules) {
  using G = GameOf<TypeParam>;
  this->along_random_games([](const auto& game, const auto& at, const auto& moves) {
    if constexpr (Tactical<G>) {
      const auto noisy = game.noisy_moves(at);
      const auto quiet = game.quiet_moves(at);
      EXPECT_EQ(noisy.size() + quiet.size(), moves.size());
      for (const auto move : moves) {
        EXPECT_TRUE((game.is_noisy(at, move) ? noisy : quiet).contains(move));
      }
    }
    if constexpr (Finite<G>) {
      for (const auto move : moves) {
        EXPECT_LT(game.plies_left(game.after(at, move)), game.plies_left(at));
      }
    }
    if constexpr (Solvable<G>) {
      EXPECT_TRUE(game.key(at) >> (game.key_bits() - 1) <= 1);
      if (moves.empty()) {
        EXPECT_EQ(outcome_of(game.final_score(at)), game.outcome(at));
      }
    }
  });
}

}  // namespace
}  // namespace plywood::test
