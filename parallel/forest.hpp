// What both root-parallel Monte Carlo searches stand on: a private tree and seed for each thread,
// merged at the root. The trees share the lock-free table.
#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "core/mcts/mcts_options.hpp"
#include "core/mcts/root_statistics.hpp"
#include "core/scheduler.hpp"
#include "core/table/search_table.hpp"
#include "parallel/runtime.hpp"

namespace plywood {

/// `Search` is a Uct or a Puct.
template <Game G, class Search>
class Forest {
  using Result = MctsResult<MoveOf<G>>;

 public:
  /// The trees and the table together take `bytes`.
  Forest(const G& game, Team& team, std::size_t bytes)
      : game_(game),
        team_(team),
        tree_bytes_((bytes - bytes / table_share) / static_cast<std::size_t>(team.size())),
        table_(bytes / table_share),
        trees_(team.size()) {}

  void clear() { trees_.clear(); }

  Search::Memory& memory(int part) { return trees_.at(part, game_, tree_bytes_); }

  Search searcher(int part, Budget& budget, MctsOptions options) {
    options.seed = mix_bits(options.seed) + static_cast<std::uint64_t>(part);
    return Search(game_, memory(part), table_, budget, options);
  }

  /// Adds up what `grow_tree(part, allowance)` finds for all the trees at once.
  Result grow(Budget& budget, auto grow_tree) {
    table_.clear();
    std::vector<Result> results(static_cast<std::size_t>(team_.size()));
    const auto grow_part = [&](int part, int /*thread*/) {
      results[static_cast<std::size_t>(part)] = grow_tree(part, allowance(budget.limits(), part));
    };
    for_each_part(team_, team_.size(), grow_part, [&] { budget.stop(); });
    for (std::size_t part = 1; part < results.size(); ++part) merge(results[0], results[part]);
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
