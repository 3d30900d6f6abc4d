// Young Brothers Wait (Feldmann, Monien, Mysliwietz and Vornberger). A node's eldest child is
// searched alone, because it usually cuts off. If it does not, its younger brothers probably all
// need searching, and any idle thread may take one.
#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>

#include "core/move_list.hpp"
#include "core/scheduler.hpp"
#include "core/search/deepening.hpp"
#include "core/solve/solver.hpp"
#include "parallel/runtime.hpp"

namespace plywood {

/// The younger brothers of one node, open to several threads. It lives on its owner's stack.
template <class Searcher, SiblingsOf<Searcher> Siblings>
class SplitPoint {
 public:
  SplitPoint(Team& team, Searcher& owner, Siblings& siblings)
      : owner_(owner), siblings_(siblings), cutoff_(&owner.task().scope()), helpers_(team) {
    for (typename Siblings::Child child; siblings.next(child);) children_.push_back(child);
  }

  void search() {
    const AbortFlag& outer_scope = owner_.task().scope();
    owner_.task().enter(cutoff_);
    work(owner_);
    helpers_.wait();
    owner_.task().enter(outer_scope);
  }

 private:
  /// Each thread that joins invites one more, so a split that nobody is free to join costs a
  /// single task.
  void work(Searcher& searcher) {
    std::size_t index = take();
    if (index + 1 < children_.size()) helpers_.offer([this](int thread) { help(thread); });
    for (; index < children_.size() && !cutoff_.raised(); index = take()) {
      const auto reply = siblings_.visit(searcher, children_[index]);
      if (searcher.task().aborted()) return;
      const std::scoped_lock lock(recording_);
      if (!cutoff_.raised() && siblings_.record(children_[index], reply)) cutoff_.raise();
    }
  }

  void help(int thread) {
    if (cursor_.load(std::memory_order_relaxed) >= children_.size() || cutoff_.raised()) return;
    Searcher helper = owner_.fork(thread, cutoff_);
    work(helper);
  }

  std::size_t take() { return cursor_.fetch_add(1, std::memory_order_relaxed); }

  Searcher& owner_;
  Siblings& siblings_;
  MoveList<typename Siblings::Child, Siblings::capacity> children_;
  /// Polled by every task below, so it keeps clear of the fields that are written often.
  alignas(cache_line) AbortFlag cutoff_;
  alignas(cache_line) std::atomic<std::size_t> cursor_{0};
  std::mutex recording_;  ///< held for a few instructions, once a subtree
  Helpers helpers_;
};

/// Where a split is worth its cost: a steal takes about a microsecond, and waking a thread 50.
struct SplitRule {
  Depth least_depth = 3;
  /// What the elder brothers took. Their size is the best guess at the younger ones', in any game.
  std::uint64_t least_nodes = 400;

  bool allows(Depth depth, std::uint64_t nodes) const {
    return depth >= least_depth && nodes >= least_nodes;
  }
};

class YbwScheduler {
 public:
  explicit YbwScheduler(Team& team, SplitRule rule = {}) : team_(&team), rule_(rule) {}

  template <class Searcher, SiblingsOf<Searcher> Siblings>
  void search_siblings(Searcher& searcher, Siblings& siblings) const {
    const std::uint64_t nodes_before = searcher.task().nodes();
    for (typename Siblings::Child child; siblings.next(child);) {
      if (search_child(searcher, siblings, child)) return;
      if (rule_.allows(siblings.depth(), searcher.task().nodes() - nodes_before)) {
        return split(searcher, siblings);
      }
    }
  }

 private:
  template <class Searcher, class Siblings>
  [[gnu::noinline]] void split(Searcher& searcher, Siblings& siblings) const {
    SplitPoint<Searcher, Siblings>(*team_, searcher, siblings).search();
  }

  Team* team_;
  SplitRule rule_;
};

template <class Policy, class G = typename Policy::Rules>
SearchResult<MoveOf<G>> ybw_search(Team& team, SearchContext<Policy>& context, const Root<G>& root,
                                   Budget& budget, const DeepeningOptions<MoveOf<G>>& options = {},
                                   SplitRule rule = {}) {
  SearchResult<MoveOf<G>> result;
  team.run([&](int thread) {
    result = deepen(context, root, budget, options, thread, YbwScheduler(team, rule));
  });
  return result;
}

template <ProofRules R, class G = typename R::Rules>
Proof<MoveOf<G>> ybw_solve(Team& team, ProofContext<R>& context, const PositionOf<G>& root,
                           Budget& budget, const SolveOptions& options = {}, SplitRule rule = {}) {
  Proof<MoveOf<G>> proof{};
  team.run([&](int thread) {
    proof = solve(context, root, budget, options, thread, YbwScheduler(team, rule));
  });
  return proof;
}

}  // namespace plywood
