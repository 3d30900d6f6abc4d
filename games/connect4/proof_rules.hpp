// What the solver knows about Connect Four. A position is searched only if it is quiet: the mover
// cannot win at once and has a choice of safe moves. Everything else is settled here, for all of a
// node's children at once, one in each lane of a vector.
#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "core/solve/proof_rules.hpp"
#include "games/connect4/connect4.hpp"
#include "games/connect4/follow_up.hpp"
#include "games/connect4/ordering.hpp"
#include "games/connect4/proof_state.hpp"
#include "games/connect4/wide_lanes.hpp"

namespace plywood::connect4 {

template <class Geometry>
class Connect4Proofs {
  using Bits = typename Geometry::Bits;
  using Set = ProofLaneSet<Bits>;
  using Lanes = typename Set::Lanes;

 public:
  using GameType = Connect4<Geometry>;
  using State = ProofState<Bits>;
  using Key = Bits;
  using Children = MoveList<OpenChild<State, Key, Column>, GameType::max_moves>;

  explicit Connect4Proofs(const GameType& game, const OrderingWeights& weights = tuned_ordering)
      : game_(game), ordering_(game.geometry(), weights) {}

  int key_bits() const { return game_.key_bits(); }
  Depth plies_left(const State& state) const { return game_.plies_left(state.stones); }
  bool is_late(const State& state) const { return plies_left(state) <= late_plies; }

  State enter(const Stones<Bits>& at) const { return State::of(geometry(), at); }

  Proof<Column> first_look(const Stones<Bits>& at) const {
    const State state = enter(at);
    const int ply = at.ply();
    const Bits playable = playable_cells(geometry(), at.filled);
    if (const Bits wins = playable & state.my_wins) {
      return {{win(ply + 1), win(ply + 1)}, central(wins)};
    }
    const Bits safe = safe_moves(playable, state.their_wins);
    if (safe != 0) return {{-win(ply + 4), win(ply + 3)}, central(safe)};
    const Bits blocks = playable & state.their_wins;
    return {{-win(ply + 2), -win(ply + 2)}, central(blocks != 0 ? blocks : playable)};
  }

  Verdict<Column> expand(const State& state, Score beta, Children& children) const {
    const int ply = state.stones.ply();
    const Moves moves = survey(state);
    // A move that leaves no safe reply wins two plies later; no other move wins before four, and
    // one that leaves a choice is not lost before three.
    if (moves.fatal != 0) return {win(ply + 3), first_of(moves.fatal)};
    if (win(ply + 5) < beta) return {win(ply + 5)};
    if (-win(ply + 4) >= beta && moves.quiet != 0) return {-win(ply + 4), first_of(moves.quiet)};

    if (const auto cutoff = follow_up_cutoff(state, moves, beta); cutoff.score >= beta) {
      return cutoff;
    }
    list_quiet_children(state, moves, children);
    return settle_forcing_moves(state, moves, beta, children);
  }

  void rank(const State& state, Score beta, Children& children) const {
    ordering_.rank(state, beta, children);
  }

 private:
  /// Positions with at most this many empty cells go to each thread's own small table. They are
  /// seldom met again once their part of the proof is done, so forgetting them costs few nodes.
  static constexpr int late_plies = 22;

  using Columns = unsigned;  ///< a bit for each
  using ByColumn =
      std::array<Bits, (GameType::max_moves + Set::count - 1) / Set::count * Set::count>;

  /// The safe moves of a position, and what each leads to.
  struct Moves {
    State child(const State& parent, int column) const {
      return parent.after(cell[column], wins[column]);
    }

    ByColumn cell;
    ByColumn wins;     ///< the mover's winning cells
    ByColumn replies;  ///< the opponent's safe moves
    Columns safe = 0;
    Columns fatal = 0;  ///< there is no safe reply
    Columns quiet = 0;  ///< there are several
  };

  const Geometry& geometry() const { return game_.geometry(); }

  /// The score of a win with the game's `stone`th stone; a draw if the board is full before that.
  Score win(int stone) const { return std::max(0, win_with_stone(game_.size().cells(), stone)); }

  Bits safe_moves_of(const State& state) const {
    return safe_moves(playable_cells(geometry(), state.stones.filled), state.their_wins);
  }

