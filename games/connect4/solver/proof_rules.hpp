// What the solver knows about Connect Four. A position is searched only if it is quiet: the mover
// cannot win at once and has a choice of safe moves. Everything else is settled here, for all of a
// node's children at once, one in each lane of a vector.
#pragma once

#include <algorithm>
#include <array>
#include <climits>
#include <span>

#include "core/solve/proof_rules.hpp"
#include "games/connect4/planner/planner.hpp"
#include "games/connect4/solver/follow_up.hpp"
#include "games/connect4/solver/ordering.hpp"
#include "games/connect4/solver/proof_keys.hpp"
#include "games/connect4/solver/proof_state.hpp"

namespace plywood::connect4 {

template <class Geometry>
class Connect4Proofs {
  using Bits = typename Geometry::Bits;
  using Set = ProofLaneSet<Bits>;
  using Lanes = typename Set::Lanes;
  using Keys = ProofKeys<Geometry>;

 public:
  using GameType = Connect4<Geometry>;
  using State = ProofState<Bits>;
  using Key = typename Keys::Key;
  using Children = ProofChildren<Geometry>;

  explicit Connect4Proofs(const GameType& game)
      : Connect4Proofs(game, built_in_ordering(game.size())) {}
  Connect4Proofs(const GameType& game, const OrderingWeights& weights)
      : game_(game), ordering_(game_.geometry(), weights) {}
  Connect4Proofs(const Connect4Proofs&) = delete;
  Connect4Proofs& operator=(const Connect4Proofs&) = delete;

  int key_bits() const { return Keys::bits(game_); }
  Depth plies_left(const State& state) const { return game_.plies_left(state.stones); }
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

  [[gnu::always_inline]] Verdict<Column> expand(const State& state, Score beta,
                                                Children& children) const {
    Verdict<Column> settled;
    Bits moves = without_mirror_images(state.stones, state.safe(geometry()));
    do {
      Vector& vector = children.vectors[children.vectors_used];
      vector.cell = take_cells(moves);
      unsigned open = 0;
      const Verdict<Column> verdict = settle(state, beta, vector, open);
      if (verdict.score >= beta) return verdict;
      settled.score = std::max(settled.score, verdict.score);
      children.open |= open << Set::count * children.vectors_used++;
    } while (Children::most_vectors > 1 && moves != 0);
    if (-win(state.stones.ply() + 6) >= beta) {
      settled = outlast_deadline(state, children, settled);
      if (settled.score >= beta) return settled;
    }
    if (const Score late = win(state.stones.ply() + 7); late < beta && children.open != 0) {
      if (close_slow_moves(state, children)) settled.score = std::max(settled.score, late);
    }
    if (children.open != 0) Keys::make(geometry(), state.stones.ply(), children);
    return settled;
  }

  static SetBits open(const Children& children) { return {children.open}; }

  [[gnu::always_inline]] OpenChild<State, Key, Column> child(const Children& children,
                                                             std::size_t number) const {
    const Vector& vector = children.vectors[Children::vector_of(number)];
    const int lane = Children::lane_of(number);
    return {state_in(vector, lane), Keys::at(vector, lane), move_in(vector, lane),
            Set::at(vector.same_side, lane) == 0};
  }

  [[gnu::always_inline]] auto priorities(const State& state, Score beta,
                                         const Children& children) const {
    return ordering_.priorities(state, beta, children);
  }
  void forecast(const State& state, Score beta, const Children& children,
                std::span<ProofCandidate> candidates) const {
    ordering_.forecast(state, beta, children, candidates);
  }
  /// On a narrow board there are few moves to choose among, and plans gain no time. In a long solve
  /// of a wide one, small proofs recur long after a cache has lost them, so they go to main memory.
  /// That makes a node dearer, and so thought pays sooner.
  Outlay outlay(std::uint64_t nodes) const {
    constexpr std::uint64_t long_solve = 1 << 21;
    if (geometry().size.width <= 7) return {8 * size_steps, INT_MAX, true};
    if (nodes < long_solve) return {8 * size_steps, 13 * size_steps, true};
    return {6 * size_steps, 11 * size_steps, false};
  }
  auto plan(const State& state, Score beta) const {
    const auto question = PlanQuestion::of(geometry(), state.stones, beta);
    return [all = prospects_of_moves(built_in_planner(), question)](Column move) {
      return all[index_of(move)];
    };
  }

 private:
  using Vector = typename Children::Vector;

  const Geometry& geometry() const { return game_.geometry(); }

  /// The score of a win with the game's `stone`th stone; a draw if the board is full before that.
  Score win(int stone) const { return std::max(0, win_with_stone(game_.size().cells(), stone)); }

  /// A win by following up takes most of the board, so it seldom meets such a deadline.
  static bool is_hasty(Score beta) { return haste_of(beta) >= 3; }

