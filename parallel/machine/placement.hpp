// Which CPU each thread should run on. A pure function, so that it can be tested on machines that
// are only described.
#pragma once

#include <cstdint>
#include <vector>

#include "parallel/machine/topology.hpp"
#include "parallel/runtime.hpp"

namespace plywood {

enum class Pinning : std::uint8_t {
  none,     ///< left to the system
  cores,    ///< a core each, the fastest first; then their second CPUs
  compact,  ///< all CPUs of a core before the next core
  spread,   ///< like `cores`, but to each NUMA node and package in turn
};

/// The CPU of each thread; empty for `none`. More threads than CPUs go round again.
std::vector<Cpu> place_threads(const Machine& machine, Pinning pinning, int threads);

/// The NUMA node of each thread, for a search that leaves the choice of CPU to the system. Nodes
/// get threads in proportion to their CPUs, and neighbours stay together, since they may share a
/// job's table. Empty if one node has cores for all.
std::vector<int> numa_nodes_for(const Machine& machine, int threads);

/// Pins a team's threads as they join, and frees them as they leave: threads move between teams,
/// and a pin would go with them. The topology must outlive it.
Team::Observer pinning_observer(const Topology& topology, Pinning pinning, int threads);

}  // namespace plywood
