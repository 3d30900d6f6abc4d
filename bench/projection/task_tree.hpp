// What a scheduler sees of a search: which nodes had which children, and how large those were.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "core/scheduler.hpp"

namespace plywood::bench {

/// The search of one child. It may hand several nodes to the scheduler, as when it searches again.
struct Visit {
  /// One node's children, as far as a serial search went.
  struct Branch {
    Depth depth = 0;
    std::uint64_t nodes = 0;
    std::vector<Visit> visits{};
    int spared = 0;  ///< the children after a cutoff
  };

  std::uint64_t nodes = 0;
  std::vector<Branch> branches{};  ///< without those that are too small for any rule to split
};
using Branch = Visit::Branch;

/// The serial scheduler, taking notes.
struct TreeRecorder {
  static constexpr std::uint64_t least_nodes = 25;

  template <class Searcher, SiblingsOf<Searcher> Siblings>
  void search_siblings(Searcher& searcher, Siblings& siblings) {
    Visit* const parent = current;
    Branch branch{siblings.depth()};
    bool is_cut = false;
    typename Siblings::Child child;
    while (!is_cut && siblings.next(child)) {
      const std::uint64_t before = searcher.task().nodes();
      Visit& visit = *(current = &branch.visits.emplace_back());
      is_cut = search_child(searcher, siblings, child);
      visit.nodes = searcher.task().nodes() - before;
      branch.nodes += visit.nodes;
    }
    current = parent;
    if (branch.nodes < least_nodes) return;
    while (is_cut && siblings.next(child)) ++branch.spared;
    parent->branches.push_back(std::move(branch));
  }

  Visit* current;
};

}  // namespace plywood::bench
