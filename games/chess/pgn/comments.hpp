// What programs leave in the comments of a PGN game: commands such as `[%clk]`, and verdicts.
#pragma once

#include "games/chess/pgn/replay.hpp"

namespace plywood::chess {

struct MoveComments {
  std::optional<double> clock{};  ///< the mover's seconds left
  std::string prose{};            ///< all that is neither a command nor Plywood's verdict
};

MoveComments read_comment(std::string_view text);
/// Those on a move of the main line.
MoveComments comments_on(const PgnGame& game, const Ply& ply);
/// The prose of those before the first move.
std::string introduction_to(const PgnGame& game);

/// The words that start the one sentence which Plywood adds to a bad move.
inline constexpr std::string_view own_verdict = "Plywood's verdict:";

/// Leaves what else the comment holds.
std::string without_own_verdict(std::string_view comment);

/// Such as Lichess's "Mistake. Nf3 was best.", on the main line.
bool has_machine_verdicts(const PgnGame& game);

/// Drops each with the mark that it names, and with its line unless someone has added to that. What
/// else its comment holds stays. Only the tokens change, and not the text.
void drop_machine_verdicts(PgnGame& game);

}  // namespace plywood::chess
