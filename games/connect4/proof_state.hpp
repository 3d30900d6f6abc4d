#pragma once

#include "games/connect4/connect4.hpp"

namespace plywood::connect4 {

/// A position with both sides' winning cells, which are computed once and passed down.
template <class Bits>
struct ProofState {
  Stones<Bits> stones;
  Bits my_wins;
  Bits their_wins;

  template <class Geometry>
  static constexpr ProofState of(const Geometry& geometry, const Stones<Bits>& at) {
    return {at, winning_cells(geometry, at.mine, at.filled),
            winning_cells(geometry, at.theirs(), at.filled)};
  }

  /// `wins` are the mover's winning cells with the new stone.
  constexpr ProofState after(Bits cell, Bits wins) const {
    return {stones.after(cell), their_wins & ~cell, wins};
  }
};

}  // namespace plywood::connect4
