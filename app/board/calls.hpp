// Each call's own part. They throw UsageError or InputError for a bad request.
#pragma once

#include "app/board/request.hpp"
#include "app/board/service.hpp"

namespace plywood::board {

// In positions.cpp. They need no search, so they answer at once.

/// A game's moves as players write them, and the position after `ply` of them with its legal moves.
Json describe_position(const Request& request);
/// The start and the moves that pasted `text` holds.
Json read_pasted(const Request& request);
/// The start of Chess960 that has this `number`.
Json chess960_start(const Request& request);

// In searches.cpp.

Work prepare_solve(Service& service, const Request& request);
Work prepare_analysis(Service& service, const Request& request);
/// Every move's exact value, reported as each is proven.
Work prepare_exploration(Service& service, const Request& request);
/// A move at a `level`.
Work prepare_move(Service& service, const Request& request);
/// The page of `annotate --report`, for a `file` or for the request's own game.
Work prepare_review(Service& service, const Request& request);

}  // namespace plywood::board
