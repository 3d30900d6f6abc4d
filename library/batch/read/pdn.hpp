// Checkers games in Portable Draughts Notation, from files and from the cells of tables.
#pragma once

#include "games/checkers/pdn/replay.hpp"
#include "library/batch/read/games.hpp"

namespace plywood {

/// It keeps the game's text, for the writer that adds reviews to it.
struct PdnRecord final : GameRecord {
  Prelude prelude_to(std::size_t move) const override;
  std::size_t bytes() const override {
    return GameRecord::bytes() + pdn.bytes() + replay.moves.size() * sizeof(checkers::Position);
  }

  checkers::PdnGame pdn{};
  checkers::Replay replay{};
  SavedForm saved_form{};
};

std::unique_ptr<InputReader> pdn_games(LineReader& lines, ReadContext& context);
/// The game that the source's row holds. Text that is no game gives one with an error.
std::shared_ptr<const GameRecord> pdn_game_in(const GameSource& source, ReadContext& context);

/// The position that a row holds: if it is moves, from the start that the row names. Throws
/// InputError.
Problem checkers_problem(const Input& row, const BuiltInGame& game);

}  // namespace plywood
