// Replays a recorded search on virtual cores, by the rules of parallel/ybw.hpp, split.hpp and
// oneTBB's stealing. The tree is the serial search's, so it shows idleness, the costs of splits and
// the work that cutoffs waste, but not the nodes that a table filled in another order would add.
#pragma once

#include "bench/projection/task_tree.hpp"
#include "parallel/ybw.hpp"

namespace plywood::bench {

/// In the time that one node takes.
struct Costs {
  double split = 0;
  double steal = 0;
};

struct Scenario {
  int cores = 1;
  SplitRule rule{};
  Costs costs{};
};

struct Replay {
  double time = 0;  ///< in the same unit
  std::uint64_t splits = 0;
};

Replay replay(const Visit& search, const Scenario& scenario);

}  // namespace plywood::bench
