#include "library/engine/proof/question.hpp"

#include <algorithm>
#include <ranges>

#include "core/rough_math.hpp"

namespace plywood::proof {
namespace {

Prospect prospect_of(const Node& node, const Edge& edge) {
  return edge.child->outlook.prospect.turned_if(edge.child->side != node.side);
}

/// The move with the least is tried first. The one in hand gets a start, since the table is warm
/// for it.
float burden(const Node& node, const Edge& edge) {
  const float start = edge.child.get() == node.last_visited ? 2 : 0;
  return prospect_of(node, edge).burden() + edge.surcharge - start;
}

/// It is never 0, since a later move may be all that is left to do.
double chance_of_failure(const Node& node, const Edge& edge) {
  return std::max(1e-4, 1.0 - prospect_of(node, edge).chance);
}

/// It is 0 only if every leaf below is taken, however small the chances get.
double need_of(double earlier_moves_fail, const Node& child) {
  return child.outlook.need == 0 ? 0 : std::max(earlier_moves_fail * child.outlook.need, 1e-200);
}

}  // namespace

Question::Question(Tree& tree, Solver& solver, Allowance& allowance, NodePointer asked, Score beta,
                   unsigned number)
    : tree_(tree),
      solver_(solver),
      allowance_(allowance),
      asked_(std::move(asked)),
      beta_(beta),
      number_(number) {
  split(*asked_);
}

bool Question::is_settled(const Node& node) const {
  const Bounds bounds = &node == asked_.get() ? node.by_moves : node.bounds();
  return bounds.lower >= beta_of(node) || bounds.upper < beta_of(node);
}

Branch Question::take_leaf(std::uint64_t leaf_nodes) {
  if (leaves_until_refresh_-- == 0) refresh();
  if (Branch branch = descend(leaf_nodes); !branch.empty()) return branch;
  refresh();
  return descend(leaf_nodes);
}

Branch Question::descend(std::uint64_t leaf_nodes) {
  constexpr float room_for_error = 4;
  for (Branch branch{asked_}; !is_answered() && !allowance_.budget.flag().raised();) {
    Node& node = *branch.back();
    update(node);
    if (!is_settled(node) && node.outlook.need > 0) {
      if (node.has_all_moves) {
        branch.push_back(neediest_child(node));
        continue;
      }
      if (room_for_error * rough_exp2(node.outlook.prospect.size()) <=
          static_cast<float>(leaf_nodes)) {
        node.outlook.need = 0;
        for (const NodePointer& passed : branch) ++passed->workers;
        update(branch);
        return branch;
      }
      split(node);
    } else if (branch.size() == 1) {
      break;
    }
    // The node was split just now, or was settled or taken by way of another parent.
    update(branch);
    branch.resize(1);
  }
  return {};
}

void Question::give_back(const Branch& branch, Bounds found, std::uint64_t nodes, bool ran_long) {
  for (const NodePointer& node : branch) {
    node->nodes += nodes;
    --node->workers;
  }
  if (asked_ != tree_.root()) tree_.root()->nodes += nodes;
  Node& leaf = *branch.back();
  leaf.by_solver = leaf.by_solver & found;
  leaf.outlook.need = 1;
  if (ran_long && !is_settled(leaf)) split(leaf);
  update(branch);
}

/// A leaf's result is passed up its own branch alone. This tells all the other nodes above it.
void Question::refresh() {
  constexpr std::size_t updates_per_leaf = 20;
  std::unordered_set<const Node*> seen;
  refresh(*asked_, seen);
  leaves_until_refresh_ = seen.size() / updates_per_leaf;
}

void Question::refresh(Node& node, std::unordered_set<const Node*>& seen) const {
  if (!node.has_all_moves || is_settled(node) || !seen.insert(&node).second) return;
  for (const Edge& edge : node.edges) refresh(*edge.child, seen);
  update(node);
}

/// Older splits below it get no look ahead, or each run would spend its nodes on those again.
void Question::split(Node& node) {
  const std::uint64_t look_ahead =
      std::min<std::uint64_t>(20'000, allowance_.budget.limits().nodes.value_or(UINT64_MAX) / 16);
  tree_.split(node);
  const std::uint64_t made = allowance_.lend(node.edges.size());
  allowance_.settle(made, made);
  survey(node, look_ahead);
}

/// Gives the node's open children their first outlooks, and goes on below those that are split.
void Question::survey(Node& node, std::uint64_t look_ahead) {
  node.outlook.question = number_;
  // A file keeps the order of the moves, so a run goes on with the one that the last had in hand.
  if (const Node& first = *node.edges.front().child; first.nodes > 0) node.last_visited = &first;
  const std::vector<MoveForecast> forecasts = allowance_.spend(look_ahead, [&](Budget& budget) {
    return solver_.forecast(Internals::of(tree_.position_of(node)), beta_of(node), budget);
  });
  for (Edge& edge : node.edges) {
    const auto forecast = std::ranges::find(forecasts, edge.move, &MoveForecast::move);
    if (forecast == forecasts.end()) continue;
    for (Edge& alike : node.edges) {  // a mirror image has no forecast of its own
      if (alike.child == edge.child)
        alike.surcharge = forecast->burden - forecast->prospect.burden();
    }
    Node& child = *edge.child;
    if (child.outlook.question == number_ || is_settled(child)) continue;
    child.outlook = {forecast->prospect.turned_if(child.side != node.side), 1, number_};
    if (child.has_all_moves) survey(child);
  }
  for (const Edge& edge : node.edges) {
    Node& child = *edge.child;
    if (child.outlook.question == number_ || is_settled(child)) continue;
    child.outlook = {Prospect::proven(child.side != node.side), 1, number_};
    child.has_all_moves ? survey(child) : solve_if_trivial(child);
  }
  update(node);
}

/// The solver passes over a move that its rules or its table settle. But each move needs a claim of
/// its own here, and handing out a job for that would take longer than the answer.
void Question::solve_if_trivial(Node& node) {
  constexpr std::uint64_t trivial = 200;
  const Position position = tree_.position_of(node);
  node.by_solver = node.by_solver & allowance_.spend(trivial, [&](Budget& budget) {
    return solver_.ask(Internals::of(position), beta_of(node), budget, {}, nullptr);
  });
}

/// Orders a split node's moves, and works out its bounds and outlook from theirs.
void Question::update(Node& node) const {
  node.back_up();
  if (!node.has_all_moves || is_settled(node)) return;
  const auto is_open = [&](const Edge& edge) { return !is_settled(*edge.child); };
  const auto open_end = std::ranges::stable_partition(node.edges, is_open).begin();
  std::ranges::stable_sort(node.edges.begin(), open_end, {},
                           [&](const Edge& edge) { return burden(node, edge); });
  std::vector<Prospect> prospects;
  double all_fail = 1;
  double need = 0;
  for (const Edge& edge : std::ranges::subrange(node.edges.begin(), open_end)) {
    prospects.push_back(prospect_of(node, edge));
    need = std::max(need, need_of(all_fail, *edge.child));
    all_fail *= chance_of_failure(node, edge);
  }
  node.outlook = {prospect_of_position(prospects), need, number_};
}

void Question::update(const Branch& branch) const {
  for (std::size_t depth = branch.size(); depth > 0; --depth) update(*branch[depth - 1]);
}

/// A move is needed only if all before it fail. The node has just been updated.
///
/// Workers keep apart where they can. Leaves that are close have much in common, which two workers
/// would prove twice.
NodePointer Question::neediest_child(Node& node) const {
  constexpr double if_taken = 2.0 / 3;
  const Edge* neediest = node.edges.data();
  double most = 0;
  double all_fail = 1;
  for (const Edge& edge : node.edges) {
    if (is_settled(*edge.child)) break;
    const double need = need_of(all_fail, *edge.child) * (edge.child->workers > 0 ? if_taken : 1);
    if (need > most) {
      most = need;
      neediest = &edge;
    }
    all_fail *= chance_of_failure(node, edge);
  }
  if (neediest == node.edges.data()) node.last_visited = neediest->child.get();
  return neediest->child;
}

}  // namespace plywood::proof
