// What the solver knows about Connect Four. A position is searched only if it is quiet: the mover
// cannot win at once and has a choice of safe moves. Everything else is settled here, for all of a
// node's children at once, one in each lane of a vector.
#pragma once

#include <algorithm>
#include <bit>

#include "core/solve/proof_rules.hpp"
#include "games/connect4/connect4.hpp"
#include "games/connect4/follow_up.hpp"
#include "games/connect4/ordering.hpp"
#include "games/connect4/proof_state.hpp"

namespace plywood::connect4 {

template <class Geometry>
class Connect4Proofs {
  using Bits = typename Geometry::Bits;
  using Set = LaneSet<Bits>;
  using Lanes = typename Set::Lanes;

 public:
  using Rules = Connect4<Geometry>;
  using State = ProofState<Bits>;
  using Key = Bits;
  using Children = MoveList<OpenChild<State, Key, Column>, Rules::max_moves>;

  explicit Connect4Proofs(const Rules& game) : game_(game), ordering_(game) {}

  int key_bits() const { return game_.key_bits(); }
  Depth plies_left(const State& state) const { return game_.plies_left(state.stones); }
  bool is_late(const State& state) const { return plies_left(state) <= late_plies; }

  State enter(const Stones<Bits>& at) const {
    return {at, winning_cells(geometry(), at.mine, at.filled),
            winning_cells(geometry(), at.theirs(), at.filled)};
  }

  Proof<Column> first_look(const Stones<Bits>& at) const {
    const State state = enter(at);
    const int ply = at.ply();
    const Bits playable = playable_cells(geometry(), at.filled);
    if (const Bits wins = playable & state.my_wins)
      return {{win(ply + 1), win(ply + 1)}, central(wins)};
    const Bits safe = safe_moves(playable, state.their_wins);
    if (safe != 0) return {{-win(ply + 4), win(ply + 3)}, central(safe)};
    const Bits blocks = playable & state.their_wins;
    return {{-win(ply + 2), -win(ply + 2)}, central(blocks != 0 ? blocks : playable)};
  }

  Verdict<Column> expand(const State& state, Score beta, Children& children) const {
    const Bits safe = safe_moves_of(state);
    Verdict<Column> settled;
    for (int first = 0; first < geometry().size.width; first += Set::count) {
      const Lanes moves = load_lanes(&geometry().columns[first]) & safe;
      if (Set::count == 1 && Set::nonzero(moves) == 0) continue;
      const Verdict<Column> verdict = expand_lanes(state, beta, first, moves, children);
      if (verdict.score >= beta) return verdict;
      settled.score = std::max(settled.score, verdict.score);
    }
    return settled;
  }

  void rank(const State& state, Score beta, Children& children) const {
    ordering_.rank(state, beta, children);
  }

 private:
  /// Positions with at most this many empty cells go to each thread's own small table.
  static constexpr int late_plies = 14;

  const Geometry& geometry() const { return game_.geometry(); }

  /// The score of a win with the game's `stone`th stone; a draw if the board is full before that.
  Score win(int stone) const { return std::max(0, win_with_stone(game_.size(), stone)); }

  Bits safe_moves_of(const State& state) const {
    return safe_moves(playable_cells(geometry(), state.stones.filled), state.their_wins);
  }

  Column central(Bits cells) const {
    for (int rank = 0;; ++rank) {
      const int column = column_by_centre(geometry().size.width, rank);
      if ((cells & geometry().columns[column]) != 0) return static_cast<Column>(column);
    }
  }

