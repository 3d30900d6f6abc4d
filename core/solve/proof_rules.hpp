// What the solver asks of a game. `Solvable` is enough; a game that knows ways to settle positions
// without searching them supplies its own `ProofRules` instead of the plain ones.
#pragma once

#include <algorithm>
#include <array>
#include <climits>
#include <concepts>
#include <cstdint>
#include <ranges>
#include <span>

#include "core/game.hpp"
#include "core/result.hpp"
#include "core/solve/prospect.hpp"
#include "core/table/proof_bucket.hpp"

namespace plywood {

/// A game that always ends, with exact scores strictly inside `unbounded`.
template <class G>
concept Solvable = Finite<G> && requires(const G game, PositionOf<G> at) {
  /// Of a finished game, for the side to move.
  { game.final_score(at) } -> std::same_as<Score>;
  /// What an unfinished game can score at worst and at best. If the worst holds only with the
  /// right move, the range after that move must show it.
  { game.score_range(at) } -> std::same_as<Bounds>;
  /// Below 2^key_bits. Positions with the same key must have the same score, less any banked.
  { game.key(at) } -> std::same_as<typename G::Key>;
  { game.key_bits() } -> std::same_as<int>;
};

/// What is known without a search of a game that may be over.
template <Solvable G>
Bounds plain_bounds(const G& game, const PositionOf<G>& position) {
  if (!game.outcome(position)) return game.score_range(position);
  return {game.final_score(position), game.final_score(position)};
}

/// A move that scores at least the worst of the root's range, for a solve that finds no better.
template <Solvable G>
MoveOf<G> surest_move(const G& game, const PositionOf<G>& root) {
  const Score worst = game.score_range(root).lower;
  const auto moves = game.moves(root);
  for (const auto move : moves) {
    const auto child = game.after(root, move);
    if (across(game, root, child, plain_bounds(game, child)).lower >= worst) return move;
  }
  return moves.front();
}

/// Keeps score as it goes. Its key leaves out what the mover has banked so far, and so the table
/// holds only the score still to be won, which serves every way of reaching the position.
template <class G, class State = PositionOf<G>>
concept Banking = requires(const G game, State at) {
  { game.banked(at) } -> std::same_as<Score>;
};

template <class G, class State>
Score banked_in(const G& game, const State& state) {
  if constexpr (Banking<G, State>) return game.banked(state);
  return 0;
}

/// The answer to "does this position score at least beta?". If so, `score` is a lower bound that
/// `move` achieves; if not, it is an upper bound.
template <class Move>
struct Verdict {
  Score score = unbounded.lower;
  Move move{};
};

/// A child that needs searching: the position after `move` and any forced moves that follow it.
template <class State, class Key, class Move>
struct OpenChild {
  State state;
  Key key;
  Move move;
  bool side_changed;
};

/// The size of a proof: the logarithm of its nodes, in such steps to a doubling.
using ProofSize = std::uint8_t;
inline constexpr int size_steps = 6;
inline constexpr ProofSize unknown_size = UINT8_MAX;

/// A forecast gives a move this much more priority if it is e times as likely to be the best.
inline constexpr int priority_unit = 1024;

/// An open child that the tables could not settle, with guesses that only steer the search.
struct ProofCandidate {
  static constexpr int certain = UINT8_MAX;

