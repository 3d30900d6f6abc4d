// A traced search, with its moves named.
#pragma once

#include <string>

#include "core/search/trace.hpp"
#include "library/engine/built_in_game.hpp"

namespace plywood {

/// `sign` turns the traced node's view into that of the side at the root.
template <Game G, class Name>
SearchTree name_tree(const G& game, const PositionOf<G>& position,
                     const TracedNode<MoveOf<G>>& traced, Side root_side, int sign, Name name) {
  SearchTree tree{.maximises = game.side_to_move(position) == root_side};
  if (!traced.score) return tree;
  tree.score = sign * *traced.score;
  if (traced.window) tree.window = sign > 0 ? *traced.window : -*traced.window;
  for (const auto& child : traced.children) {
    tree.children.push_back(name_tree(game, game.after(position, child.move), child, root_side,
                                      tree.maximises ? 1 : -1, name));
    tree.children.back().move = name(position, child.move);
  }
  return tree;
}

template <class Evaluator, Game G, class Name>
SearchTree search_tree(const G& game, const Root<G>& root, const TreeRequest& request,
                       Budget& budget, Name name) {
  const auto traced = trace_search<G, Evaluator>(game, root, request, budget);
  return name_tree(game, root.position, traced, game.side_to_move(root.position), 1, name);
}

}  // namespace plywood
