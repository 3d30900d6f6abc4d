// More positions for a network to learn from: those that short searches of endings ask about.
#pragma once

#include <vector>

#include "bench/training/openings.hpp"
#include "core/search/context.hpp"
#include "games/chess/searches.hpp"

namespace plywood::training {

/// A search of one ply soon blunders in an ending, so SelfPlay seldom stays in those that are hard
/// to win. A real search does, and it seeks out whatever the network overrates there.
class SearchedEndings {
 public:
  SearchedEndings(const Openings& openings, std::uint64_t seed)
      : openings_(openings), random_(seed) {}

  /// Adds some of the positions that were evaluated for the moves of one game.
  void play_game(std::vector<chess::Position>& positions);

 private:
  struct Evaluated {
    chess::Position position;
    Score score;
  };

  struct Recorder : chess::StrongEvaluator {
    using StrongEvaluator::StrongEvaluator;
    Score lasting(const chess::Position& position, int ply);

    std::vector<Evaluated> evaluated;
  };

  chess::Position pick_ending();
  void draw_from(std::vector<Evaluated>& evaluated, const Evaluated& root,
                 std::vector<chess::Position>& positions);

  const Openings& openings_;
  Random random_;
  chess::Chess game_;
  SearchTable table_{mebibyte};
  SearchContext<SearchPolicy<chess::Chess, Recorder, selective>> context_{game_, table_, 1};
};

}  // namespace plywood::training