  int priority;  ///< the highest is searched first
  std::uint16_t child;
  ProofSize size;
  std::uint8_t cutoff_chance;  ///< out of `certain`
};

template <class R, class G = typename R::GameType>
concept ProofRules = requires(const R rules, PositionOf<G> root, typename R::State state,
                              Score beta, typename R::Children& children) {
  { rules.key_bits() } -> std::same_as<int>;
  /// What is plain about an unfinished game without a search.
  { rules.first_look(root) } -> std::same_as<Proof<MoveOf<G>>>;
  /// Called only if that left the score open.
  { rules.enter(root) } -> std::same_as<typename R::State>;
  /// Returns a cutoff, or else the best upper bound of the children that it settled, and keeps the
  /// rest.
  { rules.expand(state, beta, children) } -> std::same_as<Verdict<MoveOf<G>>>;
  /// The numbers of those children, and the child with a number.
  { *rules.open(children).begin() } -> std::convertible_to<std::size_t>;
  {
    rules.child(children, 0)
  } -> std::convertible_to<OpenChild<typename R::State, typename R::Key, MoveOf<G>>>;
  /// A function that gives each of those numbers a priority.
  { rules.priorities(state, beta, children)(0) } -> std::same_as<int>;
  { rules.plies_left(state) } -> std::same_as<Depth>;
};

/// What a prover spends on a node, by the forecast size of the node's proof.
struct Outlay {
  ProofSize least_size_to_forecast = 0;  ///< a smaller proof is called small
  int least_size_to_plan = INT_MAX;
  /// Small nodes use only their thread's own table, which is quick but soon forgets.
  bool small_stay_local = false;
};

/// Rules with a slower and better way than `priorities`, which guesses all that a candidate holds.
/// The prover then knows which nodes are small, and spends less on those.
template <class R>
concept Forecasting =
    requires(const R rules, typename R::State state, Score beta, typename R::Children& children,
             std::span<ProofCandidate> candidates) {
      rules.forecast(state, beta, children, candidates);
      /// For a solve that has taken so many nodes.
      { rules.outlay(std::uint64_t{}) } -> std::same_as<Outlay>;
    };

/// Rules with a yet slower and better way, for the largest nodes. `plan` returns a function that
/// gives the prospect of each open child's move.
template <class R>
concept Planned = Forecasting<R> && requires(const R rules, typename R::State state, Score beta,
                                             MoveOf<typename R::GameType> move) {
  { rules.plan(state, beta)(move) } -> std::same_as<Prospect>;
};

/// Proof rules that know nothing beyond the rules of the game.
template <Solvable G>
class PlainProofRules {
 public:
  using GameType = G;
  using State = PositionOf<G>;
  using Key = typename G::Key;
  using Move = MoveOf<G>;
  using Child = OpenChild<State, Key, Move>;
  using Children = MoveList<Child, G::max_moves>;

  explicit PlainProofRules(const G& game) : game_(game) {}

  int key_bits() const { return game_.key_bits(); }
  Proof<Move> first_look(const State& root) const {
    // The lower bound is left for the search to prove, which chooses among the moves that reach it.
    const Bounds range = game_.score_range(root);
    return {{range.lower - 1, range.upper}, surest_move(game_, root)};
  }
  State enter(const State& root) const { return root; }
  Depth plies_left(const State& state) const { return game_.plies_left(state); }
  static auto open(const Children& children) {
    return std::views::iota(std::size_t{0}, children.size());
  }
  static const Child& child(const Children& children, std::size_t number) {
    return children[number];
  }

  Score banked(const State& state) const
    requires Banking<G>
  {
    return game_.banked(state);
  }

  Verdict<Move> expand(const State& state, Score beta, Children& children) const {
    Verdict<Move> settled;
    for (const Move move : moves_to_search(game_, state)) {
      const State child = game_.after(state, move);
      const Bounds bounds = across(game_, state, child, plain_bounds(game_, child));
      if (bounds.lower >= beta) return {bounds.lower, move};
      if (bounds.upper < beta) {
        settled.score = std::max(settled.score, bounds.upper);
      } else {
        const bool side_changed = game_.side_to_move(child) != game_.side_to_move(state);
        children.push_back({child, game_.key(child), move, side_changed});
      }
    }
    return settled;
  }

  auto priorities(const State& state, Score /*beta*/, const Children& children) const {
    std::array<std::uint8_t, G::max_moves> all{};
    if constexpr (HasMovePriority<G>) {
      for (const std::size_t number : open(children)) {
        all[number] = static_cast<std::uint8_t>(game_.move_priority(state, children[number].move));
      }
    }
    return [all](std::size_t number) { return int{all[number]}; };
  }

 private:
  const G& game_;
};

}  // namespace plywood
