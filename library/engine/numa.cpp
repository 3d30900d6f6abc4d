#include "library/engine/numa.hpp"

#include <utility>

#include "library/engine/resources.hpp"
#include "parallel/machine/placement.hpp"

namespace plywood {

void place_on_nodes(Engine& engine, const std::vector<int>& nodes,
                    const std::function<void(int)>& bind) {
  if (nodes.empty()) return;
  // Jobs that help each other have one team between them.
  for (int job = 0; job * engine.team(0).size() < std::ssize(nodes); ++job) {
    Team& team = engine.team(job);
    const auto first = nodes.begin() + std::ptrdiff_t{job} * team.size();
    team.observe([bind, own = std::vector(first, first + team.size())](int thread, bool joining) {
      if (joining) bind(own[static_cast<std::size_t>(thread)]);
    });
  }
}

void place_on_this_machine(Engine& engine) {
  constexpr int smallest_node = 4;  // fewer threads are not worth the time to read the topology
  const int threads = total_threads(engine.options());
  if (threads <= smallest_node) return;
  static const Topology topology;  // as it was before any thread was bound
  place_on_nodes(engine, numa_nodes_for(topology.machine(), threads), [](int node) {
    thread_local int bound_to = -1;
    if (std::exchange(bound_to, node) != node) topology.bind_this_thread_to_node(node);
  });
}

}  // namespace plywood
