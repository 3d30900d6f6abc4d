// The tree that a textbook search visits, for showing how minimax, alpha-beta and MCTS work.
#pragma once

#include "core/limits.hpp"
#include "position.hpp"

namespace plywood {

/// Scores and windows are from the view of the side at the root.
struct SearchNode {
  std::string move{};  ///< as players write it; empty at the root
  bool maximises = true;
  std::optional<Score> score{};  ///< none if it was pruned, or in MCTS unless it is proven
  std::optional<Window> window{};
  std::vector<SearchNode> children{};
  std::uint64_t visits = 0;  ///< MCTS
  double win_rate = 0.5;     ///< MCTS: the mean result of those visits, with a half for a draw
};

struct SearchTree {
  SearchNode root{};
  std::uint64_t nodes = 0;  ///< that were visited below the root
  bool finished = true;     ///< false if a limit or a stop came first
};

struct TraceRequest {
  Depth depth = 1;
  bool prunes = true;        ///< alpha-beta, and not minimax
  bool only_counts = false;  ///< keeps no nodes, for a tree that is too large to hold
  std::uint64_t most_nodes = 10'000;
  const AbortFlag* stop = nullptr;
  bool ordering = false;  ///< alpha-beta tries the likeliest moves first
};

struct MctsTraceRequest {
  std::uint64_t playouts = 100;  ///< each is one visit
  Leaves leaves = Leaves::playout;
  std::uint64_t seed = 1;
  float exploration = 1;
  Depth depth = max_depth;  ///< nodes below it are searched, but left out of the result
  std::uint64_t most_nodes = 10'000;
  const AbortFlag* stop = nullptr;
};

/// Throws UsageError if the position has no moves.
PLYWOOD_PUBLIC SearchTree trace(const Position& position, const TraceRequest& request);

/// The nodes that Monte Carlo search has visited on one thread, with each one's children best
/// first. Throws UsageError if the position has no moves.
PLYWOOD_PUBLIC SearchTree trace_mcts(const Position& position, const MctsTraceRequest& request);

/// Searches a tree of leaf values such as `[[2,3],[5,9]]` to its leaves, whatever the request's
/// depth. Throws InputError.
PLYWOOD_PUBLIC SearchTree trace_leaves(std::string_view text, const TraceRequest& request = {});

}  // namespace plywood
