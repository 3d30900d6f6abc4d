// Plywood's built-in games and their positions. docs/library.md has an example of each call, and
// lists the names that later releases keep; the headers that this one includes are not public.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "games/notation.hpp"
#include "games/properties.hpp"

namespace plywood {

class AnyGame;
class AnyPosition;
class Position;

/// A built-in game with its size, rules and books chosen. It never changes, so any thread may use
/// it, and copies share what was opened.
class PLYWOOD_PUBLIC BuiltInGame {
 public:
  /// Throws UsageError for an unknown game, or an option that is bad or is not the game's.
  explicit BuiltInGame(const GameOptions& options);

  /// What `GameOptions::name` may be.
  static std::vector<std::string> names();

  const GameOptions& options() const;
  const GameProperties& properties() const;
  /// About what could not be opened, and is done without.
  const std::vector<std::string>& warnings() const;

  Position start() const;
  /// Such as "White" or "first player".
  std::string_view player(Side side) const;
  /// Every move that can ever be legal, or none if the game has too many to list.
  std::vector<std::string> move_names() const;

 private:
  friend struct Internals;

  std::shared_ptr<const AnyGame> game_;
};

/// A position of a built-in game, with as much of the game before it as could be repeated. It never
/// changes, so any thread may use it, and copies are cheap.
///
/// A move may be given in any notation that the game reads. A bad position or an illegal move
/// throws InputError.
class PLYWOOD_PUBLIC Position {
 public:
  /// From text in any form that the command line takes.
  Position(const BuiltInGame& game, std::string_view text, TextForm form = TextForm::line);
  /// From the moves that lead to it from the start.
  static Position from_moves(const BuiltInGame& game, const std::vector<std::string>& moves);
  /// For a game whose properties have `rows` and `columns`.
  static Position from_cells(const BuiltInGame& game, const Cells& cells);

  const BuiltInGame& game() const { return game_; }
  /// It reads back as this position, though a board or a FEN leaves out the moves before it.
  const std::string& text() const;
  /// Like `text`, but always the board itself, even where `text` is the moves that led to it.
  std::string diagram() const;
  /// The board for people. If each move has a column of it, `notes` go under those.
  std::string draw(Palette palette = {}, const std::vector<std::string>& notes = {}) const;
  /// About the text that it came from, such as a castling right that was dropped.
  const std::vector<std::string>& warnings() const { return warnings_; }

  Side side_to_move() const;
  /// For the side to move, once the game is over. That includes a draw by repetition or by rule.
  std::optional<Outcome> outcome() const;
  /// A draw by repetition or by rule leaves moves, since players may go on, and so may a search.
  bool has_moves() const;
  /// The rule by which the side to move could claim a draw, such as "threefold repetition".
  std::optional<std::string_view> draw_to_claim() const;
  /// False if the game cannot be solved, or a solve from here seldom ends in seconds.
  bool is_worth_solving() const;
  /// By the game's own rule, which docs/coaching.md gives.
  Phase phase() const;

  /// As records write them, and in the order of `BuiltInGame::move_names` if it has any.
  std::vector<std::string> legal_moves() const;
  NamedMove read_move(std::string_view move) const;
  Position after(std::string_view move) const;
  Position after_moves(const std::vector<std::string>& moves) const;
  /// After a null move, in a game whose searches make them.
  Position after_pass() const;

  /// The game that `moves` make from here, as a file that the command line reads. PGN gets the
  /// `tags`, and a result.
  std::string write_game(const std::vector<std::string>& moves, const Tags& tags = {}) const;

  /// Equal positions have the same hash, but it may change from release to release.
  std::uint64_t hash() const;
  /// The same game, board and rights to move, however they were reached.
  bool operator==(const Position& other) const;

 private:
  friend struct Internals;

  Position(BuiltInGame game, std::shared_ptr<const AnyPosition> state,
           std::vector<std::string> warnings);

  BuiltInGame game_;
  std::shared_ptr<const AnyPosition> state_;
  std::vector<std::string> warnings_;
};

}  // namespace plywood
