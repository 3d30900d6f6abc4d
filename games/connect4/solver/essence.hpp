// What still matters in a position. Many positions differ only in stones that can no longer be part
// of a game's first four. They have the same score, so they get the same key in the solver's
// tables.
#pragma once

#include <array>

#include "games/connect4/solver/proof_state.hpp"

namespace plywood::connect4 {

/// Cells from which each side may still make a four that is not a threat yet.
template <class Set>
struct Essence {
  Set reach;  ///< the cells that a game without blunders can fill
  Set mine;
  Set theirs;

  /// A game ends at a cell that wins for both, and at the upper of two that win for one side. A
  /// window through one of a side's winning cells adds nothing to that cell.
  Essence(const auto& geometry, const ProofState<Set>& state) {
    const Set my_stacks = state.my_wins & above(geometry, state.my_wins);
    const Set their_stacks = state.their_wins & above(geometry, state.their_wins);
    reach = up_to_lowest(geometry, (state.my_wins & state.their_wins) | my_stacks | their_stacks);
    mine = reach & ~(state.stones.theirs() | state.my_wins | their_stacks);
    theirs = reach & ~(state.stones.mine | state.their_wins | my_stacks);
  }
};

/// A word for each side, with its winning cells and the stones that are of no use to the other. So
/// a dead stone is in both. No playable cell wins in a position that is searched, so the lowest
/// cell that is in neither word marks each column's height.
template <class Set>
struct EssentialKey {
  std::array<Set, 2> words;
  Set useful;  ///< the cells, empty or not, that win or are in a window of either side

  [[gnu::always_inline]] EssentialKey(const auto& geometry, const ProofState<Set>& state) {
    const auto in_windows = [&](Set usable) {
      return in_any_direction(
          geometry, [&](const auto& line) { return cells_of(fours_along(usable, line), line); });
    };
    const Essence<Set> essence(geometry, state);
    const Set in_mine = in_windows(essence.mine);
    const Set in_theirs = in_windows(essence.theirs);
    words = {(state.stones.filled & ~in_theirs) | (state.my_wins & essence.reach),
             (state.stones.filled & ~in_mine) | (state.their_wins & essence.reach)};
    useful = in_mine | in_theirs | state.my_wins | state.their_wins;
  }

  /// In a column with no useful cell left, a move only passes the turn. So it matters how many such
  /// moves there are, but not where. Fills those idle cells with dead stones, and returns them.
  [[gnu::always_inline]] Set fill_idle_cells(const auto& geometry, Set filled) {
    const Set idle = columns_without(geometry, useful & ~filled) & ~filled;
    for (Set& word : words) word |= idle;
    return idle;
  }
};

}  // namespace plywood::connect4
