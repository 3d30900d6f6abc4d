// The fast evaluation: material and piece-square tables, which making a move keeps up to date.
#pragma once

#include "core/search/frontier.hpp"
#include "games/chess/chess.hpp"

namespace plywood::chess {

class FastEvaluator {
 public:
  explicit FastEvaluator(const Chess& /*game*/) {}

  static constexpr Tapered tempo = fast_weights[FastTerm("tempo")[0]];

  static Score score(const Position& at) {
    return ((at.side() == white ? at.placement() : -at.placement()) + tempo).at_phase(at.phase());
  }
  Score operator()(const Position& at) const { return score(at); }

  static Moves hopeful_moves(const Position& at, const Frame& frame, Score alpha, Hopeless& others);
};

static_assert(EvaluatorOf<FastEvaluator, Chess> && Previews<FastEvaluator, Chess>);

}  // namespace plywood::chess
