// What the solver's move order knows: counts of threats and of open windows, by the rows and the
// depths at which their empty cells lie. They mean the same on a board of any size. Each is counted
// for all the children in a vector at once.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "games/connect4/roles.hpp"
#include "games/connect4/solver/essence.hpp"

namespace plywood::connect4 {

inline constexpr std::size_t move_features = 25;
inline constexpr std::size_t position_features = 74;
inline constexpr std::size_t question_features = 4;

constexpr std::array<int, question_features> features_of_question(int plies_left, Score beta) {
  constexpr int far = 20;
  const int haste = haste_of(beta);
  return {haste, int{haste > 0}, haste > 0 ? std::max(0, far - plies_left + 2 * haste) : 0,
          std::max(0, plies_left - far)};
}

/// The few features that every node can afford. They are for the side that makes the move.
template <class Geometry>
class MoveFeatures {
  using Bits = typename Geometry::Bits;
  using Set = ProofLaneSet<Bits>;
  using Lanes = typename Set::Lanes;
  using Counts = typename Set::Counts;
  using Vector = typename ProofChildren<Geometry>::Vector;

 public:
  MoveFeatures(const Geometry& geometry, const ProofState<Bits>& parent, const Vector& moves)
      : geometry_(geometry),
        parent_(parent),
        moves_(moves),
        rows_(rows_of_mover(geometry, geometry.size.cells() - parent.stones.ply())) {}

  [[gnu::always_inline]] void for_each(auto visit) const {
    of_threats(visit);
    of_cell(visit);
    of_windows(visit);
  }

 private:
  /// After the move and the forced ones that follow it.
  [[gnu::always_inline]] void of_threats(auto& visit) const {
    const ProofState<Lanes>& child = moves_.state;
    const Lanes swap = (child.my_wins ^ child.their_wins) & moves_.same_side;
    const Lanes own = child.their_wins ^ swap;
    const Lanes enemy = child.my_wins ^ swap;
    const Lanes sound = own & ~above(geometry_, enemy);
    const Lanes playable = playable_cells(geometry_, child.stones.filled);
    const Lanes second = above(geometry_, playable);
    visit(Set::counts(sound));
    visit(Set::counts(sound & rows_ & up_to_lowest(geometry_, own | (enemy & ~rows_))));
    visit(Set::counts(sound & second));
    visit(Set::counts(sound & above(geometry_, second)));
    visit(Set::counts(own & above(geometry_, own)));
    visit(Set::counts(enemy & ~rows_));
    visit(Set::counts(enemy & rows_));
    visit(Set::counts(child.stones.filled ^ parent_.stones.filled ^ moves_.cell));
    visit(Set::counts(moves_.cell & moves_.same_side));
    visit(Set::counts(playable));
  }

  /// The last three are the same in sibling positions, which makes their orders alike.
  [[gnu::always_inline]] void of_cell(auto& visit) const {
    const Lanes cell = moves_.cell;
    const Bits theirs = parent_.stones.theirs();
    visit(Set::counts(cell & rows_));
    visit(Set::counts(cell & above(geometry_, parent_.stones.mine)));
    visit(Set::counts(cell & above(geometry_, theirs & above(geometry_, theirs))));
    visit(Set::counts(cell & geometry_.bottom));
    const Counts left = Set::counts((cell - 1) & geometry_.top);
    const Counts right = geometry_.size.width - 1 - left;
    visit(left);
    visit(left < right ? left : right);
    visit(Set::counts(up_to_lowest(geometry_, cell) ^ geometry_.board));
  }

  /// Those through the cell, and through the one that it opens.
  [[gnu::always_inline]] void of_windows(auto& visit) const {
    const Essence essence(geometry_, parent_);
    std::array<Counts, 8> sums{};
    for_each_sideways(geometry_, [&](const auto& line) __attribute__((always_inline)) {
      const Lanes here = at_least_one(moves_.cell, line);
      const Lanes over = at_least_one(above(geometry_, moves_.cell), line);
      const Bits mine = fours_along(essence.mine, line);
      const Bits theirs = fours_along(essence.theirs, line);
      const Bits their_pairs = theirs & at_least_two(parent_.stones.theirs(), line);
      sums[0] += Set::counts(here & mine);
      sums[1] += Set::counts(here & (mine & at_least_one(parent_.stones.mine, line)));
      sums[2] += Set::counts(here & theirs);
      sums[3] += Set::counts(here & their_pairs);
      sums[4] += Set::counts(over & their_pairs);
      sums[5] += Set::counts(over & (mine & at_least_two(parent_.stones.mine, line)));
      sums[6] += Set::counts(over & mine);
      sums[7] += Set::counts(over & theirs);
    });
    for (const Counts& sum : sums) visit(sum);
  }

  const Geometry& geometry_;
  const ProofState<Bits>& parent_;
  const Vector& moves_;
  Bits rows_;  ///< those that zugzwang gives to the side
};

/// The network's features: the side to move's, the other's, and the whole board's.
template <class Geometry>
class PositionFeatures {
  using Set = ProofLaneSet<typename Geometry::Bits>;
  using Lanes = typename Set::Lanes;
  using Counts = typename Set::Counts;

