// The exact value of every move of a position, for a page that shows each as soon as it is proven.
#pragma once

#include "app/board/exchange.hpp"

namespace plywood::board {

/// Reports and returns a JSON object whose `moves` has, for each legal move and for its mover, what
/// is proven so far: the `outcome`, the exact `score`, and the `plies` to the end, which are at
/// most so many while there is no score.
std::string explore(Engine& engine, const Position& position, Seconds time, Exchange& exchange);

}  // namespace plywood::board
