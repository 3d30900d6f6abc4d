#include <gtest/gtest.h>

#include <plywood/plywood.hpp>

#include "games/tictactoe/definition.hpp"

namespace plywood {
namespace {

TEST(Library, EveryAlgorithmFindsTheWin) {
  const tictactoe::TicTacToe game;
  const auto read = [](std::string_view text) {
    return tictactoe::Definition().read(text, TextForm::line).position;
  };
  const auto position = read("X../..O/...");
  using enum Algorithm;
  for (const Algorithm algorithm : {minimax, alphabeta, lazy_smp, ybw, mcts, Algorithm::textbook}) {
    const Options options{algorithm, 2, {.depth = 7}};
    const auto choice = best_move(game, position, options);
    EXPECT_EQ(choice.proven, Outcome::win);
    EXPECT_LT(exact_score(game, game.after(position, choice.move)).bounds.upper, 0);
    if (algorithm == mcts) continue;
    EXPECT_EQ(exact_score(game, position, options).bounds, (Bounds{2, 2}));
  }
  EXPECT_THROW(best_move(game, read("XXX/OO./...")), std::invalid_argument);
}

}  // namespace
}  // namespace plywood
