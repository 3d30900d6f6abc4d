// The positions that a network learns from: quick games of the built-in network against itself.
#pragma once

#include <vector>

#include "bench/training/openings.hpp"
#include "core/search/quiescence.hpp"
#include "games/chess/searches.hpp"

namespace plywood::training {

/// Each move is chosen by a search of one ply, with noise. So short a search makes millions of
/// different games, which teach more than as many positions from a few good ones.
class SelfPlay {
 public:
  SelfPlay(const Openings& openings, const chess::Tablebase* tablebase, std::uint64_t seed)
      : openings_(openings), random_(seed), game_{tablebase} {}

  /// Adds the positions of one game, and of random lines that leave it, as a search's do.
  void play_game(std::vector<chess::Position>& positions);

 private:
  struct Choice {
    chess::Position position;
    Score score;  ///< for the side that chose, with its noise
  };

  void add_small_endings(std::vector<chess::Position>& positions);
  void ramble(chess::Position from, std::vector<chess::Position>& positions);
  Choice choose(const chess::Position& position);
  bool is_worth_learning(const chess::Position& position);
  bool is_misjudged(const chess::Position& ending);
  bool is_given_up(const Choice& choice);

  const Openings& openings_;
  Random random_;
  chess::Chess game_;
  chess::StrongEvaluator evaluate_{game_};
  chess::Network network_;
  Budget budget_;
  Task task_{budget_, budget_.flag()};
  Quiescence<chess::StrongFullWidth> quiesce_{game_, evaluate_, task_};
};

}  // namespace plywood::training