  Column central(Bits cells) const {
    for (int rank = 0;; ++rank) {
      const int column = column_by_centre(geometry().size.width, rank);
      if ((cells & geometry().columns[column]) != 0) return static_cast<Column>(column);
    }
  }

  [[gnu::always_inline]] static State state_in(const Vector& vector, int lane) {
    return vector.state.map([lane](const Lanes& lanes) -> Bits { return Set::at(lanes, lane); });
  }

  Column move_in(const Vector& vector, int lane) const {
    return Column{geometry().column_of[lowest_index(Bits{Set::at(vector.cell, lane)})]};
  }

  /// Two threads would prove a pair of mirror images side by side. Only openings are symmetric
  /// often.
  Bits without_mirror_images(const Stones<Bits>& at, Bits moves) const {
    constexpr int opening_plies = 12;
    if (at.ply() > opening_plies || at != at.mirrored(geometry())) return moves;
    const Bits left_half = (Bits{1} << (geometry().size.width + 1) / 2 * geometry().stride) - 1;
    return moves & left_half;
  }

  /// Takes a move for each lane out of `moves`.
  [[gnu::always_inline]] Lanes take_cells(Bits& moves) const {
    if constexpr (Children::most_vectors == 1) return Set::load(geometry().columns.data()) & moves;
    std::array<Bits, Set::count> cells;
    for (Bits& cell : cells) {
      cell = moves & -moves;
      moves = without_lowest(moves);
    }
    return Set::load(cells.data());
  }

  /// Makes the vector's moves, as `expand` does all of them, and sets a bit of `open` for each
  /// lane that is left.
  [[gnu::always_inline]] Verdict<Column> settle(const State& parent, Score beta, Vector& vector,
                                                unsigned& open) const {
    const int ply = parent.stones.ply();
    const auto state = in_all_lanes(parent).after(geometry(), vector.cell);
    const Lanes replies = where(vector.cell, state.safe(geometry()));
    const unsigned used = Set::nonzero(vector.cell);
    const unsigned quiet = Set::nonzero(without_lowest(replies));

    // A move that leaves no safe reply wins two plies later; no other move wins before four, and
    // one that leaves a choice is not lost before three.
    if (const unsigned fatal = used & ~Set::nonzero(replies)) {
      return {win(ply + 3), move_in(vector, std::countr_zero(fatal))};
    }
    if (win(ply + 5) < beta) return {win(ply + 5)};
    if (-win(ply + 4) >= beta && quiet != 0) {
      return {-win(ply + 4), move_in(vector, std::countr_zero(quiet))};
    }

    const auto followed = beta > 0 && is_hasty(beta)
                              ? FollowUp<Lanes>{}
                              : follow_up(state, vector.cell, plies_left(parent) % 2 == 0);
    for (const auto lane :
         SetBits{used & Set::nonzero(beta > 0 ? followed.wins : followed.holds)}) {
      const Score score = score_of(Set::at(followed.wins, static_cast<int>(lane)));
      if (score >= beta) return {score, move_in(vector, static_cast<int>(lane))};
    }

    vector.state = state;
    vector.same_side = Lanes{};
    open = quiet;
    if (used == quiet) return {};
    return settle_forcing_moves(parent, beta, replies, vector, open);
  }

  /// Plays on in the lanes that have one safe move, until there is a choice or none.
  [[gnu::always_inline]] Verdict<Column> settle_forcing_moves(const State& parent, Score beta,
                                                              Lanes replies, Vector& vector,
                                                              unsigned& open) const {
    const Lanes forcing = unless(without_lowest(replies), replies);
    auto state = vector.state;
    Lanes same_side{};
    Lanes forced = forcing;
    do {
      const auto next = state.after(geometry(), forced);
      state = next.map([&](Lanes moved, Lanes waiting) { return choose(forced, moved, waiting); },
                       state);
      same_side = choose(forced, ~same_side, same_side);
      replies = where(forced, next.safe(geometry())) | unless(forced, replies);
      forced = unless(without_lowest(replies), replies);
    } while (Set::nonzero(forced) != 0);
    vector.state = state;
    vector.same_side = same_side;

    const Lanes is_odd = plies_left(parent) % 2 == 1 ? same_side : ~same_side;
    const auto followed =
        is_hasty(beta) ? FollowUp<Lanes>{} : follow_up(state, where(replies, forcing), is_odd);
    Score settled = unbounded.lower;
    for (const auto number : SetBits{Set::nonzero(forcing)}) {
      const auto lane = static_cast<int>(number);
      const int ply = count_bits(Bits{Set::at(state.stones.filled, lane)});
      // A quiet position is won in three plies at best, and lost in four at worst.
      Bounds own{-win(ply + 4), win(ply + 3)};
      if (Set::at(followed.holds, lane) != 0) {
        own.upper = std::min(own.upper, -score_of(Set::at(followed.wins, lane)));
      }
      if (Set::at(replies, lane) == 0) own = {-win(ply + 2), -win(ply + 2)};
      const Bounds bounds = Set::at(same_side, lane) != 0 ? own : -own;
      if (bounds.lower >= beta) return {bounds.lower, move_in(vector, lane)};
      settled = std::max(settled, bounds.upper < beta ? bounds.upper : settled);
      open |= unsigned{bounds.upper >= beta} << lane;
    }
    return {settled};
  }

