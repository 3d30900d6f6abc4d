// The engine whose opinions the network learns: Stockfish 19, or one that answers `eval` as it
// does.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "games/chess/rules/position.hpp"
#include "library/process/child_process.hpp"

namespace plywood::training {

class Teacher {
 public:
  /// So many positions fit in a pipe, which lets them all be written before any answer is read.
  static constexpr std::size_t most_positions = 512;

  explicit Teacher(const std::string& program) : engine_({program}) {}

  /// Its network's values in its own units, for the side to move. No position may be in check.
  std::vector<Score> evaluate(std::span<const chess::Position> positions);

 private:
  Score read_evaluation();

  ChildProcess engine_;
};

}  // namespace plywood::training
