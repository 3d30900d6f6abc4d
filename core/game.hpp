// What the searches ask of a game. `Game` is all that is required; each further concept switches
// a feature on. A game should static_assert the ones it means to meet, since a misspelt hook
// would otherwise switch its feature off silently.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>

#include "core/move_list.hpp"
#include "core/score.hpp"

namespace plywood {

enum class Side : std::uint8_t { first, second };

constexpr Side opposite(Side side) { return static_cast<Side>(static_cast<int>(side) ^ 1); }

template <class G>
using PositionOf = typename G::Position;
template <class G>
using MoveOf = typename G::Move;
template <class G>
using MovesOf = MoveList<MoveOf<G>, G::max_moves>;

/// A move is one or two plain bytes, so that tables can hold it.
template <class Move>
concept SmallMove =
    std::is_trivially_copyable_v<Move> && std::equality_comparable<Move> && sizeof(Move) <= 2;

/// Two players, perfect information, copy-make. A side may move twice in a row.
template <class G>
concept Game = SmallMove<MoveOf<G>> && requires(const G game, PositionOf<G> at, MoveOf<G> move) {
  { game.start() } -> std::same_as<PositionOf<G>>;
  /// The legal moves: none exactly when the game is over.
  { game.moves(at) } -> std::same_as<MovesOf<G>>;
  { game.after(at, move) } -> std::same_as<PositionOf<G>>;
  { game.side_to_move(at) } -> std::same_as<Side>;
  /// The result for the side to move, exactly when the game is over.
  { game.outcome(at) } -> std::same_as<std::optional<Outcome>>;
  /// Well mixed in all 64 bits.
  { game.hash(at) } -> std::same_as<std::uint64_t>;
};

/// Estimates a position for the side to move. Each thread makes its own, so it may keep caches.
template <class E, class G>
concept EvaluatorOf =
    std::constructible_from<E, const G&> && requires(E evaluate, PositionOf<G> at) {
      { evaluate(at) } -> std::same_as<Score>;
    };

/// An evaluator that builds on earlier positions finds the parent sooner if it is told the ply.
template <class Evaluator, class Position>
Score evaluate_at(Evaluator& evaluate, const Position& position, int ply) {
  if constexpr (requires { evaluate(position, ply); }) {
    return evaluate(position, ply);
  } else {
    return evaluate(position);
  }
}

/// An evaluator that is worth keeping in a table. It has a `lasting` part, which is the same
/// wherever the hash is, and makes the `current` value from that.
template <class E, class G>
concept DearEvaluator = requires(E evaluate, PositionOf<G> at, int ply, Score lasting) {
  { evaluate.lasting(at, ply) } -> std::same_as<Score>;
  { evaluate.current(at, lasting) } -> std::same_as<Score>;
};

/// An evaluator that remembers positions can fetch one's entry while its move is being made.
template <class Evaluator, class G>
[[gnu::always_inline]] inline void expect_after(const Evaluator& evaluate, const G& game,
                                                const PositionOf<G>& position, MoveOf<G> move) {
  if constexpr (requires { evaluate.expect(game.likely_hash_after(position, move)); }) {
    evaluate.expect(game.likely_hash_after(position, move));
  }
}

/// Evaluates positions itself, which is enough if that needs no cache.
template <class G>
concept Evaluating = Game<G> && requires(const G game, PositionOf<G> at) {
  { game.evaluate(at) } -> std::same_as<Score>;
};

/// Uses the game's `evaluate`. Without one, only wins and losses count.
template <Game G>
class OwnEvaluator {
 public:
  explicit OwnEvaluator(const G& game) : game_(game) {}

  Score operator()(const PositionOf<G>& position) const {
    if constexpr (Evaluating<G>) return game_.evaluate(position);
    return draw_score;
  }

