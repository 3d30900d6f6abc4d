// Chess games in Portable Game Notation, from files and from the cells of tables.
#pragma once

#include "games/chess/pgn/replay.hpp"
#include "library/batch/read/games.hpp"

namespace plywood {

/// It keeps the game's text, for the writer that adds reviews to it.
struct PgnRecord final : GameRecord {
  Prelude prelude_to(std::size_t move) const override { return prelude_of(replay.plies, move); }
  /// With room to write it back, and to read the next game meanwhile.
  std::size_t bytes() const override {
    return GameRecord::bytes() + 3 * (pgn.bytes() + replay.plies.size() * sizeof(chess::Ply));
  }

  chess::PgnGame pgn{};
  chess::Replay replay{};
  SavedForm saved_form{};
  std::vector<double> added_clocks{};  ///< for each ply, if its row had them and its text did not
};

std::unique_ptr<InputReader> pgn_games(LineReader& lines, ReadContext& context);
/// The game that the source's row holds. Text that is no game gives one with an error.
std::shared_ptr<const GameRecord> pgn_game_in(const GameSource& source, ReadContext& context);

/// The position that a row holds: with the variant that it names, and if it is moves, from its
/// start. Throws InputError.
Problem chess_problem(const Input& input, const GameStart& start, const BuiltInGame& game);

}  // namespace plywood
