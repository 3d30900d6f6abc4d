// Which open child the solver tries first.
#pragma once

#include <algorithm>

#include "games/connect4/proof_state.hpp"

namespace plywood::connect4 {

/// By the threats that a move leaves its maker with, then the centre.
template <class Geometry>
class ProofOrdering {
  using Bits = typename Geometry::Bits;

 public:
  explicit ProofOrdering(const Connect4<Geometry>& game) : geometry_(game.geometry()) {}

  template <class Children>
  void rank(const ProofState<Bits>& parent, Score /*beta*/, Children& children) const {
    const bool moves_last = (geometry_.size.cells() - parent.stones.ply()) % 2 == 1;
    const Bits own_rows = moves_last ? geometry_.top_parity : ~geometry_.top_parity;
    for (auto& child : children) {
      const ProofState<Bits>& state = child.state;
      const Bits wins = child.side_changed ? state.their_wins : state.my_wins;
      const Bits enemy_wins = child.side_changed ? state.my_wins : state.their_wins;
      const Bits threats = wins & ~(enemy_wins << 1);
      const Bits playable = playable_cells(geometry_, state.stones.filled);
      const bool forcing = state.stones.ply() > parent.stones.ply() + 1;
      const int merit = 4 * count_bits(threats) + 4 * count_bits(threats & own_rows) +
                        8 * count_bits(threats & playable << 1) +
                        3 * count_bits(threats & playable << 2) + 8 * int{forcing};
      const int column = index_of(child.move);
      child.priority = 8 * merit + std::min(column, geometry_.size.width - 1 - column);
    }
  }

 private:
  const Geometry& geometry_;
};

}  // namespace plywood::connect4
