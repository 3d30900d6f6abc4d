// Endings that rules judge better than the network does.
#pragma once

#include <optional>

#include "games/chess/rules/position.hpp"

namespace plywood::chess {

inline constexpr int full_scale = 64;

/// How much of its lead the side ahead can hope to turn into a win, out of `full_scale`.
int winning_scale(const Position& position, Colour ahead);

/// For the side to move, if a bare king faces one pawn or mating material. The score rises as that
/// king is driven to where it can be mated; to the network all such positions are equally won.
std::optional<Score> bare_king_score(const Position& position);

}  // namespace plywood::chess
