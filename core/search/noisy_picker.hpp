// A position's noisy moves in the game's own order, for a search that does not learn a better one.
#pragma once

#include "core/search/ranked_moves.hpp"

namespace plywood {

template <Game G>
class NoisyPicker {
 public:
  NoisyPicker(const G& game, const PositionOf<G>& position) {
    ranked_.assign(game.noisy_moves(position),
                   [&](MoveOf<G> move) { return game.noisy_priority(position, move); });
  }

  /// May leave out moves that gain no more than this. Returns the most that any of those gains.
  static Score drop_up_to(Score /*gain*/) { return -infinite_score; }

  MoveCode next() { return ranked_.empty() ? MoveCode() : MoveCode::of(ranked_.pop()); }

 private:
  RankedMoves<MoveOf<G>, G::max_moves> ranked_;
};

/// A game may have a quicker way than to list and rank them all.
template <Game G>
  requires std::constructible_from<typename G::NoisyQueue, PositionOf<G>>
class NoisyPicker<G> : public G::NoisyQueue {
 public:
  [[gnu::always_inline]] NoisyPicker(const G& /*game*/, const PositionOf<G>& position)
      : G::NoisyQueue(position) {}
};

}  // namespace plywood
