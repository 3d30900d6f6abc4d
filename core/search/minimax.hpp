// Plain minimax: no pruning, table or quiescence. It is the definition that the tests hold every
// faster search to.
#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <vector>

#include "core/game.hpp"
#include "core/result.hpp"
#include "core/search/path.hpp"
#include "core/task.hpp"

namespace plywood {

/// An observer hears of each move as it is made, and then of its score. Alpha-beta also tells it
/// the move's window, and the moves that a cutoff skips.
struct NoObserver {
  void enter(auto /*move*/, Window /*window*/ = {}) const {}
  void leave(Score /*score*/) const {}
  void skip(auto /*moves*/) const {}
};

template <Game G, EvaluatorOf<G> Evaluator, class Observer = NoObserver>
class Minimax {
  using Position = PositionOf<G>;
  using Move = MoveOf<G>;

 public:
  Minimax(const G& game, Budget& budget, Observer observer = {})
      : game_(game), evaluate_(game), task_(budget, budget.flag()), observer_(observer) {}

  /// Scores every move, best first. If the budget ends early the depth is 0, and all but the proven
  /// wins and losses have the root's evaluation.
  SearchResult<Move> search(const Root<G>& root, Depth depth) {
    const RootPath path(game_, root);
    const auto all = game_.moves(root.position);
    const auto moves =
        root.only_moves.empty() ? std::vector(all.begin(), all.end()) : root.only_moves;
    SearchResult<Move> result{{}, depth};
    for (const Move move : moves) result.lines.push_back(variation(root, path.root(), move, depth));
    std::stable_sort(result.lines.begin(), result.lines.end(),
                     [](const auto& a, const auto& b) { return a.score > b.score; });
    if (task_.aborted()) {
      result.depth = 0;
      for (auto& line : result.lines) {
        if (!is_decisive(line.score)) line.score = evaluate_(root.position);
      }
    }
    task_.settle();
    return result;
  }

 private:
  /// A move that the budget did not reach ranks just above those that are lost.
  Variation<Move> variation(const Root<G>& root, const Frame& frame, Move move, Depth depth) {
    Line<Move> line;
    const Score score = score_move(root.position, frame, move, depth, line);
    if (task_.aborted()) return {-max_evaluation, {move}};
    return {score, {line.begin(), line.end()}};
  }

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

/// Hears of each depth that is finished.
template <class Move>
using DepthListener = std::function<void(const SearchResult<Move>&)>;

/// Searches to the depth of the limits, or else ever deeper for as long as they allow.
template <Game G>
SearchResult<MoveOf<G>> as_deep_as_allowed(
    const G& game, const PositionOf<G>& root, const Limits& limits,
    const std::function<SearchResult<MoveOf<G>>(Depth)>& search_to,
    const DepthListener<MoveOf<G>>& on_depth) {
  Depth last = limits.depth ? 0 : max_depth;
  if constexpr (Finite<G>) last = std::min(last, game.plies_left(root));
  auto result = search_to(std::clamp(limits.depth.value_or(1), 1, max_depth));
  while (result.depth > 0) {
    if (on_depth) on_depth(result);
    if (result.depth >= last || is_decisive(result.score())) break;
    auto deeper = search_to(result.depth + 1);
    if (deeper.depth == 0) break;
    result = std::move(deeper);
  }
  return result;
}

/// The best `lines` moves at the budget's depth, or else at the deepest that it lets finish.
template <Game G, EvaluatorOf<G> E>
SearchResult<MoveOf<G>> minimax_search(const G& game, const Root<G>& root, Budget& budget,
                                       std::size_t lines,
                                       const DepthListener<MoveOf<G>>& on_depth = {}) {
  const auto minimax = std::make_unique<Minimax<G, E>>(game, budget);  // an evaluator may be large
  const auto search_to = [&](Depth depth) {
    auto found = minimax->search(root, depth);
    found.lines.resize(std::min(found.lines.size(), lines));
    return found;
  };
  return as_deep_as_allowed<G>(game, root.position, budget.limits(), search_to, on_depth);
}

}  // namespace plywood
