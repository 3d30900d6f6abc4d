// The network that plans the top of a proof. One call costs about as much as fifty of the solver's
// nodes. bench/planner/ trains it.
#pragma once

#include "games/connect4/planner/weights.hpp"

namespace plywood::connect4 {

const PlannerWeights& built_in_planner();

/// For a move that the solver's rules settle, or that cannot be made, the answer means nothing.
ByColumn<Prospect> prospects_of_moves(const PlannerWeights& weights, const PlanQuestion& question);

}  // namespace plywood::connect4
