// Which open child the solver tries first: a weighted sum of counts. bench/connect4_tuner.cpp fits
// the weights to the size of whole proofs. Finding each node's cheapest move is not the same goal,
// because it is a consistent order that lets siblings share their transpositions.
#pragma once

#include <algorithm>
#include <array>
#include <utility>

#include "games/connect4/ordering_weights.hpp"
#include "games/connect4/proof_state.hpp"
#include "games/connect4/windows.hpp"

namespace plywood::connect4 {

template <class Geometry>
class ProofOrdering {
  using Bits = typename Geometry::Bits;
  using State = ProofState<Bits>;
  using WindowSet = Windows<Geometry>;

 public:
  ProofOrdering(const Geometry& geometry, const OrderingWeights& weights)
      : geometry_(geometry), weights_(weights) {
    for (std::size_t cell = 0; cell < through_.size(); ++cell) {
      through_[cell] =
          WindowSet(geometry, [&](int step) { return at_least_one(Bits{1} << cell, step); });
    }
  }

  template <class Children>
  void rank(const State& parent, Score beta, Children& children) const {
    const int plies_left = geometry_.size.cells() - parent.stones.ply();
    const bool moves_last = plies_left % 2 == 1;
    const bool early = plies_left >= early_plies_left;
    const RoleWeights& weights = weights_[4 * int{early} + 2 * int{moves_last} + int{beta > 0}];
    const Bits own_rows = rows_of_mover(geometry_, plies_left);
    for (auto& child : children) {
      child.priority = weigh(weights.tactics, tactics(parent.stones, child, own_rows));
    }
    if (early) add_strategy(parent.stones, own_rows, weights, children);
  }

 private:
  /// Later nodes are too many, and their trees too small, to be worth a look at the windows.
  static constexpr int early_plies_left = 23;

  template <std::size_t size>
  static int weigh(const std::array<int, size>& weights, const std::array<int, size>& counts) {
    return [&]<std::size_t... i>(std::index_sequence<i...>) {
      return ((weights[i] * counts[i]) + ...);
    }(std::make_index_sequence<size>());
  }

  template <class Child>
  RoleWeights::Tactics tactics(const Stones<Bits>& parent, const Child& child,
                               Bits own_rows) const {
    const State& state = child.state;
    const Bits swap = (state.my_wins ^ state.their_wins) & -Bits{child.side_changed};
    // A threat directly above an enemy's will never be played.
    const Bits threats = (state.my_wins ^ swap) & ~((state.their_wins ^ swap) << 1);
    const Bits playable = playable_cells(geometry_, state.stones.filled);
    const int column = index_of(child.move);
    const Bits cell = cell_of(parent, child.move);
    return {count_bits(threats),
            count_bits(threats & own_rows),
            count_bits(threats & playable << 1),
            count_bits(threats & playable << 2),
            (state.stones.filled ^ parent.filled) != cell,  // the reply is forced
            !child.side_changed,
            std::min(column, geometry_.size.width - 1 - column),
            count_bits(playable),
            (cell & own_rows) != 0,
            (cell & parent.mine << 1) != 0};
  }

  /// What the stone does to either side's windows, and what the cell above it would do.
  template <class Children>
  void add_strategy(const Stones<Bits>& at, Bits own_rows, const RoleWeights& weights,
                    Children& children) const {
    const Bits later = ~(at.filled | playable_cells(geometry_, at.filled));
    const Prospects mine = prospects(at.mine, at.theirs(), later & ~own_rows);
    const Prospects theirs = prospects(at.theirs(), at.mine, later & own_rows);
    for (auto& child : children) {
      const int cell = lowest_index(cell_of(at, child.move));
      const auto here = [&](WindowSet set) { return (set & through_[cell]).count(); };
      const auto above = [&](WindowSet set) { return (set & through_[cell + 1]).count(); };
      child.priority += weigh(
          weights.strategy,
          {here(mine.open), here(mine.begun), here(mine.half_full), here(mine.claimable),
           here(theirs.open), here(theirs.begun), here(theirs.half_full), here(theirs.claimable),
           above(mine.begun), above(mine.half_full), above(mine.claimable), above(theirs.begun),
           above(theirs.half_full), cell % geometry_.stride});
    }
  }

  /// The windows that one side could still fill.
  struct Prospects {
    WindowSet open;
    WindowSet begun;
    WindowSet half_full;
    WindowSet claimable;  ///< even if the enemy gets all the cells of its own parity
  };

  Prospects prospects(Bits own, Bits enemy, Bits enemy_claims) const {
    const auto without = [&](Bits cells) {
      return WindowSet(geometry_, [&](int step) { return ~at_least_one(cells, step); });
    };
    const WindowSet open = without(enemy);
    return {open, open & WindowSet(geometry_, [&](int step) { return at_least_one(own, step); }),
            open & WindowSet(geometry_, [&](int step) { return at_least_two(own, step); }),
            without(enemy | enemy_claims)};
  }

  Bits cell_of(const Stones<Bits>& at, Column column) const {
    return playable_cells(geometry_, at.filled) & geometry_.columns[index_of(column)];
  }

  const Geometry& geometry_;
  const OrderingWeights& weights_;
  std::array<WindowSet, 8 * sizeof(Bits)> through_;  ///< the windows that hold each cell
};

}  // namespace plywood::connect4
