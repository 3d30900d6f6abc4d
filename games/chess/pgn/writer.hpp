// Writes a game back in PGN's export form, with an engine's remarks added.
#pragma once

#include <string>
#include <vector>

#include "games/chess/pgn/replay.hpp"

namespace plywood::chess {

/// What to add to one main-line move. Adding the same again changes nothing.
struct Remark {
  std::string evaluation{};  ///< for `[%eval]`, which replaces an earlier one; may be empty
  int glyph = 0;             ///< added unless the move is marked already
  std::vector<std::string> better{};  ///< in SAN; a variation, unless one starts with that move
  std::optional<double> clock{};      ///< the mover's seconds left, for `[%clk]`
  /// What is wrong with the move, such as "allows mate in 2". It replaces an earlier one.
  std::string harm{};
  std::vector<std::string> refutation{};  ///< in SAN, from the opponent's reply on
};

/// `remarks` is parallel to the plies. From an error on, the game is left as it is. The text ends
/// in an empty line. Unless it `is_unicode`, its letters are only bytes of an unknown encoding.
std::string write_pgn(const PgnGame& game, const Replay& replay, const std::vector<Remark>& remarks,
                      bool is_unicode = true);

std::string tag_line(std::string_view name, std::string_view value, bool is_unicode = true);

/// A game that was played here, and not read.
struct NewGame {
  std::vector<std::pair<std::string, std::string>> tags;  ///< the last is the result
  std::string fen;
  bool chess960 = false;
  std::vector<std::string> moves{};  ///< in SAN
};

std::string write_pgn(NewGame game);

}  // namespace plywood::chess