  /// The opponent has one move left in which to make a double threat, so a quiet child takes no
  /// more than a look for one.
  Verdict<Column> outlast_deadline(const State& parent, Children& children,
                                   Verdict<Column> settled) const {
    const int ply = parent.stones.ply();
    for (const auto number : open(children)) {
      const Vector& vector = children.vectors[Children::vector_of(number)];
      const State next = state_in(vector, Children::lane_of(number));
      if (next.stones.ply() != ply + 1) continue;
      if (!has_fatal_move(next)) return {-win(ply + 6), move_in(vector, Children::lane_of(number))};
      children.open &= ~(1U << number);
      settled.score = std::max(settled.score, -win(ply + 4));
    }
    return settled;
  }

  /// The mover must make a double threat with its next move but one. Most quiet moves fail to the
  /// obvious reply, on top of them, which is tried for all at once. True if any child was closed.
  bool close_slow_moves(const State& parent, Children& children) const {
    const unsigned before = children.open;
    for (std::size_t i = 0; i < children.count(); ++i) {
      const Vector& vector = children.vectors[i];
      const Lanes safe = vector.state.safe(geometry());
      const Lanes on_top = safe & above(geometry(), vector.cell);
      const auto next = vector.state.after(geometry(), choose(on_top, on_top, lowest_of(safe)));
      const Lanes was_forcing = vector.state.stones.filled ^ vector.cell ^ parent.stones.filled;
      const unsigned slow =
          Set::nonzero(unless(was_forcing, vector.cell)) & ~lanes_with_fatal_move(next);
      children.open &= ~(slow << Set::count * i);
    }
    return children.open != before;
  }

  unsigned lanes_with_fatal_move(const ProofState<Lanes>& state) const {
    const Lanes moves = state.safe(geometry());
    unsigned found = 0;
    for (int column = 0; column < geometry().size.width; ++column) {
      const Lanes cell = moves & geometry().columns[column];
      found |= Set::nonzero(cell) & ~Set::nonzero(state.after(geometry(), cell).safe(geometry()));
    }
    return found;
  }

  /// One that leaves no safe reply.
  bool has_fatal_move(const State& state) const {
    Bits moves = state.safe(geometry());
    do {
      const Lanes cells = take_cells(moves);
      const Lanes replies = in_all_lanes(state).after(geometry(), cells).safe(geometry());
      if ((Set::nonzero(cells) & ~Set::nonzero(replies)) != 0) return true;
    } while (Children::most_vectors > 1 && moves != 0);
    return false;
  }

  static ProofState<Lanes> in_all_lanes(const State& state) {
    return state.map([](Bits bits) -> Lanes { return Lanes{} + bits; });
  }

  /// What a follower who holds scores at least.
  Score score_of(Bits wins) const { return wins != 0 ? win(count_bits(wins)) : 0; }

  /// For the lanes where `wanted` is not 0, with an odd number of empty cells in all or in none.
  [[gnu::always_inline]] FollowUp<Lanes> follow_up(const ProofState<Lanes>& state, Lanes wanted,
                                                   bool is_odd) const {
    if (is_odd) return follow_up(state, wanted, ~Lanes{});
    return FollowUpRule(geometry(), state.stones.mine, state.stones.filled, state.their_wins)
        .with_even_ceilings();
  }

  /// The same where `is_odd` tells that lane by lane.
  [[gnu::always_inline]] FollowUp<Lanes> follow_up(const ProofState<Lanes>& state, Lanes wanted,
                                                   Lanes is_odd) const {
    const FollowUpRule rule(geometry(), state.stones.mine, state.stones.filled, state.their_wins);
    FollowUp<Lanes> best;
    Lanes ceilings = where(wanted, rule.odd_ceilings() & is_odd);
    for (Lanes trying = ceilings | (wanted & ~is_odd); Set::nonzero(trying) != 0;
         trying = ceilings) {
      const auto tried = rule.with_odd_ceiling(lowest_of(ceilings));
      best.wins = choose(best.wins, best.wins, where(trying, tried.wins));
      best.holds = best.holds | where(trying, tried.holds);
      ceilings = without_lowest(ceilings);
    }
    return best;
  }

  GameType game_;  ///< a copy, which spares each use of its geometry a load
  ProofOrdering<Geometry> ordering_;
};

static_assert(ProofRules<Connect4Proofs<StandardGeometry>>);

}  // namespace plywood::connect4