 public:
  /// `movers_rows` are those that zugzwang gives to the side to move.
  PositionFeatures(const Geometry& geometry, const ProofState<Lanes>& state, Lanes movers_rows)
      : essence_(geometry, state),
        empty_(essence_.reach & ~state.stones.filled),
        playable_(playable_cells(geometry, state.stones.filled)),
        second_(above(geometry, playable_)),
        low_(up_to_lowest(geometry, state.my_wins | state.their_wins)),
        movers_rows_(movers_rows),
        geometry_(geometry),
        state_(state) {}

  void write(std::array<Counts, position_features>& features) {
    next_ = features.data();
    const Player mover{state_.stones.mine, state_.my_wins & empty_, movers_rows_, essence_.mine};
    const Player other{state_.stones.theirs(), state_.their_wins & empty_, ~movers_rows_,
                       essence_.theirs};
    const Prospects mine = add_side(mover, other);
    const Prospects theirs = add_side(other, mover);

    const Lanes wins = mover.wins | other.wins;
    const Counts spare_moves = Set::counts(low_ & empty_ & ~wins & ~(wins >> 1));
    const Lanes contested = mine.near & theirs.near;
    count(empty_);
    count(state_.safe(geometry_));
    count(playable_);
    count(playable_ & movers_rows_);
    *next_++ = spare_moves;
    *next_++ = spare_moves & 1;
    count(empty_ & ~(mine.live | theirs.live | wins));
    count(contested & playable_);
    count(contested & movers_rows_);
    count(contested & ~movers_rows_);
  }

 private:
  struct Player {
    Lanes stones;
    Lanes wins;
    Lanes rows;
    Lanes usable;
  };

  /// Cells, by the side's open windows through them.
  struct Prospects {
    Lanes live{};   ///< any
    Lanes near{};   ///< one with two stones, so that a stone here makes a threat
    Lanes twice{};  ///< such windows in two directions
  };

  void count(Lanes cells) { *next_++ = Set::counts(cells); }

  Prospects add_side(const Player& own, const Player& enemy) {
    // An enemy's threat on its own rows ends the game before the cells above it are played.
    const Lanes in_time =
        up_to_lowest(geometry_, enemy.wins & enemy.rows) & ~above(geometry_, enemy.wins);
    add_threats(own, enemy, in_time);
    const auto [live, near, twice] = add_windows(own, in_time);
    count(near & playable_);
    count(near & second_);
    count(twice & playable_);
    count(twice & ~playable_);
    count(near & above(geometry_, near));
    count(near & (above(geometry_, own.wins) | (own.wins & ~geometry_.bottom) >> 1));
    count(live & empty_);
    count(fours_along(own.usable, geometry_.upward) & at_least_two(own.stones, geometry_.upward));
    count(near & own.rows & in_time);
    return {live, near, twice};
  }

  void add_threats(const Player& own, const Player& enemy, Lanes in_time) {
    const Lanes over_enemy = above(geometry_, enemy.wins);
    const Lanes sound = own.wins & ~over_enemy;
    count(sound & own.rows & low_);
    count(sound & ~own.rows & low_);
    count(sound & own.rows & ~low_);
    count(sound & ~own.rows & ~low_);
    count(own.wins & second_);
    count(own.wins & above(geometry_, second_));
    count(own.wins & above(geometry_, own.wins));
    count(own.wins & enemy.wins & own.rows);
    count(own.wins & over_enemy);
    count(own.wins & own.rows & in_time);
  }

  Prospects add_windows(const Player& own, Lanes in_time) {
    Prospects cells;
    std::array<Counts, 13> sums{};
    for_each_sideways(geometry_, [&](const auto& line) {
      const Lanes open = fours_along(own.usable, line);
      const Lanes one = open & at_least_one(own.stones, line);
      const Lanes two = open & at_least_two(own.stones, line);
      const Lanes late = at_least_one(empty_ & ~in_time, line);
      const Lanes claimable = ~(late | at_least_one(empty_ & ~own.rows & ~playable_, line));
      const Lanes foreign = ~at_least_one(empty_ & own.rows, line);
      const Lanes now = at_least_one(playable_, line);
      const Lanes both_now = at_least_two(playable_, line);
      const std::array<Lanes, 13> kinds{open,
                                        one,
                                        two,
                                        open & claimable,
                                        one & claimable,
                                        two & claimable,
                                        two & foreign,
                                        two & now,
                                        two & both_now,
                                        one & both_now,
                                        two & late,
                                        open & late,
                                        two & now & claimable};
#pragma GCC unroll 13
      for (std::size_t kind = 0; kind < kinds.size(); ++kind)
        sums[kind] += Set::counts(kinds[kind]);
      const Lanes near = cells_of(two, line) & empty_;
      cells = {cells.live | cells_of(open, line), cells.near | near,
               cells.twice | (cells.near & near)};
    });
    next_ = std::ranges::copy(sums, next_).out;
    return cells;
  }

  Essence<Lanes> essence_;
  Lanes empty_;  ///< and within reach
  Lanes playable_;
  Lanes second_;  ///< over a playable cell
  Lanes low_;     ///< up to each column's first threat
  Lanes movers_rows_;
  const Geometry& geometry_;
  const ProofState<Lanes>& state_;
  Counts* next_ = nullptr;
};

}  // namespace plywood::connect4
