// Root-parallel Monte Carlo search: a private tree and seed for each thread, merged at the root.
// The trees share only the lock-free table.
#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "core/mcts/root_statistics.hpp"
#include "core/mcts/uct.hpp"
#include "core/scheduler.hpp"
#include "parallel/runtime.hpp"

namespace plywood {

/// `Search` is a Uct or a Puct.
template <Game G, class Search = Uct<G>>
class RootMcts {
  using Move = MoveOf<G>;

 public:
  /// The trees and the table together take `bytes`.
  RootMcts(const G& game, Team& team, std::size_t bytes)
      : game_(game),
        team_(team),
        tree_bytes_((bytes - bytes / table_share) / static_cast<std::size_t>(team.size())),
        table_(bytes / table_share),
        trees_(team.size()) {}

  /// Forgets the trees that a guided search keeps.
  void clear() { trees_.clear(); }

  /// The moves come best first.
  MctsResult<Move> search(const Root<G>& root, Budget& budget, const MctsOptions& options = {}) {
    table_.clear();
    std::vector<MctsResult<Move>> results(static_cast<std::size_t>(team_.size()));
    const auto grow_tree = [&](int part, int /*thread*/) {
      MctsOptions own = options;
      own.seed = mix_bits(options.seed) + static_cast<std::uint64_t>(part);
      Search search(game_, trees_.at(part, game_, tree_bytes_), table_, budget, own);
      results[static_cast<std::size_t>(part)] =
          search.search(root, allowance(budget.limits(), part));
    };
    for_each_part(team_, team_.size(), grow_tree, [&] { budget.stop(); });
    for (std::size_t part = 1; part < results.size(); ++part) merge(results[0], results[part]);
    rank_moves(results[0].moves);
    return results[0];
  }

 private:
  static constexpr std::size_t table_share = 32;

  /// Playouts are shared out beforehand, so that the trees need no common counter.
  std::uint64_t allowance(const Limits& limits, int part) const {
    if (!limits.playouts) return std::numeric_limits<std::uint64_t>::max();
    const auto parts = static_cast<std::uint64_t>(team_.size());
    return *limits.playouts / parts +
           (static_cast<std::uint64_t>(part) < *limits.playouts % parts ? 1 : 0);
  }

  const G& game_;
  Team& team_;
  std::size_t tree_bytes_;
  SearchTable table_;
  PerThread<typename Search::Memory> trees_;
};

}  // namespace plywood
