// The compile-time choices that make a particular search of an alpha-beta node.
#pragma once

#include "core/game.hpp"
#include "core/search/margins.hpp"

namespace plywood {

struct Techniques {
  // These change how much is searched, but not the score.
  bool aspiration = true;
  bool history = true;              ///< killers and history order quiet moves
  bool follow_ups = false;          ///< so does continuation history
  bool stand_pat_shortcut = false;  ///< scores a leaf without making its move; same nodes

  // These see further than the nominal depth.
  bool quiescence = true;
  bool deeper_entries = true;  ///< trusts a table entry from a deeper search
  bool extensions = false;     ///< of singular moves
  bool corrections = false;    ///< of the evaluation, by what searches have found

  // These see less: forward pruning and reductions.
  bool null_move = false;
  bool reductions = false;
  bool futility = false;  ///< futility of every kind, razoring, and late-move and history pruning
  bool exchange_pruning = false;
  bool probcut = false;

  /// Does it need the selective node?
  constexpr bool selective() const {
    return extensions || null_move || reductions || futility || exchange_pruning || probcut;
  }
};

/// Every move is searched to the full depth.
inline constexpr Techniques full_width{.stand_pat_shortcut = true};

/// Sees exactly minimax's leaves, so it must return exactly minimax's score.
inline constexpr Techniques minimax_equivalent{.quiescence = false, .deeper_entries = false};

/// For Selective games. A wrong guess costs accuracy, and the saved time buys depth.
inline constexpr Techniques selective{.follow_ups = true,
                                      .extensions = true,
                                      .corrections = true,
                                      .null_move = true,
                                      .reductions = true,
                                      .futility = true,
                                      .exchange_pruning = true,
                                      .probcut = true};

/// In the units of a game's evaluation. A game may set `G::full_width_margins`.
struct FullWidthMargins {
  Score aspiration = 32;
  Score delta = 0;  ///< what a capture may gain in quiescence, beyond its material
};

template <Game G>
constexpr FullWidthMargins full_width_margins_of() {
  if constexpr (requires { G::full_width_margins; }) {
    return G::full_width_margins;
  } else {
    return {};
  }
}

template <Game G, EvaluatorOf<G> E, Techniques chosen>
struct SearchPolicy {
  using GameType = G;
  using Evaluator = E;
  static constexpr Techniques uses = chosen;
  static constexpr bool keeps_evaluations = chosen.selective() && DearEvaluator<E, G>;
  /// A tuner's policy hides this with a variable.
  static constexpr Margins margins{};
};

}  // namespace plywood
