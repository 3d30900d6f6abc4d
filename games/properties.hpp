// What a built-in game is opened with, and what it says about itself. Code outside a game's folder
// goes by these properties, and never by the game's name.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/algorithm.hpp"

namespace plywood {

/// The length of Connect Four's winning line, unless `inarow` gives another.
inline constexpr int usual_in_a_row = 4;

/// A built-in game, and its board and rules. An option that the game does not have is refused.
struct GameOptions {
  std::string name = "chess";
  std::optional<std::string> size{};    ///< such as "7x6"
  std::optional<std::string> rules{};   ///< such as "empty-capture"
  std::optional<std::string> book{};    ///< the path of an opening book
  std::optional<std::string> syzygy{};  ///< folders of tablebases, set apart by colons
  bool no_book = false;                 ///< not even the one that is built in
  bool zero_based = false;              ///< columns count from 0
  bool chess960 = false;                ///< castling is written king takes rook
  std::optional<int> inarow{};  ///< the length of the line that wins Connect Four, from 3 to 6

  bool operator==(const GameOptions&) const = default;
};

enum class Evaluation : std::uint8_t { fast, strong };

/// The unit in which players count the way to a forced win: "wins in 5 plies" or "mate in 3".
enum class WinDistance : std::uint8_t { plies, moves };

/// How whole games are kept in files: as a list of moves, in Portable Game Notation, or in Portable
/// Draughts Notation.
enum class GameFormat : std::uint8_t { move_list, pgn, pdn };

/// What an opening book holds: good moves, or the exact scores that `plywood book` works out.
enum class BookKind : std::uint8_t { none, moves, exact_scores };

/// The properties of a game with its size and rules chosen.
struct GameProperties {
  // The rules

  std::array<std::string_view, 2> players;
  std::array<std::string_view, 2> stones{};  ///< how each side is drawn, if its name does not tell
  std::string size{};                        ///< empty unless the game has several
  std::string rules{};                       ///< likewise
  int rows = 0;                              ///< if the position is a grid of stones
  int columns = 0;
  int in_a_row = 0;                ///< the length of the line that wins, if one does
  bool moves_are_columns = false;  ///< a stone is dropped into a column
  bool has_castling = false;

  // The notation

  /// What other programs' records call the game: in lower case, with spaces between the names.
  std::string_view aliases{};
  bool has_san = false;  ///< players write moves in algebraic notation, and programs do not
  WinDistance win_distance = WinDistance::plies;
  GameFormat game_format = GameFormat::move_list;
  bool has_uci_engines = false;  ///< other programs play it by the Universal Chess Interface

  // What is known without a search

  BookKind book = BookKind::none;
  bool has_built_in_book = false;
  bool has_tablebases = false;  ///< follows from the game's type

  // Searching and solving

  Algorithm parallel_search = Algorithm::ybw;  ///< the one that suits the game best
  bool has_two_evaluations = false;            ///< a fast one and a strong one
  bool takes_full_width = false;               ///< `EngineOptions::full_width` may be set
  bool has_wdl = false;       ///< a score comes with the chances to win, to draw and to lose
  bool is_solvable = false;   ///< follows from the game's type
  bool is_small = false;      ///< every position can be solved while someone waits
  bool counts_plies = false;  ///< an exact score tells how long the game lasts
  /// A lead that matters but does not yet decide, such as a pawn, on the evaluation's scale.
  int small_lead = 100;

  /// How many stones a column takes, or 0 if the game's moves are not columns.
  int column_height() const { return moves_are_columns ? rows : 0; }
};

/// How many of a thousand games would be won, drawn and lost.
struct Wdl {
  static constexpr int all = 1000;

  int wins;
  int draws;
  int losses;

  static constexpr Wdl sure_draw() { return {0, all, 0}; }

  /// From the opponent's view.
  constexpr Wdl operator-() const { return {losses, draws, wins}; }
  constexpr bool operator==(const Wdl&) const = default;
};

}  // namespace plywood
