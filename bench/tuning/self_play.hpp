// Games of chess between searches in one process. Their clocks count nodes, so no load on the
// machine can sway them, and the seed decides everything.
#pragma once

#include <functional>
#include <utility>
#include <vector>

#include "core/random.hpp"
#include "core/search/clock.hpp"
#include "core/search/deepening.hpp"
#include "games/chess/searches.hpp"

namespace plywood::tuner {

using Thought = SearchResult<chess::Move>;

/// One side of one game, with about `nodes` for a move.
template <class Policy>
class Player {
 public:
  explicit Player(std::uint64_t nodes)
      : clock_{usual_moves * time_of(nodes) / 2, time_of(nodes) / 2} {}

  Thought operator()(const Root<chess::Chess>& root) {
    clock_.men_left = root.position.occupied().count() / 32.0;
    TimePlan plan(clock_, Policy::margins);
    Budget budget({.nodes = static_cast<std::uint64_t>(plan.most() / time_of(1))});
    const auto consider = [&](const Thought& found) {
      const bool changed =
          std::exchange(best_so_far_, MoveCode::of(found.best())) != MoveCode::of(found.best());
      if (plan.is_enough(time_of(budget.nodes()), {changed, found.score(), found.focus}))
        budget.stop();
    };
    table_.grow_older();
    Thought thought = deepen(context_, root, budget, {.on_iteration = consider});
    clock_.remaining += clock_.increment - time_of(budget.nodes());
    return thought;
  }

 private:
  static constexpr int usual_moves = 60;

  static Seconds time_of(std::uint64_t nodes) { return Seconds(static_cast<double>(nodes) / 1e6); }

  GameClock clock_;
  MoveCode best_so_far_;
  chess::Chess game_;
  SearchTable table_{2 * mebibyte};
  SearchContext<Policy> context_{game_, table_, 1};
};

using Chooser = std::function<Thought(const Root<chess::Chess>&)>;

/// Scores and the outcome are for White.
struct PlayedGame {
  struct Turn {
    chess::Position position;
    chess::Move move;
    Score score;
  };

  std::vector<Turn> turns;
  Outcome outcome;
};

/// A few random moves that leave neither side lost.
Root<chess::Chess> random_opening(Random& random);

/// The game is called off once its score has been `hopeless`, or late and dead level, for a while.
PlayedGame play_game(Root<chess::Chess> root, const Chooser& white, const Chooser& black,
                     Score hopeless);

}  // namespace plywood::tuner
