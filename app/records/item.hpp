#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "games/chess/replay.hpp"

namespace plywood::app {

inline constexpr const char* null_move = "0000";

/// Where in a PGN file a position stands.
struct GameContext {
  std::uint64_t game = 0;  ///< from 1, over all inputs
  std::uint64_t ply = 0;   ///< of the move played, from 1
  std::string white{};
  std::string black{};
  std::string played{};  ///< with castling as king takes rook; empty at the game's end
  std::vector<std::uint64_t> earlier{};  ///< hashes, for repetitions
  std::vector<std::string> warnings{};
};

struct WholeGame {
  chess::PgnGame pgn;
  chess::Replay replay;
};

/// One input, found but not yet parsed: parsing is left to the threads that search.
struct Item {
  std::uint64_t index = 0;  ///< from 1, over all inputs
  std::string source{};
  std::string text{};
  std::optional<std::string> error{};
  bool typed = false;  ///< given on the command line

  /// A table's other columns, and this row's cells in them.
  std::shared_ptr<const std::vector<std::string>> columns{};
  std::vector<std::string> cells{};

  std::optional<GameContext> context{};
  /// On the item that follows a game's last move. Unless that has an error, it is no input.
  std::shared_ptr<const WholeGame> ended_game{};

  double share_read = 0;  ///< of all input, if its size is known

  bool is_input() const { return !ended_game || error; }
  std::size_t bytes() const;
};

std::size_t bytes_of(const std::shared_ptr<const WholeGame>& game);

/// What the readers of one run count together.
struct Numbering {
  std::uint64_t inputs = 0;
  std::uint64_t games = 0;
};

/// Finds the items in one file.
class ItemReader {
 public:
  virtual ~ItemReader() = default;
  virtual std::optional<Item> next() = 0;
  /// The columns that its items carry along.
  virtual std::vector<std::string> columns() const { return {}; }
  /// A reader of games numbers and shards its items itself.
  virtual bool reads_games() const { return false; }
};

}  // namespace plywood::app
