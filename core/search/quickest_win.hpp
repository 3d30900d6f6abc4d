// A selective search is slow to find a win that begins with a waiting move, and never knows that it
// has found the quickest. So where it is winning it takes turns with this one, which leaves out no
// move, but evaluates nothing: it asks only whether the game can be won in 1, 3, 5… plies.
#pragma once

#include <array>
#include <optional>
#include <span>

#include "core/result.hpp"
#include "core/search/history.hpp"
#include "core/search/path.hpp"
#include "core/search/ranked_moves.hpp"
#include "core/task.hpp"

namespace plywood {

/// For Selective games.
template <Game G>
class QuickestWin {
  using Position = PositionOf<G>;
  using Move = MoveOf<G>;

 public:
  QuickestWin(const G& game, Task& task) : game_(game), task_(task) {}

  /// No win is quicker. It is known once `improve` has found it, or has ruled out all below it.
  const std::optional<Variation<Move>>& found() const { return found_; }

  /// Looks for a quicker win than `best`, for about as many nodes as the task has had.
  void improve(const Position& position, const Frame& frame, std::span<const Move> moves,
               const Variation<Move>& best) {
    while (!found_ && best.score >= winning_lead && !task_.aborted()) {
      if (best.score >= win_at(horizon_)) {
        found_ = best;
      } else if (last_cost_ * growth <= task_.nodes()) {
        try_horizon(position, frame, moves);
      } else {
        return;
      }
    }
  }

 private:
  static constexpr Score winning_lead = 350;
  static constexpr std::uint64_t growth = 25;  ///< of the cost, with two plies more

  void try_horizon(const Position& position, const Frame& frame, std::span<const Move> moves) {
    const std::uint64_t nodes_before = task_.nodes();
    Line<Move> line;
    const Score score = best_of(moves, position, frame, Window::above(win_at(horizon_) - 1), line);
    if (task_.aborted()) return;
    if (score == win_at(horizon_)) {
      // Only a whole window gives the longest defence.
      best_of(std::array{line[0]}, position, frame, {score - 1, infinite_score}, line);
      if (!task_.aborted()) found_ = {score, {line.begin(), line.end()}};
    }
    last_cost_ = std::max(task_.nodes() - nodes_before, 2 * last_cost_);
    horizon_ += 2;
  }

  /// Whatever is not won by the horizon counts as a draw.
  Score search(const Position& position, const Frame& frame, Window window, Line<Move>& line) {
    if (is_drawn(game_, position, frame)) return draw_score;
    if (frame.ply == horizon_) {
      return score_at(game_.outcome(position).value_or(Outcome::draw), frame.ply);
    }
    const auto moves = game_.moves(position);
    if (moves.empty()) return score_at(*game_.outcome(position), frame.ply);
    return best_of(ordered(position, moves, frame.ply), position, frame, window, line);
  }

  Score best_of(const auto& moves, const Position& position, const Frame& frame, Window window,
                Line<Move>& line) {
    const bool is_winners_turn = frame.ply % 2 == 0;
    Score best = is_winners_turn ? draw_score : no_score;
    for (const Move move : moves) {
      if (!task_.take_node()) break;
      const Position child = game_.after(position, move);
      Line<Move> rest;
      const Score score = -search(child, frame.child(game_.hash(child)), -window, rest);
      if (score <= best) continue;
      best = score;
      line.set(move, rest);
      window.alpha = std::max(window.alpha, score);
      if (window.empty()) {
        killers_[frame.ply].add(MoveCode::of(move));
        break;
      }
    }
    return best;
  }

  /// What refuted a cousin comes first, then checks and captures.
  MovesOf<G> ordered(const Position& position, const MovesOf<G>& moves, int ply) const {
    MovesOf<G> result;
    if (ply + 1 == horizon_) {
      for (const Move move : moves) {
        if (game_.may_win(position, move)) result.push_back(move);
      }
      return result;
    }
    RankedMoves<Move, G::max_moves> ranked;
    ranked.assign(moves, [&](Move move) {
      const int kills = 2 * int{MoveCode::of(move) == killers_[ply].newer} +
                        int{MoveCode::of(move) == killers_[ply].older};
      return 4096 * kills + 16384 * int{game_.checks(position, move)} +
             game_.noisy_priority(position, move) / 4;
    });
    while (!ranked.empty()) result.push_back(ranked.pop());
    return result;
  }

  const G& game_;
  Task& task_;
  int horizon_ = 1;  ///< no win takes fewer plies
  std::uint64_t last_cost_ = 1;
  std::array<Killers, max_ply> killers_{};
  std::optional<Variation<Move>> found_;
};

}  // namespace plywood
