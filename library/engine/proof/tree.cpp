#include "library/engine/proof/tree.hpp"

#include <algorithm>
#include <unordered_set>

namespace plywood::proof {
namespace {

void visit_splits(Node& node, std::unordered_set<const Node*>& seen,
                  const std::function<void(Node&)>& visit) {
  if (node.edges.empty() || !seen.insert(&node).second) return;
  for (const Edge& edge : node.edges) visit_splits(*edge.child, seen, visit);
  visit(node);
}

/// An upper bound rests on all the moves, but a lower bound on one.
void drop_idle_moves(Node& node) {
  if (node.by_moves.upper < node.by_solver.upper) return;
  const auto lower = [&](const Edge& edge) { return edge.child->seen_from(node).lower; };
  const Edge best = std::ranges::max(node.edges, {}, lower);
  node.edges = lower(best) > node.by_solver.lower ? std::vector{best} : std::vector<Edge>();
  node.has_all_moves = false;
  node.back_up();
}

/// A node's own count leaves out what was spent below it by way of other parents.
void make_leaf_if_small(Node& node, std::uint64_t least_nodes) {
  std::uint64_t below = 0;
  for (const Edge& edge : node.edges)
    below += edge.child->edges.empty() ? edge.child->nodes : least_nodes;
  if (std::max(node.nodes, below) >= least_nodes) return;
  node.nodes = std::max(node.nodes, below);
  node.by_solver = node.bounds();
  node.outlook.need = 1;
  node.edges = std::vector<Edge>();
  node.has_all_moves = false;
  node.back_up();
}

}  // namespace

void Node::back_up() {
  by_moves = {unbounded.lower, has_all_moves ? unbounded.lower : unbounded.upper};
  for (const Edge& edge : edges) {
    const Bounds move = edge.child->seen_from(*this);
    by_moves = {std::max(by_moves.lower, move.lower), std::max(by_moves.upper, move.upper)};
  }
}

void visit_splits_below(Node& top, const std::function<void(Node&)>& visit) {
  std::unordered_set<const Node*> seen;
  visit_splits(top, seen, visit);
}

NodePointer Tree::node_of(const Position& position) {
  std::weak_ptr<Node>& entry = index_[Internals::of(position).identity()];
  if (NodePointer known = entry.lock()) return known;
  auto node = std::make_shared<Node>(position.text(), position.side_to_move());
  if (!position.has_moves()) node->by_solver = Internals::of(position).score_range();
  entry = node;
  return node;
}

void Tree::split(Node& node) {
  if (node.has_all_moves) return;
  const Position position = position_of(node);
  std::vector<Edge> edges;
  for (std::string& move : position.legal_moves()) {
    NodePointer child = node_of(position.after(move));
    edges.push_back({std::move(move), std::move(child)});
  }
  node.edges = std::move(edges);
  node.has_all_moves = true;
  node.back_up();
}

void Tree::prune(LeastNodes least, const std::function<Standing(const NodePointer&)>& standing_of) {
  std::unordered_set<NodePointer> seen;
  std::vector<NodePointer> splits;  // each after those below it
  visit_splits_below(*root_, [&](Node& node) {
    node.back_up();
    for (const Edge& edge : node.edges) {
      if (!edge.child->edges.empty() && seen.insert(edge.child).second)
        splits.push_back(edge.child);
    }
  });
  for (const NodePointer& node : splits) {
    const Standing standing = standing_of(node);
    if (standing == Standing::kept) continue;
    if (standing == Standing::settled) drop_idle_moves(*node);
    make_leaf_if_small(*node, standing == Standing::open ? least.if_open : least.if_settled);
  }
  seen.clear();
  splits.clear();
  std::erase_if(index_, [](const auto& entry) { return entry.second.expired(); });
}

}  // namespace plywood::proof
