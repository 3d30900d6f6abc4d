// A node whose children are open to several threads. ybw.hpp decides which nodes those are.
#pragma once

#include <atomic>
#include <mutex>

#include "core/move_list.hpp"
#include "core/scheduler.hpp"
#include "parallel/runtime.hpp"

namespace plywood {

/// Whether a split has work on offer that nobody has come for. While any split has, no thread can
/// be idle: this tells a task so without a counter that all threads would write.
struct alignas(cache_line) Vacancy {
  const Vacancy* above;
  std::atomic<bool> is_open{false};
};

inline bool any_open(const Vacancy* vacancy) {
  for (; vacancy != nullptr; vacancy = vacancy->above) {
    if (vacancy->is_open.load(std::memory_order_relaxed)) return true;
  }
  return false;
}

/// The younger brothers of one node. It lives on its owner's stack.
template <class Searcher, SiblingsOf<Searcher> Siblings, class Scheduler>
class SplitPoint {
 public:
  SplitPoint(Team& team, Searcher& owner, Siblings& siblings, Scheduler for_helpers,
             Vacancy& vacancy)
      : owner_(owner),
        siblings_(siblings),
        for_helpers_(for_helpers),
        vacancy_(vacancy),
        cutoff_(&owner.task().scope()),
        helpers_(team) {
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
    if (index + 1 < children_.size()) invite();
    for (; index < children_.size() && !cutoff_.raised(); index = take()) {
      const auto reply = siblings_.visit(searcher, children_[index]);
      if (searcher.task().aborted()) return;
      const std::scoped_lock lock(recording_);
      if (!cutoff_.raised() && siblings_.record(children_[index], reply)) cutoff_.raise();
    }
  }

  void invite() {
    vacancy_.is_open.store(true, std::memory_order_relaxed);
    helpers_.offer([this](int thread) { help(thread); });
  }

  void help(int thread) {
    close_vacancy();
    if (cursor_.load(std::memory_order_relaxed) >= children_.size() || cutoff_.raised()) return;
    Searcher helper = owner_.fork(thread, cutoff_, for_helpers_);
    work(helper);
  }

  std::size_t take() {
    const std::size_t index = cursor_.fetch_add(1, std::memory_order_relaxed);
    if (index + 1 == children_.size()) close_vacancy();
    return index;
  }

  void close_vacancy() { vacancy_.is_open.store(false, std::memory_order_relaxed); }

  Searcher& owner_;
  Siblings& siblings_;
  const Scheduler for_helpers_;  ///< a copy, since the owner's changes as it goes deeper
  Vacancy& vacancy_;
  MoveList<typename Siblings::Child, Siblings::capacity> children_;
  /// Polled by every task below, so it keeps clear of the fields that are written often.
  alignas(cache_line) AbortFlag cutoff_;
  alignas(cache_line) std::atomic<std::size_t> cursor_{0};
  std::mutex recording_;  ///< held for a few instructions, once a subtree
  Helpers helpers_;
};

}  // namespace plywood
