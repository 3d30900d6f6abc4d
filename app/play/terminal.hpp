// The dialogue of a game in the terminal: boards out, moves and requests in.
#pragma once

#include <string>

#include "app/commands/options.hpp"

namespace plywood::app {

/// Plays between `options.players` until the game or the input ends. Returns the game as it would
/// be saved.
std::string play_in_terminal(const Options& options, const Engine& engine, Problem start,
                             Team& team);

}  // namespace plywood::app
