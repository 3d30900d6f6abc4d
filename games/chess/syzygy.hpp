// Ronald de Man's Syzygy endgame tablebases, read by the Fathom library.
#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "games/chess/position.hpp"

namespace plywood::chess {

/// For the side making the move, with the fifty-move rule in force.
struct TablebaseMove {
  Move move;
  Outcome outcome;
  int dtz;  ///< plies to the next capture, pawn move or mate; 0 in a dead draw
};

/// Fathom keeps its tables in globals, so only one of these may exist at a time.
class Tablebase {
 public:
  /// `folders` are separated by colons. Throws InputError if one holds no table, or a table is
  /// cut short or is no table.
  explicit Tablebase(const std::string& folders);
  Tablebase(const Tablebase&) = delete;
  Tablebase& operator=(const Tablebase&) = delete;
  ~Tablebase();

  /// Has the position few enough pieces, and no castling rights?
  bool may_hold(const Position& position) const {
    return position.occupied().count() <= most_pieces_ && !position.castling_rooks();
  }

  /// Quick enough for a search, but known only just after a capture or a pawn move.
  std::optional<Outcome> outcome(const Position& position) const;

  /// Every legal move, best first; none if a table that they need is missing.
  std::vector<TablebaseMove> moves(const Position& position) const;

 private:
  int most_pieces_ = 0;
  mutable std::mutex root_mutex_;  ///< Fathom's root probe is not thread-safe
};

}  // namespace plywood::chess
