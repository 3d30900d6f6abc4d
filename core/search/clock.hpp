// Shares a game clock out over the moves.
#pragma once

#include <algorithm>
#include <optional>

#include "core/limits.hpp"

namespace plywood {

struct GameClock {
  Seconds remaining{};
  Seconds increment{};
  std::optional<int> moves_to_go{};  ///< until more time is added
  Seconds overhead{};                ///< lost on each move outside the search
};

/// The time for one move. The search is cut off at `most`, but usually ends between two iterations,
/// and sooner if they keep choosing the same move.
class TimePlan {
 public:
  static constexpr Seconds least{0.0005};  ///< enough for a few plies

  explicit TimePlan(const GameClock& clock) {
    const int moves = std::clamp(clock.moves_to_go.value_or(usual_moves_left), 1, usual_moves_left);
    const Seconds available = std::max(clock.remaining - clock.overhead, Seconds(0));
    const Seconds gained = std::max(clock.increment - clock.overhead / 2, Seconds(0));
    usual_ = available / moves + 0.9 * gained;
    most_ = std::max(std::min(4 * usual_, available * (moves == 1 ? 0.85 : 0.5)), least);
  }

  Seconds most() const { return most_; }

  /// Call it after each iteration.
  bool is_enough(Seconds elapsed, bool best_move_changed) {
    stable_iterations_ = best_move_changed ? 0 : std::min(stable_iterations_ + 1, 6);
    return elapsed >= std::min(usual_, most_) * (1.25 - 0.12 * stable_iterations_);
  }

 private:
  static constexpr int usual_moves_left = 20;

  Seconds usual_;
  Seconds most_;
  int stable_iterations_ = 0;
};

}  // namespace plywood
