// Shares a game clock out over the moves.
#pragma once

#include <algorithm>
#include <climits>
#include <cmath>
#include <cstdlib>
#include <optional>

#include "core/limits.hpp"
#include "core/search/margins.hpp"

namespace plywood {

struct GameClock {
  Seconds remaining{};
  Seconds increment{};
  std::optional<int> moves_to_go{};  ///< until more time is added
  Seconds overhead{};                ///< lost on each move outside the search
  double men_left = 1;               ///< as a share of those that the game began with
};

/// What an iteration says about how hard the move is.
struct IterationSigns {
  bool best_move_changed;
  std::optional<Score> score;
  std::optional<double> focus;  ///< the share of the nodes that the best move has taken
};

/// The time for one move. The search is cut off at `most`, but usually ends between two iterations.
class TimePlan {
 public:
  static constexpr Seconds least{0.0005};  ///< enough for a few plies

  explicit TimePlan(const GameClock& clock, const Margins& margins = {}) : margins_(margins) {
    // This move's overhead is allowed for three times, since a busy machine is sometimes late.
    const Seconds available = std::max(clock.remaining - 3 * clock.overhead, Seconds(0));
    const Seconds gained = std::max(clock.increment - clock.overhead, Seconds(0));
    const double moves = std::clamp<double>(clock.moves_to_go.value_or(INT_MAX), 1, horizon(clock));
    usual_ = spare_time(clock, available) / moves + 0.9 * gained;
    const Seconds longest = usual_ * margins.longest_move.value / 100;
    most_ = std::max(std::min(longest, available * (moves <= 1 ? 0.85 : 0.5)), least);
  }

  Seconds most() const { return most_; }

  /// Call it after each iteration.
  bool is_enough(Seconds elapsed, const IterationSigns& signs) {
    stable_iterations_ = signs.best_move_changed ? 0 : std::min(stable_iterations_ + 1, 6);
    const double by_stability =
        (margins_.changed_move_time - margins_.stability_saving * stable_iterations_) / 100.0;
    // Few nodes go to the other moves when they are all easily refuted.
    const double by_focus =
        (margins_.unfocused_time - margins_.focus_saving * signs.focus.value_or(0.75)) / 100;
    const double by_score = signs.score ? by_trend(*signs.score) * by_surprise(*signs.score) : 1;
    return elapsed >= std::min(usual_, most_) * by_stability * by_focus * by_score;
  }

 private:
  static constexpr int fewest_moves_left = 5;
  static constexpr int most_moves_left = 60;

  /// The moves over which the clock is spread. Most games are decided while 13 to 25 men remain,
  /// and time that is kept beyond that is wasted. So the fewer the men, and the more of its later
  /// time a side will have from the increment, the faster it spends. The square root is the best
  /// rule for a game that is as likely to be decided on one move as on the next.
  double horizon(const GameClock& clock) const {
    if (clock.increment <= clock.overhead) return margins_.moves_left;
    const double moves = margins_.thrift / 100.0 * clock.men_left *
                         std::sqrt(std::max(clock.remaining / clock.increment, 0.0));
    return std::clamp<double>(moves, fewest_moves_left, margins_.moves_left);
  }

  /// Every later move costs the overhead too, however quick it is, so what the increment does not
  /// cover of that is set aside.
  static Seconds spare_time(const GameClock& clock, Seconds available) {
    const Seconds lost_a_move = std::max(clock.overhead + least - clock.increment, Seconds(0));
    const int later_moves = clock.moves_to_go.value_or(most_moves_left) - 1;
    // Where nobody knows how many moves are left, a cautious overhead must not end all thought.
    const Seconds least_spare = clock.moves_to_go ? Seconds(0) : available / 20;
    return std::max(available - later_moves * lost_a_move, least_spare);
  }

  /// A falling score is a sign of trouble that more time may find a way out of.
  double by_trend(Score score) {
    const double earlier = recent_score_.value_or(score);
    recent_score_ = (earlier + score) / 2;
    return std::clamp(1 + (earlier - score) / margins_.falling_score, 0.9, 1.5);
  }

  /// A position that is not what it seemed at first sight may hold more surprises.
  double by_surprise(Score score) {
    if (!first_score_) first_score_ = score;
    return 0.9 + std::min(std::abs(score - *first_score_), 80) / 200.0;
  }

  Margins margins_;
  Seconds usual_;
  Seconds most_;
  int stable_iterations_ = 0;
  std::optional<Score> first_score_;
  std::optional<double> recent_score_;
};

}  // namespace plywood
