// Tic-tac-toe as a built-in game: positions such as `X../..O/...`, and cells from 0 to 8.
#pragma once

#include "games/definition.hpp"
#include "games/tictactoe/tictactoe.hpp"

namespace plywood::tictactoe {

struct Definition final : BasicDefinition<TicTacToe> {
  Definition()
      : Base({.players = {"X", "O"},
              .rows = 3,
              .columns = 3,
              .in_a_row = 3,
              .aliases = "noughtsandcrosses",
              .counts_plies = true,
              .small_lead = 2}) {}

  Reading<Position> read(std::string_view text, TextForm /*form*/) const override {
    return from_cells(read_square_grid(unquoted(text), 3));
  }
  Reading<Position> from_cells(std::string_view cells) const override;
  std::string write(const Position& at) const override;
  std::string draw(const Position& at, Palette palette) const override;
  std::string name(const Position& /*root*/, Cell cell) const override {
    return std::to_string(static_cast<int>(cell));
  }
  std::vector<Cell> all_moves() const override;

  std::optional<int> plies(const Position& at, Score exact) const override {
    return plies_to_finish(TicTacToe::cells, at.ply(), exact);
  }
};

auto with_definition(const GameOptions& /*options*/, auto use) {
  return use(std::make_unique<Definition>());
}

}  // namespace plywood::tictactoe
