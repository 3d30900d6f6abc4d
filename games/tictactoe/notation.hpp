// Tic-tac-toe as text: `X../..O/...`, and cells from 0 to 8.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "games/palette.hpp"
#include "games/tictactoe/tictactoe.hpp"

namespace plywood::tictactoe {

struct Notation {
  using Rules = TicTacToe;
  static constexpr std::array players{"X", "O"};

  /// Throws InputError.
  static Rules::Position read(std::string_view text);
  static std::string write(Rules::Position at);
  static std::string draw(Rules::Position at, Palette palette);
  static std::string name(Cell cell) { return std::to_string(static_cast<int>(cell)); }
  static std::vector<Cell> all_moves();
  static int plies(Rules::Position at, Score score) {
    return plies_to_finish(Rules::cells, at.ply(), score);
  }

  Rules game;
};

}  // namespace plywood::tictactoe
