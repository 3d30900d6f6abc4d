// Where the games that are labelled begin.
#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "core/random.hpp"
#include "games/chess/rules/position.hpp"

namespace plywood::training {

/// The position must have a legal move.
chess::Move random_move(const chess::Position& position, Random& random);

/// Two kings and two other men, anywhere. It has a legal move, and no check.
chess::Position random_small_ending(Random& random);
chess::Position same_men_elsewhere(const chess::Position& ending, Random& random);

class Openings {
 public:
  /// Each book has a FEN or EPD on each line. There need be none.
  explicit Openings(std::span<const std::filesystem::path> books);

  /// A position with a legal move: a few random moves from the start or from a book, or an ending.
  chess::Position pick(Random& random) const;

 private:
  chess::Position propose(Random& random) const;

  std::vector<chess::Position> book_;
};

}  // namespace plywood::training
