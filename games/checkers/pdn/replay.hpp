// The main line of a PDN game, played out on a board.
#pragma once

#include "games/checkers/notation.hpp"
#include "games/checkers/pdn/reader.hpp"

namespace plywood::checkers {

struct Replay {
  /// The start, and the position after each move. None if the game is of another kind of draughts,
  /// or its FEN is bad.
  std::vector<Position> positions{};
  std::vector<Move> moves{};
  std::optional<std::string> error{};  ///< why the game cannot go on from there
  std::uint32_t error_line = 0;
};

Replay replay(const PdnGame& game);

/// The index of the earliest position that could come again after `positions[index]`.
std::size_t first_repeatable(const Replay& game, std::size_t index);

}  // namespace plywood::checkers
