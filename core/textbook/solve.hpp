// Solves by a textbook's alpha-beta to the end of the game. core/solve/exhaustive.hpp is the same
// without the window.
#pragma once

#include "core/result.hpp"
#include "core/solve/proof_rules.hpp"
#include "core/task.hpp"

namespace plywood {

template <Solvable G>
Verdict<MoveOf<G>> best_within(const G& game, const PositionOf<G>& position, Window window,
                               Task& task) {
  if (game.outcome(position)) return {game.final_score(position)};
  Verdict<MoveOf<G>> best;
  for (const auto move : game.moves(position)) {
    if (window.empty() || !task.take_node()) break;
    const auto child = game.after(position, move);
    const Score reply = best_within(game, child, across(game, position, child, window), task).score;
    if (task.aborted()) break;
    const Score score = across(game, position, child, reply);
    if (score > best.score) best = {score, move};
    window.alpha = std::max(window.alpha, score);
  }
  return best;
}

/// If the budget ends first, the moves that were finished give a lower bound.
template <Solvable G>
Proof<MoveOf<G>> textbook_solve(const G& game, const PositionOf<G>& root, Budget& budget) {
  Task task(budget, budget.flag());
  const auto best = best_within(game, root, {}, task);
  const Bounds range = game.score_range(root);
  if (best.score < range.lower) return {range, surest_move(game, root)};
  return {{best.score, task.aborted() ? range.upper : best.score}, best.move};
}

}  // namespace plywood
