// YBW's scheduler on made-up trees, where the order of events can be watched.
#include <gtest/gtest.h>

#include <atomic>
#include <stdexcept>

#include "core/random.hpp"
#include "parallel/ybw.hpp"

namespace plywood::test {
namespace {

constexpr int branching = 4;
constexpr Depth height = 4;
constexpr int leaves = 256;

struct Census {
  std::atomic<int> leaves{0};
  std::atomic<int> strays{0};  ///< nodes that a thread took up while it was in another subtree
  int failing_leaf = -1;
};

/// Nodes are numbered as in a heap.
bool is_below(int node, int ancestor) {
  while (node > ancestor) node = (node - 1) / branching;
  return node == ancestor;
}

/// The deepest node on this thread's stack.
thread_local int node_in_hand = 0;

struct InHand {
  explicit InHand(int node) : outer(std::exchange(node_in_hand, node)) {}
  ~InHand() { node_in_hand = outer; }
  int outer;
};

class Walker {
 public:
  Walker(Census& census, Budget& budget, const AbortFlag& scope, YbwScheduler scheduler)
      : census_(census), task_(budget, scope), scheduler_(scheduler) {}

  Task& task() { return task_; }
  Walker fork(int /*thread*/, const AbortFlag& scope, YbwScheduler scheduler) {
    return {census_, task_.budget(), scope, scheduler};
  }

  void walk(int node, Depth depth) {
    if (!task_.take_node()) return;
    if (!is_below(node, node_in_hand)) ++census_.strays;
    if (depth == 0) return count_leaf();
    const InHand in_hand(node);
    Children children{node, depth};
    scheduler_.search_siblings(*this, children);
  }

 private:
  struct Children {
    using Child = int;
    static constexpr std::size_t capacity = branching;

    bool next(int& child) {
      child = branching * parent + ++listed;
      return listed <= branching;
    }
    bool visit(Walker& walker, int child) const {
      walker.walk(child, plies - 1);
      return false;
    }
    static bool record(int /*child*/, bool cuts_off) { return cuts_off; }
    Depth depth() const { return plies; }

    int parent;
    Depth plies;
    int listed = 0;
  };

  void count_leaf() {
    if (census_.leaves++ == census_.failing_leaf) throw std::runtime_error("a game's own fault");
    std::this_thread::yield();
  }

  Census& census_;
  Task task_;
  YbwScheduler scheduler_;
};

void walk_tree(Team& team, Census& census) {
  Budget budget;
  team.run([&](int /*thread*/) {
    Walker(census, budget, budget.flag(), YbwScheduler(team, {0, 0, 8})).walk(0, height);
  });
}

TEST(Splits, AnOwnerThatWaitsWorksOnlyBelowItsSplit) {
  for (const int threads : {1, 2, 8}) {
    Team team(threads);
    for (int round = 0; round < 10; ++round) {
      Census census;
      walk_tree(team, census);
      EXPECT_EQ(census.leaves, leaves) << threads;
      EXPECT_EQ(census.strays, 0) << threads;
    }
  }
}

TEST(Splits, AnExceptionOnAnyThreadReachesTheCaller) {
  Random random(1);
  for (const int threads : {1, 2, 8}) {
    Team team(threads);
    for (int round = 0; round < 10; ++round) {
      Census census{.failing_leaf = static_cast<int>(random.below(leaves))};
      EXPECT_THROW(walk_tree(team, census), std::runtime_error) << threads;
    }
  }
}

}  // namespace
}  // namespace plywood::test
