// A game in progress: its positions and moves.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "app/engine/engine.hpp"

namespace plywood::app {

class GameRecord {
 public:
  GameRecord(const Engine& engine, Problem start) : engine_(engine), positions_{std::move(start)} {}

  const Problem& current() const { return positions_.back(); }
  /// For the side to move, once the game has ended.
  std::optional<Outcome> outcome() const;

  /// Throws InputError unless `text` names a legal move.
  NamedMove play(std::string_view text);
  /// Goes back to the last earlier position in which `is_wanted(side to move)`; false if there is
  /// none.
  bool undo(const std::function<bool(Side)>& is_wanted);

  std::string as_pgn(const std::array<std::string, 2>& players, bool chess960) const;
  /// The moves in comments and then the position, so that `solve` and `analyze` can read it.
  std::string as_text() const;

 private:
  const Engine& engine_;
  std::vector<Problem> positions_;
  std::vector<NamedMove> moves_;
};

}  // namespace plywood::app