 private:
  const G& game_;
};

/// Gives a finished game a value on the scale of its evaluation, in place of a win or a loss.
template <class G>
concept HasFinalValues = Game<G> && requires(const G game, PositionOf<G> at) {
  { game.final_value(at) } -> std::same_as<Score>;
};

template <Game G>
Score score_at_end(const G& game, const PositionOf<G>& position, Outcome outcome, int ply) {
  if constexpr (HasFinalValues<G>) return game.final_value(position);
  return score_at(outcome, ply);
}

/// Has moves that give the same position, of which a search needs only one.
template <class G>
concept MergesMoves = Game<G> && requires(const G game, PositionOf<G> at) {
  { game.distinct_moves(at) } -> std::same_as<MovesOf<G>>;
};

template <Game G>
MovesOf<G> moves_to_search(const G& game, const PositionOf<G>& position) {
  if constexpr (MergesMoves<G>) {
    return game.distinct_moves(position);
  } else {
    return game.moves(position);
  }
}

/// Names a move for the history tables, the mover included: a number below `G::move_slots`.
template <class G>
concept HasMoveSlots = Game<G> && requires(const G game, PositionOf<G> at, MoveOf<G> move) {
  { G::move_slots } -> std::convertible_to<std::size_t>;
  { game.move_slot(at, move) } -> std::same_as<int>;
};

/// Guesses which moves are good, from 0 to 63. History breaks ties.
template <class G>
concept HasMovePriority = Game<G> && requires(const G game, PositionOf<G> at, MoveOf<G> move) {
  { game.move_priority(at, move) } -> std::same_as<int>;
};

/// Can tell if a move that was good elsewhere is legal here, far sooner than it can list its moves.
template <class G>
concept JudgesMoves = Game<G> && requires(const G game, PositionOf<G> at, MoveOf<G> move) {
  { game.allows_hint(at, move) } -> std::same_as<bool>;
};

/// For a guided Monte Carlo search: what the side to move will score, from 0 for a loss to 1 for a
/// win.
template <class G>
concept HasWinChance = Game<G> && requires(const G game, PositionOf<G> at) {
  { game.win_chance(at) } -> std::floating_point;
};

/// For the same: how likely a move is to be best, in proportion to the others.
template <class G>
concept HasMovePrior = Game<G> && requires(const G game, PositionOf<G> at, MoveOf<G> move) {
  { game.move_prior(at, move) } -> std::floating_point;
};

/// Has checks and noisy moves (captures, promotions) that must be played out before a position is
/// evaluated. Switches on quiescence and staged move generation.
template <class G>
concept Tactical = Game<G> && requires(const G game, PositionOf<G> at, MoveOf<G> move, Score gain) {
  { game.in_check(at) } -> std::same_as<bool>;
  /// Between them, the legal moves.
  { game.noisy_moves(at) } -> std::same_as<MovesOf<G>>;
  { game.quiet_moves(at) } -> std::same_as<MovesOf<G>>;
  { game.is_noisy(at, move) } -> std::same_as<bool>;
  /// Must judge any move of any position: tables and killers suggest moves from elsewhere.
  { game.is_legal(at, move) } -> std::same_as<bool>;
  /// The material that a move wins if nothing is lost in return.
  { game.gain(at, move) } -> std::same_as<Score>;
  /// Orders noisy moves; within 16 signed bits.
  { game.noisy_priority(at, move) } -> std::same_as<int>;
  /// Static exchange evaluation (SEE): does the move win at least `gain` after all recaptures?
  { game.exchange_wins(at, move, gain) } -> std::same_as<bool>;
};

/// Can guess a child's hash without making the move, which may be any from a table.
template <class G>
concept ForeseesHashes = Game<G> && requires(const G game, PositionOf<G> at, MoveOf<G> move) {
  { game.likely_hash_after(at, move) } -> std::same_as<std::uint64_t>;
};

/// Lets a selective search give the opponent two moves in a row.
template <class G>
concept Passing = Game<G> && requires(const G game, PositionOf<G> at) {
  /// False where having to move may be a disadvantage.
  { game.may_pass(at) } -> std::same_as<bool>;
  { game.after_pass(at) } -> std::same_as<PositionOf<G>>;
};

/// Tells a selective search which moves and positions are alike, so that it can learn about them.
/// The sides alternate.
template <class G>
concept Selective =
    Tactical<G> && Passing<G> && HasMoveSlots<G> &&
    requires(const G game, PositionOf<G> at, MoveOf<G> move, const typename G::Survey survey) {
      /// What is worked out once for all of a position's moves.
      requires std::constructible_from<typename G::Survey, PositionOf<G>>;
      /// How many more men are on the board than usual; fewer if negative.
      { survey.crowding() } -> std::same_as<int>;
      /// Which of a move's squares are attacked, as a number below `G::Survey::dangers`.
      { survey.danger(move) } -> std::same_as<int>;
      /// Below `G::Survey::quiet_classes`.
      { survey.quiet_class(move) } -> std::same_as<int>;
      /// How much a quiet move's place in the order should rise, from -3 to 3.
      { survey.urgency(move) } -> std::same_as<int>;
      /// These may miss a rare case. A safe move loses nothing in an exchange.
      { survey.is_safe(move) } -> std::same_as<bool>;
      { survey.checks(move) } -> std::same_as<bool>;
      { game.checks(at, move) } -> std::same_as<bool>;
      { survey.quiet_checks(at) } -> std::same_as<MovesOf<G>>;
      /// True of every move that wins at once, and of few others.
      { game.may_win(at, move) } -> std::same_as<bool>;
      /// Below `G::noisy_classes`.
      { game.noisy_class(at, move) } -> std::same_as<int>;
      /// Keys of parts of the position that seldom change.
      { game.structures(at) } -> std::same_as<std::array<std::uint64_t, G::structure_count>>;
      /// False where positions that share those keys have little else in common.
      { game.has_structure(at) } -> std::same_as<bool>;
    };

/// Positions can recur, and the game can be drawn while legal moves remain. Sides alternate.
template <class G>
concept Repeating = Game<G> && requires(const G game, PositionOf<G> at) {
  /// How many plies back a position could equal this one.
  { game.reversible_plies(at) } -> std::same_as<int>;
  /// Draws that need no history.
  { game.drawn_by_rule(at) } -> std::same_as<bool>;
  /// How many plies can be played, at the least, before a counter of moves ends the game.
  { game.plies_until_draw(at) } -> std::same_as<int>;
  /// That is so near that what a table knows of the same board may not hold.
  { game.draw_looms(at) } -> std::same_as<bool>;
};

/// Knows the outcome of some positions without a search.
template <class G>
concept HasTablebase = Game<G> && requires(const G game, PositionOf<G> at) {
  { game.known_outcome(at) } -> std::same_as<std::optional<Outcome>>;
};

/// Beyond this a score is a win or a loss, and so depends on how far away that is.
template <Game G>
inline constexpr Score largest_evaluation =
    HasTablebase<G> ? max_tablebase_evaluation : max_evaluation;

template <Game G>
constexpr bool is_proof(Score score) {
  return std::max(score, -score) > largest_evaluation<G>;
}

/// Must end within a known number of plies, so a search that deep is a proof.
template <class G>
concept Finite = Game<G> && requires(const G game, PositionOf<G> at) {
  { game.plies_left(at) } -> std::same_as<int>;
};

/// A move of any game, or none, as tables store it. No game may use the bit pattern 0xffff.
class MoveCode {
 public:
  constexpr MoveCode() = default;

  template <SmallMove Move>
  static constexpr MoveCode of(Move move) {
    return from_bits(std::bit_cast<Word<Move>>(move));
  }
  static constexpr MoveCode from_bits(std::uint16_t bits) { return MoveCode(bits); }

  template <SmallMove Move>
  constexpr Move as() const {
    return std::bit_cast<Move>(static_cast<Word<Move>>(bits_));
  }
  constexpr std::uint16_t bits() const { return bits_; }
  constexpr explicit operator bool() const { return bits_ != none; }
  constexpr bool operator==(const MoveCode&) const = default;

 private:
  template <class Move>
  using Word = std::conditional_t<sizeof(Move) == 1, std::uint8_t, std::uint16_t>;
  static constexpr std::uint16_t none = 0xffff;

  constexpr explicit MoveCode(std::uint16_t bits) : bits_(bits) {}

  std::uint16_t bits_ = none;
};

/// Carries a score, window or bounds across a move, in either direction.
template <Game G, class Value>
Value across(const G& game, const PositionOf<G>& parent, const PositionOf<G>& child, Value value) {
  if constexpr (Repeating<G>) return -value;
  return game.side_to_move(parent) == game.side_to_move(child) ? value : -value;
}

}  // namespace plywood
