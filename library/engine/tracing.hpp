// A traced search of any game, with its moves named.
#pragma once

#include "core/mcts/uct.hpp"
#include "core/textbook/trace.hpp"
#include "library/plywood/tree.hpp"
#include "parallel/guided_mcts.hpp"

namespace plywood {

/// `sign` turns the traced node's view into that of the side at the root.
template <Game G, class Name>
SearchNode name_tree(const G& game, const PositionOf<G>& position,
                     const TracedNode<MoveOf<G>>& traced, Side root_side, int sign, Name name) {
  SearchNode node{.maximises = game.side_to_move(position) == root_side};
  if (!traced.score) return node;
  node.score = sign * *traced.score;
  if (traced.window) node.window = sign > 0 ? *traced.window : -*traced.window;
  for (const auto& child : traced.children) {
    node.children.push_back(name_tree(game, game.after(position, child.move), child, root_side,
                                      node.maximises ? 1 : -1, name));
    node.children.back().move = name(position, child.move);
  }
  return node;
}

template <class Evaluator, Game G, class Name>
SearchTree trace_tree(const G& game, const Root<G>& root, const TraceRequest& request, Name name) {
  Budget budget({.nodes = request.most_nodes}, request.stop);
  const auto traced = trace_search<G, Evaluator>(
      game, root, {request.depth, request.prunes, request.ordering, !request.only_counts}, budget);
  return {name_tree(game, root.position, traced, game.side_to_move(root.position), 1, name),
          budget.nodes(), !budget.flag().raised()};
}

/// Takes a Monte Carlo tree whose values are each for the side that made the node's move. Turns
/// them to the view of the side at the root, orders the moves, and sums up the root.
void finish_mcts_tree(SearchNode& root);

/// Adds the visited children of `from` to `to`, down to `depth`.
template <Game G, class Node, class Name>
void name_visited(const G& game, const PositionOf<G>& position, const Tree<Node>& tree,
                  const Node& from, SearchNode& to, Depth depth, const Name& name,
                  std::uint64_t& nodes) {
  if (depth == 0) return;
  for (const Node& child : tree.children(from)) {
    const std::uint64_t visits = child.visits;
    if (visits == 0) continue;
    ++nodes;
    const PositionOf<G> next = game.after(position, child.move);
    SearchNode& named = to.children.emplace_back();
    named.move = name(position, child.move);
    named.maximises = to.maximises == (game.side_to_move(next) == game.side_to_move(position));
    named.visits = visits;
    named.win_rate = child.points() / static_cast<double>(visits);
    if (child.is_proven()) named.score = child.proof.get();
    name_visited(game, next, tree, child, named, depth - 1, name, nodes);
  }
}

template <class Guide, Game G, class Name>
SearchTree trace_mcts_tree(const G& game, const Root<G>& root, const MctsTraceRequest& request,
                           Name name) {
  constexpr std::size_t bytes = 32 * mebibyte;
  Budget budget({.playouts = request.playouts}, request.stop);
  const MctsOptions options{request.seed, request.exploration, /*playouts_per_leaf=*/1};
  SearchTree traced;
  const auto name_all = [&](const auto& tree, MctsResult<MoveOf<G>> result) {
    name_visited(game, root.position, tree, tree.root(), traced.root, request.depth, name,
                 traced.nodes);
    rank_by_visits(result.moves);
    traced.root.score = proven_score(result);
  };
  if (request.leaves == Leaves::playout) {
    typename Uct<G>::Memory tree(game, bytes);
    SearchTable proofs(mebibyte);
    Uct<G> uct(game, tree, proofs, budget, options.for_part(0));
    name_all(tree, uct.search(root, request.playouts, TreeReporter<MoveOf<G>>(nullptr)));
  } else {
    Team alone(1);
    GuidedMcts<G, Guide> guided(game, alone, bytes);
    name_all(guided.tree(0), guided.search(root, budget, options));
  }
  finish_mcts_tree(traced.root);
  traced.finished =
      traced.nodes <= request.most_nodes && (request.stop == nullptr || !request.stop->raised());
  return traced;
}

}  // namespace plywood
