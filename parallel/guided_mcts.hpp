// Parallel guided search. A few threads share a tree, so that together they search its best line
// deeper. More than that would wait for one another's cache lines, so a large team has several
// trees, root-parallel. All of those start from the best one that was kept, and each then searches
// its share of the root's moves.
#pragma once

#include <algorithm>
#include <atomic>
#include <deque>
#include <ranges>

#include "core/mcts/puct.hpp"
#include "core/mcts/root_statistics.hpp"
#include "core/mcts/tree_reporter.hpp"
#include "core/scheduler.hpp"
#include "parallel/runtime.hpp"

namespace plywood {

template <Game G, GuideOf<G> Guide>
class GuidedMcts {
  using Move = MoveOf<G>;

 public:
  /// In a tactical game, dealing out the root's moves finds more than a deeper best line does.
  static constexpr int usual_threads_per_tree = Tactical<G> ? 1 : 8;

  /// The trees and the table together take `bytes`.
  GuidedMcts(const G& game, Team& team, std::size_t bytes,
             int threads_per_tree = usual_threads_per_tree)
      : game_(game),
        team_(team),
        tree_count_((team.size() - 1) / threads_per_tree + 1),
        table_(MctsBytes(bytes, tree_count_).table),
        guides_(team.size()) {
    while (std::ssize(trees_) < tree_count_) {
      trees_.emplace_back(MctsBytes(bytes, tree_count_).tree,
                          std::min(threads_per_tree, team.size()));
    }
  }

  /// Forgets the trees, which are otherwise kept from move to move of a game.
  void clear() {
    for (GuidedTree<G>& each : trees_) each.forget();
  }

  /// The moves come best first.
  MctsResult<Move> search(const Root<G>& root, Budget& budget, const MctsOptions& options = {},
                          const MctsListener<Move>& listener = {}) {
    table_.clear();
    RootShares shares(trees_.size(), root.candidates(game_).size());
    if (move_trees_to(root)) deal(root, shares, budget, options);
    const auto take_part = [&](int part, int /*thread*/) {
      TreeReporter<Move> reporter(part == 0 ? listener : nullptr);
      const auto report = [&](std::uint64_t descents, Task& task) {
        reporter.advance(descents, task, [&] { return result(shares); });
      };
      searcher(part, budget, options)
          .search(root, shares, part % tree_count_,
                  playouts_for_part(budget.limits(), part, team_.size()), report);
    };
    for_each_part(team_, team_.size(), take_part, [&] { budget.stop(); });
    return result(shares);
  }

  /// The one that this thread of the team grows.
  GuidedTree<G>& tree(int part) { return trees_[part % tree_count_]; }

 private:
  Guide& guide(int part) { return guides_.at(part, game_); }

  Puct<G, Guide> searcher(int part, Budget& budget, const MctsOptions& options) {
    return {game_, tree(part), guide(part), table_, budget, options.for_part(part)};
  }

  MctsResult<Move> result(const RootShares& shares) {
    MctsResult<Move> sum{{}, shares.all_descents(), shares.all_descents()};
    for (GuidedTree<G>& each : trees_) {
      const auto reading = each.hold_still();
      merge(sum, {TreeProofs(game_, each, table_).root_statistics()});
    }
    rank_by_confidence(sum.moves);
    return sum;
  }

  void for_each(int parts, auto work) {
    for_each_part(team_, parts, [&](int part, int /*thread*/) { work(part); });
  }

  /// False if all were there already, and so have their shares.
  bool move_trees_to(const Root<G>& root) {
    std::atomic<bool> any_moved = false;
    for_each(tree_count_, [&](int part) {
      if (tree(part).move_to(game_, root)) any_moved = true;
    });
    return any_moved;
  }

  void deal(const Root<G>& root, const RootShares& shares, Budget& budget,
            const MctsOptions& options) {
    const int dealer = std::ranges::max(std::views::iota(0, tree_count_), {},
                                        [&](int part) { return tree(part).all().size(); });
    if (tree(dealer).root().is_leaf()) {
      for_each(team_.size(), [&](int part) { guide(part).begin(root.position); });
      searcher(dealer, budget, options).plant(root);
    }
    tree(dealer).sort_root_moves();
    for_each(tree_count_, [&](int part) {
      if (part != dealer) tree(part).copy_from(tree(dealer));
    });
    for (int part = 0; part < tree_count_; ++part) tree(part).keep_share(shares, part);
  }

  const G& game_;
  Team& team_;
  int tree_count_;
  SearchTable table_;
  std::deque<GuidedTree<G>> trees_;
  PerThread<Guide> guides_;
};

}  // namespace plywood
