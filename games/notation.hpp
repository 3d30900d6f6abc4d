// What the notations of all games have in common: the forms that positions and games come in, and
// what comes with them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/game.hpp"
#include "core/text/errors.hpp"

namespace plywood {

/// A grid of stones as numbers, row by row from the top. 0 is empty, 1 is the first player's stone,
/// and 2 or -1 is the second player's.
struct Cells {
  std::vector<int> values;
  /// As an array has it: {rows, columns}, or nothing for a flat list. With {2, rows, columns} or
  /// {rows, columns, 2}, the values are two planes of 0 and 1, one for each player.
  std::vector<int> shape{};
};

struct NamedMove {
  std::string name;   ///< as records write it, such as g1f3
  std::string shown;  ///< as players write it, such as Nf3
};

/// Gives each side's pieces a terminal colour, or leaves them plain.
struct Palette {
  bool coloured = false;

  std::string operator()(Side side, const std::string& text) const {
    if (!coloured) return text;
    return (side == Side::first ? "\x1b[1;31m" : "\x1b[1;36m") + text + "\x1b[0m";
  }

  /// For `x`, `o` and any other cell.
  std::string stone(char cell) const {
    if (cell == 'x' || cell == 'X') return (*this)(Side::first, {cell});
    return cell == 'o' || cell == 'O' ? (*this)(Side::second, {cell}) : std::string{cell};
  }
};

/// Where a position's text stands, which decides what else it may hold.
enum class TextForm : std::uint8_t {
  line,        ///< a position, perhaps followed by what is known of it
  moves_cell,  ///< in a table's column of moves, so it is read as moves if it can be
  bare,        ///< a position and nothing else
};

/// How a line of a file relates to the positions in it.
enum class LineRole : std::uint8_t {
  position,
  digit_row,    ///< a position, but one that could also be a row of a board of digits
  digit_board,  ///< a whole board of numbers
  grid_row,     ///< one row of a board drawn over several lines
  frame,        ///< decoration, if it is next to such a board
  heading,      ///< names the fields of the lines below, and can be skipped
};

enum class Phase : std::uint8_t { opening, middlegame, endgame };

/// For a game that uses something up, such as empty cells: each phase takes a third of it.
constexpr Phase phase_by_thirds(int left, int all) {
  return 3 * left > 2 * all ? Phase::opening : 3 * left > all ? Phase::middlegame : Phase::endgame;
}

/// What the input says the answer should be.
struct Expectation {
  std::vector<std::string> best_moves{};
  std::vector<std::string> avoided_moves{};
  bool or_any_mate_in_one = false;
  std::optional<int> mate{};
  std::optional<Score> score{};
  std::optional<Outcome> outcome{};
  std::vector<std::pair<std::string, int>> points{};  ///< of these moves; any other has none
};

/// The moves that led to a position, from as far back as could be repeated.
struct Prelude {
  std::string start{};  ///< empty if none is known
  std::vector<std::string> moves{};
};

/// What comes with a position.
struct InputNotes {
  std::optional<std::string> id{};
  std::vector<std::string> warnings{};
  Expectation expected{};
  Prelude prelude{};
};

/// A game from the starting position, as it was read.
struct RecordedGame {
  std::vector<std::string> moves{};  ///< they may be illegal
  std::vector<std::string> warnings{};
};

/// A list of moves that is a game only up to a point.
class BadMove : public InputError {
 public:
  BadMove(const std::string& cause, std::vector<std::string> moves_before)
      : InputError(cause), legal_moves(std::move(moves_before)) {}

  std::vector<std::string> legal_moves;
};

/// Names and values as PGN has them, such as {"White", "Morphy"}.
using Tags = std::vector<std::pair<std::string, std::string>>;

/// A game to be written.
struct Transcript {
  Tags tags;
  std::string start;
  std::vector<NamedMove> moves{};
  std::string end{};                ///< the position after the moves
  std::optional<Outcome> result{};  ///< for the first player, if the game is over
};

/// How a game appears in files. The defaults suit a game that has no file format of its own.
class FileNotation {
 public:
  virtual ~FileNotation() = default;

  /// Could a table's column of this name, in lower case, hold positions? Higher is likelier.
  virtual int column_rank(std::string_view name) const;
  virtual LineRole role_of(std::string_view /*line*/) const { return LineRole::position; }
  /// Moves are set apart by spaces or commas, which they need not be if each is a digit. Throws
  /// InputError.
  virtual RecordedGame read_game(std::string_view text, TextForm form) const;
  /// The moves in comments and then the last position, so that `solve` and `analyze` can read it.
  virtual std::string write_game(const Transcript& played) const;
};

/// Without the space and the double quotes around it.
std::string_view unquoted(std::string_view text);

}  // namespace plywood