  /// `moves` holds the safe move, if any, of each column from `first` on.
  Verdict<Column> expand_lanes(const State& state, Score beta, int first, Lanes moves,
                               Children& children) const {
    const int ply = state.stones.ply();
    const auto column = [&](unsigned lanes) {
      return static_cast<Column>(first + std::countr_zero(lanes));
    };
    const Lanes filled = moves | state.stones.filled;
    const Lanes wins = winning_cells(geometry(), moves | state.stones.mine, filled);
    const Lanes replies = safe_moves(playable_cells(geometry(), filled), wins);

    // A move that leaves no safe reply wins two plies later; no other move wins before four.
    if (const unsigned fatal = Set::nonzero(unless(replies, moves)))
      return {win(ply + 3), column(fatal)};
    if (win(ply + 5) < beta) return {win(ply + 5)};

    const auto followed =
        follow_up(Lanes{} + state.stones.theirs(), filled, where(moves, wins), ply + 1);
    for (unsigned lanes = Set::nonzero(where(moves, beta > 0 ? followed.wins : followed.holds));
         lanes != 0; lanes = without_lowest(lanes)) {
      const Score score = score_of(Set::at(followed.wins, std::countr_zero(lanes)));
      if (score >= beta) return {score, column(lanes)};
    }

    Score settled = unbounded.lower;
    for (unsigned lanes = Set::nonzero(moves); lanes != 0; lanes = without_lowest(lanes)) {
      const int lane = std::countr_zero(lanes);
      State child = state.after(Set::at(moves, lane), Set::at(wins, lane));
      bool side_changed = true;
      const Bounds bounds = play_forced_moves(child, Set::at(replies, lane), side_changed);
      if (bounds.lower >= beta) return {bounds.lower, column(lanes)};
      if (bounds.upper < beta) {
        settled = std::max(settled, bounds.upper);
      } else {
        children.push_back({child, game_.key(child.stones), 0, column(lanes), side_changed});
      }
    }
    return {settled};
  }

  /// Advances `child`, whose mover has the given safe moves, until there is a choice. Returns what
  /// is then plain about its score, for the side that made the move that led to it.
  Bounds play_forced_moves(State& child, Bits safe, bool& side_changed) const {
    if (without_lowest(safe) != 0) return -distance_bounds(child);
    do {
      const Stones<Bits>& at = child.stones;
      child = child.after(safe, winning_cells(geometry(), at.mine | safe, at.filled | safe));
      side_changed = !side_changed;
      safe = safe_moves_of(child);
    } while (safe != 0 && without_lowest(safe) == 0);

    const Score loss = -win(child.stones.ply() + 2);
    const Bounds bounds =
        safe == 0 ? Bounds{loss, loss} : distance_bounds(child) & followed_bounds(child);
    return side_changed ? -bounds : bounds;
  }

  /// A quiet position is won in three plies at best, and lost in four at worst.
  Bounds distance_bounds(const State& state) const {
    return {-win(state.stones.ply() + 4), win(state.stones.ply() + 3)};
  }

  Bounds followed_bounds(const State& state) const {
    const auto followed =
        follow_up(state.stones.mine, state.stones.filled, state.their_wins, state.stones.ply());
    return {unbounded.lower, followed.holds != 0 ? -score_of(followed.wins) : unbounded.upper};
  }

  /// What a follower who holds scores at least.
  Score score_of(Bits wins) const { return wins != 0 ? win(count_bits(wins)) : 0; }

  template <class Cells>
  FollowUp<Cells> follow_up(Cells mover, Cells filled, Cells follower_wins, int ply) const {
    const FollowUpRule<Geometry, Cells> rule(geometry(), mover, filled, follower_wins);
    if ((geometry().size.cells() - ply) % 2 == 0) return rule.with_even_ceilings();
    FollowUp<Cells> best;
    for (Cells left = rule.odd_ceilings(); any(left); left = without_lowest(left)) {
      const auto tried = rule.with_odd_ceiling(left ^ without_lowest(left));
      best.wins = best.wins != 0 ? best.wins : tried.wins;
    }
    best.holds = best.wins;  // the ceiling is a winning cell
    return best;
  }

  template <class Cells>
  static bool any(Cells cells) {
    if constexpr (std::is_same_v<Cells, Bits>) {
      return cells != 0;
    } else {
      return Set::nonzero(cells) != 0;
    }
  }

  const Rules& game_;
  ProofOrdering<Geometry> ordering_;
};

static_assert(ProofRules<Connect4Proofs<StandardGeometry>>);

}  // namespace plywood::connect4
