// Keeps each thread of an engine on one NUMA node. Memory lands on the node of the thread that
// first touches it, so a thread's history and a job's table are then near, and stay near.
#pragma once

#include <functional>
#include <vector>

#include "library/plywood/engine.hpp"

namespace plywood {

/// Calls `bind` on each thread that joins a team of the engine, with its entry in `nodes`.
void place_on_nodes(Engine& engine, const std::vector<int>& nodes,
                    const std::function<void(int node)>& bind);

/// For a program that has the machine to itself, before any work: its threads stay bound.
void place_on_this_machine(Engine& engine);

}  // namespace plywood
