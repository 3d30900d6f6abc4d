// What the searches return.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/score.hpp"

namespace plywood {

template <class Move>
struct Variation {
  Score score = 0;
  std::vector<Move> moves;  ///< never empty
};

/// From minimax or alpha-beta, however early it was stopped. A score is that of the search to
/// `depth`, or a win found since. A decisive score is a proof about the line's move, and in the
/// first line about the position: the game ends no later, and the line runs exactly to that end.
template <class Move>
struct SearchResult {
  std::vector<Variation<Move>> lines;  ///< best first
  Depth depth = 0;                     ///< the deepest finished iteration
  /// From a selective search: the share of its nodes that went to whichever move was best so far.
  std::optional<double> focus{};

  Move best() const { return lines.front().moves.front(); }
  Score score() const { return lines.front().score; }
};

/// From the solver. The bounds are exact unless the budget ran out or only the outcome was wanted.
template <class Move>
struct Proof {
  Bounds bounds;
  Move best;  ///< scores at least `bounds.lower`
};

/// What Monte Carlo search knows of one root move, for the side making it.
template <class Move>
struct MoveStatistics {
  Move move;
  std::uint64_t visits = 0;
  double points = 0;              ///< 1 for a win, a half for a draw
  std::optional<Score> proven{};  ///< on the heuristic scale; a win may not be the quickest
  std::vector<Move>
      line{};  ///< from `move` on: the most visited, or a proof's as far as it is kept

  double win_rate() const {
    if (proven) return 0.5 + 0.5 * static_cast<int>(outcome_of(*proven));
    return visits == 0 ? 0.5 : points / static_cast<double>(visits);
  }
};

template <class Move>
struct MctsResult {
  std::vector<MoveStatistics<Move>> moves;  ///< in no order
  std::uint64_t playouts = 0;               ///< random games, or in a guided search leaves
  std::uint64_t leaves = 0;                 ///< that were played out or valued
};

}  // namespace plywood
