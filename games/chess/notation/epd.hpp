// Extended Position Description: a FEN, then operations such as `bm Qg6; id "WAC.001";`.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "games/chess/notation/fen.hpp"

namespace plywood::chess {

struct Epd {
  Setup setup;
  std::optional<std::string> id{};
  std::vector<Move> best_moves{};     ///< bm
  std::vector<Move> avoided_moves{};  ///< am
  std::optional<int> mate{};          ///< dm, or `bm #3`: in moves, negative when mated
  /// As in the Strategic Test Suite: `c8 "10 2"; c9 "f4f5 d4e5"`, or else `c0 "f5=10, Be5+=2"`.
  std::vector<std::pair<Move, int>> points{};
};

/// Reads a plain FEN too, and operations with no semicolon between them. Unknown operations are
/// ignored, and a known one that makes no sense becomes a warning. Throws InputError for a bad
/// position.
Epd read_epd(std::string_view line, bool chess960 = false);

}  // namespace plywood::chess