  Column central(Bits cells) const {
    for (int rank = 0;; ++rank) {
      const int column = column_by_centre(geometry().size.width, rank);
      if ((cells & geometry().columns[column]) != 0) return static_cast<Column>(column);
    }
  }

  static Column first_of(Columns columns) { return static_cast<Column>(std::countr_zero(columns)); }

  /// Calls `visit` with the first column of each vector.
  template <class Visit>
  [[gnu::always_inline]] void for_each_vector(Visit visit) const {
    const int width = geometry().size.width;
#pragma GCC unroll 2
    for (int first = 0; first < width; first += Set::count) visit(first);
  }

  /// Two threads would prove a pair of mirror images side by side. Only openings are symmetric
  /// often.
  Bits without_mirror_images(const Stones<Bits>& at, Bits moves) const {
    constexpr int opening_plies = 12;
    if (at.ply() > opening_plies || game_.code(at) != geometry().mirror(game_.code(at))) {
      return moves;
    }
    const Bits left_half = (Bits{1} << (geometry().size.width + 1) / 2 * geometry().stride) - 1;
    return moves & left_half;
  }

  Moves survey(const State& state) const {
    const Bits safe = without_mirror_images(state.stones, safe_moves_of(state));
    Moves moves;
    for_each_vector([&](int first) {
      const Lanes cells = Set::load(&geometry().columns[first]) & safe;
      const Lanes filled = cells | state.stones.filled;
      const Lanes wins = winning_cells(geometry(), cells | state.stones.mine, filled);
      const Lanes replies = safe_moves(playable_cells(geometry(), filled), wins);
      Set::store(&moves.cell[first], cells);
      Set::store(&moves.wins[first], wins);
      Set::store(&moves.replies[first], replies);
      const Columns legal = Set::nonzero(cells);
      moves.safe |= legal << first;
      moves.fatal |= (legal & ~Set::nonzero(replies)) << first;
      moves.quiet |= (legal & Set::nonzero(without_lowest(replies))) << first;
    });
    return moves;
  }

  Verdict<Column> follow_up_cutoff(const State& state, const Moves& moves, Score beta) const {
    ByColumn wins;
    Columns promising = 0;
    for_each_vector([&](int first) {
      const Lanes cells = Set::load(&moves.cell[first]);
      const auto followed =
          follow_up(Lanes{} + state.stones.theirs(), cells | state.stones.filled,
                    where(cells, Set::load(&moves.wins[first])), state.stones.ply() + 1);
      Set::store(&wins[first], followed.wins);
      promising |= Set::nonzero(beta > 0 ? followed.wins : followed.holds) << first;
    });
    for (Columns left = promising & moves.safe; left != 0; left = without_lowest(left)) {
      const Score score = score_of(wins[std::countr_zero(left)]);
      if (score >= beta) return {score, first_of(left)};
    }
    return {};
  }

  void list_quiet_children(const State& state, const Moves& moves, Children& children) const {
    for (Columns left = moves.quiet; left != 0; left = without_lowest(left)) {
      const State child = moves.child(state, std::countr_zero(left));
      children.push_back({child, game_.key(child.stones), 0, first_of(left), true});
    }
  }

  Verdict<Column> settle_forcing_moves(const State& state, const Moves& moves, Score beta,
                                       Children& children) const {
    Score settled = unbounded.lower;
    for (Columns left = moves.safe & ~moves.quiet; left != 0; left = without_lowest(left)) {
      State child = moves.child(state, std::countr_zero(left));
      bool side_changed = true;
      const Bounds bounds =
          play_forced_moves(child, moves.replies[std::countr_zero(left)], side_changed);
      if (bounds.lower >= beta) return {bounds.lower, first_of(left)};
      if (bounds.upper < beta) {
        settled = std::max(settled, bounds.upper);
      } else {
        children.push_back({child, game_.key(child.stones), 0, first_of(left), side_changed});
      }
    }
    return {settled};
  }

  /// Advances `child`, whose mover has one safe move, until there is a choice. Returns what is then
  /// plain about its score, for the side that made the move that led to it.
  Bounds play_forced_moves(State& child, Bits safe, bool& side_changed) const {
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
      best.wins = choose(best.wins, best.wins, tried.wins);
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

  const GameType& game_;
  ProofOrdering<Geometry> ordering_;
};

static_assert(ProofRules<Connect4Proofs<StandardGeometry>>);

}  // namespace plywood::connect4
