// Scores, depths and windows. A score is always from the view of the side to move.
#pragma once

#include <algorithm>
#include <cstdint>

namespace plywood {

using Score = int;
using Depth = int;

enum class Outcome : std::int8_t { loss = -1, draw = 0, win = 1 };

constexpr Outcome opposite(Outcome outcome) {
  return static_cast<Outcome>(-static_cast<int>(outcome));
}

constexpr Outcome outcome_of(Score exact) {
  if (exact == 0) return Outcome::draw;
  return exact > 0 ? Outcome::win : Outcome::loss;
}

/// The longest line that a heuristic search follows, quiescence and extensions included.
inline constexpr int max_ply = 128;
inline constexpr Depth max_depth = 100;

// The heuristic scale. A win `n` plies from the root scores `win_score - n`, so that the quickest
// win and the slowest loss are preferred. Evaluations lie within `max_evaluation`.
inline constexpr Score draw_score = 0;
inline constexpr Score win_score = 32'000;
inline constexpr Score infinite_score = win_score + 1;
inline constexpr Score no_score = -infinite_score;
inline constexpr Score max_evaluation = 30'000;

constexpr Score win_at(int ply) { return win_score - ply; }
constexpr Score loss_at(int ply) { return -win_at(ply); }
constexpr bool is_win(Score score) { return score > max_evaluation; }
constexpr bool is_loss(Score score) { return score < -max_evaluation; }
constexpr bool is_decisive(Score score) { return is_win(score) || is_loss(score); }

/// How far away the end of the game is, for a decisive score.
constexpr int plies_to_end(Score score) { return win_score - std::max(score, -score); }

constexpr Score score_at(Outcome outcome, int ply) {
  return static_cast<int>(outcome) * win_at(ply);
}

// In a game with a tablebase, a win that it knows without its length scores below any that has been
// seen to its end, and above any evaluation: those must lie within `max_tablebase_evaluation`.
inline constexpr Score tablebase_win_score = 20'000;
inline constexpr Score max_tablebase_evaluation = 19'000;

constexpr Score known_score(Outcome outcome, int ply) {
  return static_cast<int>(outcome) * (tablebase_win_score - ply);
}

/// Only for a game with a tablebase, since any other may evaluate as high.
constexpr bool is_tablebase_score(Score score) {
  return std::max(score, -score) > max_tablebase_evaluation && !is_decisive(score);
}

/// How far away a win or a loss is, whether it is the end of the game or a tablebase's word.
constexpr int plies_to_proof(Score score) {
  return plies_to_end(score) - (is_decisive(score) ? 0 : win_score - tablebase_win_score);
}

/// The open interval of scores that matter to a node.
struct Window {
  Score alpha = -infinite_score;
  Score beta = infinite_score;

  /// The null window that asks only "is the score above `alpha`?".
  static constexpr Window above(Score alpha) { return {alpha, alpha + 1}; }

  constexpr Window operator-() const { return {-beta, -alpha}; }
  constexpr bool empty() const { return alpha >= beta; }

  /// Mate-distance pruning: nothing is worse than losing here, or better than winning here.
  constexpr Window reachable_at(int ply) const {
    return {std::max(alpha, loss_at(ply)), std::min(beta, win_at(ply))};
  }
};

/// What a score says about the true one.
enum class BoundKind : std::uint8_t { none = 0, lower = 1, upper = 2, exact = lower | upper };

constexpr BoundKind bound_of(Score score, Window window) {
  if (score >= window.beta) return BoundKind::lower;
  return score > window.alpha ? BoundKind::exact : BoundKind::upper;
}

/// A closed interval that is proven to hold the exact score.
struct Bounds {
  Score lower;
  Score upper;

  constexpr bool exact() const { return lower >= upper; }
  constexpr Bounds operator-() const { return {-upper, -lower}; }
  constexpr Bounds operator&(Bounds other) const {
    return {std::max(lower, other.lower), std::min(upper, other.upper)};
  }
  constexpr bool operator==(const Bounds&) const = default;
};

}  // namespace plywood
