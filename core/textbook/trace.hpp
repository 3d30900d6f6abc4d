// Records the tree that minimax or the textbook's alpha-beta visits, as their observer.
#pragma once

#include <optional>
#include <vector>

#include "core/textbook/alpha_beta.hpp"

namespace plywood {

/// What is asked of a traced search.
struct TreeRequest {
  Depth depth;
  bool pruning;  ///< alpha-beta, and not minimax
  bool ordering;
  bool records;
};

/// Scores and windows are from the view of the side that made the move; at the root, of the mover.
template <class Move>
struct TracedNode {
  Move move{};
  std::optional<Score> score{};  ///< none if a cutoff skipped it
  std::optional<Window> window{};
  std::vector<TracedNode> children{};
};

template <class Move>
class Tracer {
 public:
  /// One that does not record lets the same search count the nodes of a tree too large to keep.
  explicit Tracer(bool records) : records_(records) {}

  void enter(Move move, std::optional<Window> window = {}) {
    if (!records_) return;
    path_.push_back(&path_.back()->children.emplace_back(TracedNode<Move>{move, {}, window}));
  }
  void leave(Score score) {
    if (!records_) return;
    path_.back()->score = score;
    path_.pop_back();
  }
  void skip(std::span<const Move> moves) {
    if (!records_) return;
    for (const Move move : moves) path_.back()->children.push_back({move});
  }

  TracedNode<Move> root;

 private:
  bool records_;
  std::vector<TracedNode<Move>*> path_{&root};
};

/// The tree is whole only if the budget was not used up.
template <Game G, EvaluatorOf<G> Evaluator>
TracedNode<MoveOf<G>> trace_search(const G& game, const Root<G>& root, const TreeRequest& request,
                                   Budget& budget) {
  using Observer = Tracer<MoveOf<G>>&;
  Tracer<MoveOf<G>> tracer(request.records);
  if (request.pruning) {
    TextbookAlphaBeta<G, Evaluator, Observer> searcher(game, budget, request.ordering, nullptr,
                                                       tracer);
    tracer.root.window = Window{};
    tracer.root.score = searcher.search(root, request.depth, 1).score();
  } else {
    Minimax<G, Evaluator, Observer> searcher(game, budget, tracer);
    tracer.root.score = searcher.search(root, request.depth).score();
  }
  return std::move(tracer.root);
}

}  // namespace plywood
