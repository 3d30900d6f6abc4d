#include "parallel/machine/placement.hpp"

#include <array>
#include <map>
#include <optional>

namespace plywood {

namespace {

/// The lowest goes first.
using Rank = std::array<int, 5>;

std::vector<Cpu> in_order_of_use(const Machine& machine, Pinning pinning) {
  std::map<int, int> seen_on_core;
  std::map<std::array<int, 4>, int> seen_in_domain;
  std::map<int, int> first_node;  // of each package
  std::map<Rank, Cpu> ranked;
  for (const Cpu& cpu : machine.cpus) {
    const int sibling = seen_on_core[cpu.core]++;
    const int turn = seen_in_domain[{cpu.package, cpu.numa_node, cpu.kind, sibling}]++;
    const int node =
        cpu.numa_node - first_node.try_emplace(cpu.package, cpu.numa_node).first->second;
    const bool spread = pinning == Pinning::spread;
    ranked[{pinning == Pinning::compact ? 0 : sibling, -cpu.kind, spread ? turn : 0,
            spread ? node : 0, static_cast<int>(ranked.size())}] = cpu;
  }
  std::vector<Cpu> cpus;
  cpus.reserve(ranked.size());
  for (const auto& [rank, cpu] : ranked) cpus.push_back(cpu);
  return cpus;
}

}  // namespace

std::vector<Cpu> place_threads(const Machine& machine, Pinning pinning, int threads) {
  if (pinning == Pinning::none) return {};
  const std::vector<Cpu> order = in_order_of_use(machine, pinning);
  std::vector<Cpu> places(static_cast<std::size_t>(threads));
  for (std::size_t thread = 0; thread < places.size(); ++thread) {
    places[thread] = order[thread % order.size()];
  }
  return places;
}

std::vector<int> numa_nodes_for(const Machine& machine, int threads) {
  const int nodes = machine.count(&Cpu::numa_node);
  if (nodes < 2 || threads <= machine.count(&Cpu::core) / nodes) return {};
  std::vector<int> places(static_cast<std::size_t>(threads));
  for (std::size_t thread = 0; thread < places.size(); ++thread) {
    places[thread] = machine.cpus[thread * machine.cpus.size() / places.size()].numa_node;
  }
  return places;
}

Team::Observer pinning_observer(const Topology& topology, Pinning pinning, int threads) {
  if (pinning == Pinning::none) return {};
  return [&topology, places = place_threads(topology.machine(), pinning, threads)](int thread,
                                                                                   bool joining) {
    topology.bind_this_thread(joining ? std::optional(places[static_cast<std::size_t>(thread)].id)
                                      : std::nullopt);
  };
}

}  // namespace plywood
