// How often a score ends in a win, a draw and a loss.
#pragma once

#include "games/chess/rules/position.hpp"
#include "games/properties.hpp"

namespace plywood::chess {

/// The share of wins is a logistic curve in the score, and that of losses its mirror image. The
/// curve changes as the pieces come off.
struct WdlModel {
  struct Curve {
    double midpoint;  ///< the score that wins half of its games
    double width;
  };

  double share_of_wins(Score score, int phase) const;

  Curve with_no_pieces;
  Curve with_all_pieces;
};

/// From `chess-tuner wdl`; docs/chess.md has the games that it was fitted to.
inline constexpr WdlModel fitted_wdl{{171, 68}, {67, 73}};

/// For the side whose view the score takes.
Wdl wdl_of(const Position& position, Score score);

}  // namespace plywood::chess
