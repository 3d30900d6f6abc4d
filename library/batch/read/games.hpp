// Recorded games, whatever their notation, and the inputs that they give: the position before each
// move, and then a mark for the game's end.
#pragma once

#include "library/batch/read/input.hpp"

namespace plywood {

/// Every move's record repeats its game's tags, so they are cut.
inline constexpr std::size_t longest_tag = 200;
inline constexpr std::size_t longest_comment = 2000;

struct PlayedMove {
  std::string name;               ///< legal where it is played, or `null_move`
  std::uint32_t line = 0;         ///< of the game's text, from 0
  std::optional<double> clock{};  ///< the mover's seconds left
  std::string comment{};
};

/// One game as it was read. Any game can fill it. A notation whose games are written back with
/// their reviews derives from it, to keep their text.
struct GameRecord {
  virtual ~GameRecord() = default;
  /// The part of the game that the position before this move could repeat, if there is any.
  virtual Prelude prelude_to(std::size_t /*move*/) const { return {}; }
  /// The memory that it holds.
  virtual std::size_t bytes() const { return moves.size() * sizeof(PlayedMove); }

  bool is_game = true;      ///< and not just text between games, such as a last comment
  bool is_diagram = false;  ///< it is only a start, which is a position to analyse, as in a puzzle
  std::array<std::string, 2> players{};
  Tags tags{};                      ///< those that records show, `Result` among them
  std::optional<Position> start{};  ///< none only if there is an error and no move
  std::string introduction{};       ///< the comment before the first move
  std::vector<PlayedMove> moves{};
  std::vector<std::string> warnings{};
  std::optional<std::string> error{};  ///< why it cannot go on after its moves
  std::uint32_t error_line = 0;
};

/// Where a game was found.
struct GameSource {
  std::function<std::string(std::uint32_t line_of_game)> place;
  Input row{};  ///< if it is an argument, a line or a cell: all its inputs carry these cells
};

// These count the game and its records in `context`, and return null if it is another shard's or
// another player's.

std::unique_ptr<InputReader> inputs_of_game(std::shared_ptr<const GameRecord> game,
                                            GameSource source, ReadContext& context);
/// Of the game whose moves `row` holds.
std::unique_ptr<InputReader> inputs_of_game(Input row, ReadContext& context);

/// A game with no moves, whose comment keeps the row's text for output that is made of games.
std::string comment_on_no_game(const Input& row, std::string_view cause, Spelling spelling);

// What a row of a table or a JSON record says about its game, beside the moves. The names are those
// of PGN's tags, of Lichess's and Chess.com's exports, and of well-known data sets.

/// What is not stated is empty.
struct GameDetails {
  std::array<std::string, 2> players{};  ///< the one who moves first, and the other
  std::string result{};                  ///< as in PGN: `1-0`, `0-1` or `1/2-1/2`
  Tags tags{};                           ///< the others of PGN, such as `Date`
  std::vector<double> clocks{};          ///< the mover's seconds left after each ply
};

GameDetails details_in(const Input& row, const BuiltInGame& game);

/// Which game the row's moves belong to.
struct GameStart {
  std::string variant{};
  std::string start{};     ///< the position that they are played from
  std::string position{};  ///< one that they either reach from the usual start, or are played from
};

/// Throws InputError if the row is of a game with other rules.
GameStart start_in(const Input& row, const BuiltInGame& game);

}  // namespace plywood
