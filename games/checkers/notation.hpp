// Positions and moves as Portable Draughts Notation (PDN) writes them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "games/checkers/checkers.hpp"

namespace plywood::checkers {

inline constexpr std::array<std::string_view, 2> players{"Black", "White"};
/// What other programs call the game, as `GameProperties::aliases` has it.
inline constexpr std::string_view aliases =
    "english american englishdraughts americancheckers englishcheckers";

/// A FEN such as `B:W18,26,K31:B1-4`, perhaps in its tag. Lidraughts adds `:H3:F20`: the plies
/// since a capture or a man's move, and the move's number. Throws InputError.
Position read_fen(std::string_view text);
std::string write_fen(const Position& at);
/// With the `H` field if it is not 0, so that the forty-move rule reads back too.
std::string write_fen_with_clock(const Position& at);

/// `11-15`, or with every landing `14x23x30`.
std::string write_move(Move move);
/// The legal moves that the text could mean. A capture may leave out any landing but its last.
std::vector<Move> moves_fitting(const Position& at, std::string_view text);
/// Throws InputError unless exactly one fits.
Move read_move(const Position& at, std::string_view text);

/// The kind of draughts that has a square of this name, if English draughts does not.
std::string_view kind_with_square(std::string_view square);
/// The words that refuse a game or position of that kind.
std::string not_english(std::string_view evidence, std::string_view kind);

}  // namespace plywood::checkers
