// Plain minimax: no pruning, table or quiescence. It is the definition that the tests hold every
// faster search to.
#pragma once

#include <algorithm>
#include <vector>

#include "core/game.hpp"
#include "core/result.hpp"
#include "core/search/path.hpp"
#include "core/task.hpp"

namespace plywood {

/// An observer hears of each move as it is made, and then of its score.
struct NoObserver {
  void enter(auto /*move*/) const {}
  void leave(Score /*score*/) const {}
};

template <Game G, EvaluatorOf<G> Evaluator, class Observer = NoObserver>
class Minimax {
  using Position = PositionOf<G>;
  using Move = MoveOf<G>;

 public:
  Minimax(const G& game, Budget& budget, Observer observer = {})
      : game_(game), evaluate_(game), task_(budget, budget.flag()), observer_(observer) {}

  /// Scores every move, best first. If the budget ends early the depth is 0, and the lines are
  /// those finished, or else the first move with the root's evaluation.
  SearchResult<Move> search(const Root<G>& root, Depth depth) {
    const RootPath path(game_, root);
    const auto all = game_.moves(root.position);
    const auto moves =
        root.only_moves.empty() ? std::vector(all.begin(), all.end()) : root.only_moves;
    SearchResult<Move> result;
    for (const Move move : moves) {
      Line<Move> line;
      const Score score = score_move(root.position, path.root(), move, depth, line);
      if (task_.aborted()) break;
      result.lines.push_back({score, {line.begin(), line.end()}});
    }
    std::stable_sort(result.lines.begin(), result.lines.end(),
                     [](const auto& a, const auto& b) { return a.score > b.score; });
    if (result.lines.empty()) result.lines.push_back({evaluate_(root.position), {moves.front()}});
    result.depth = task_.aborted() ? 0 : depth;
    task_.settle();
    return result;
  }

 private:
  Score score_position(const Position& position, const Frame& frame, Depth depth,
                       Line<Move>& line) {
    if (is_drawn(game_, position, frame)) return draw_score;
    if (const auto outcome = game_.outcome(position)) {
      return score_at_end(game_, position, *outcome, frame.ply);
    }
    if (depth == 0) return evaluate_(position);

    Score best = no_score;
    for (const Move move : game_.moves(position)) {
      Line<Move> candidate;
      const Score score = score_move(position, frame, move, depth, candidate);
      if (task_.aborted()) break;
      if (score > best) {
        best = score;
        line = candidate;
      }
    }
    return best;
  }

  Score score_move(const Position& position, const Frame& frame, Move move, Depth depth,
                   Line<Move>& line) {
    if (!task_.take_node()) return draw_score;
    const Position child = game_.after(position, move);
    Line<Move> rest;
    observer_.enter(move);
    const Score score =
        across(game_, position, child,
               score_position(child, frame.child(game_.hash(child)), depth - 1, rest));
    observer_.leave(score);
    line.set(move, rest);
    return score;
  }

  const G& game_;
  Evaluator evaluate_;
  Task task_;
  Observer observer_;
};

}  // namespace plywood
