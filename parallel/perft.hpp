#pragma once

#include <atomic>
#include <cstdint>
#include <vector>

#include "core/perft.hpp"
#include "parallel/runtime.hpp"

namespace plywood {

/// Counts the same paths as `perft`, sharing out the positions two plies down.
template <Game G>
std::uint64_t parallel_perft(Team& team, const G& game, const PositionOf<G>& root, Depth depth,
                             const AbortFlag& stop) {
  constexpr Depth shallowest_shared = 4;
  if (depth < shallowest_shared || team.size() == 1) return perft(game, root, depth, stop);

  std::vector<PositionOf<G>> starts;
  for (const auto move : game.moves(root)) {
    const auto child = game.after(root, move);
    for (const auto reply : game.moves(child)) starts.push_back(game.after(child, reply));
  }
  std::atomic<std::uint64_t> paths{0};
  for_each_part(team, static_cast<int>(starts.size()), [&](int part, int /*thread*/) {
    paths += perft(game, starts[static_cast<std::size_t>(part)], depth - 2, stop);
  });
  return paths;
}

}  // namespace plywood
