#include "library/engine/tracing.hpp"

#include <fmt/format.h>

#include "games/textbook/textbook.hpp"
#include "library/engine/any_game.hpp"

namespace plywood {

namespace {

void check_trace(const Position& position, Depth depth) {
  if (depth < 1 || depth > max_depth) {
    throw UsageError(fmt::format("`depth` is from 1 to {} plies", max_depth));
  }
  if (!position.has_moves()) throw UsageError("the game is over, so there is no tree");
}

/// The order is the one in which the search would choose: wins, then by visits, and losses last.
void turn_and_order_children(SearchNode& node) {
  std::ranges::stable_sort(node.children, std::greater(), [](const SearchNode& child) {
    return std::pair(child.score.value_or(draw_score), child.visits);
  });
  for (SearchNode& child : node.children) {
    turn_and_order_children(child);
    if (node.maximises) continue;
    child.win_rate = 1 - child.win_rate;
    if (child.score) child.score = -*child.score;
  }
}

}  // namespace

void finish_mcts_tree(SearchNode& root) {
  turn_and_order_children(root);
  double points = 0;
  for (const SearchNode& child : root.children) {
    root.visits += child.visits;
    points += child.win_rate * static_cast<double>(child.visits);
  }
  if (root.visits > 0) root.win_rate = points / static_cast<double>(root.visits);
}

SearchTree trace(const Position& position, const TraceRequest& request) {
  check_trace(position, request.depth);
  return Internals::of(position).trace(request);
}

SearchTree trace_mcts(const Position& position, const MctsTraceRequest& request) {
  constexpr std::uint64_t most_playouts = 1'000'000;
  check_trace(position, request.depth);
  if (request.playouts < 1 || request.playouts > most_playouts)
    throw UsageError("a tree takes from 1 to 1M `playouts`");
  return Internals::of(position).trace_mcts(request);
}

SearchTree trace_leaves(std::string_view text, const TraceRequest& request) {
  using textbook::Textbook;
  const Textbook game(text);
  if (game.height() == 0) throw InputError("a tree of leaf values starts with [");
  TraceRequest whole = request;
  whole.depth = game.height();
  return trace_tree<OwnEvaluator<Textbook>>(
      game, {Textbook::start()}, whole,
      [](Textbook::Position /*at*/, Textbook::Move move) { return std::to_string(move + 1); });
}

}  // namespace plywood
