// Writes PDN: a game that was read, with an engine's remarks added, or one that was played here.
#pragma once

#include "games/checkers/pdn/replay.hpp"
#include "games/chess/pgn/writer.hpp"

namespace plywood::checkers {

/// The game's own text, with the `remarks`, which are parallel to the moves that were replayed.
/// Adding the same again changes nothing. It ends in an empty line.
std::string write_pdn(const PdnGame& game, const Replay& replay,
                      const std::vector<chess::Remark>& remarks);

std::string write_pdn(const Transcript& played);

}  // namespace plywood::checkers
