// A node whose children are open to several threads. ybw.hpp decides which nodes those are.
#pragma once

#include <atomic>
#include <exception>
#include <mutex>
#include <optional>

#include "core/move_list.hpp"
#include "core/scheduler.hpp"
#include "parallel/runtime.hpp"
#include "parallel/split.hpp"

namespace plywood {

/// The younger brothers of one node. It lives on its owner's stack.
template <class Searcher, SiblingsOf<Searcher> Siblings, class Scheduler>
class SplitPoint final : public Split {
 public:
  SplitPoint(Team& team, Searcher& owner, Siblings& siblings, const Scheduler& scheduler)
      : Split(scheduler.nearest_split()),
        team_(team),
        owner_(owner),
        siblings_(siblings),
        for_helpers_(scheduler.under(*this)),
        cutoff_(&owner.task().scope()) {
    for (typename Siblings::Child child; siblings.next(child);) children_.push_back(child);
  }

  void search() {
    if (children_.size() > 1) return share();
    if (!children_.empty()) search_child(owner_, siblings_, children_[0]);
  }

 private:
  void share() {
    offers_.emplace(team_);
    const AbortFlag& outer_scope = owner_.task().scope();
    owner_.task().enter(cutoff_);
    team_.run([this](int thread) {
      guarded([this] { work(owner_, /*invites=*/true); });
      close();
      help_the_helpers(thread);
      offers_->wait();
    });
    owner_.task().enter(outer_scope);
    if (failure_) std::rethrow_exception(failure_);
  }

  /// Each thread that takes up the offer makes it again, so a split that nobody is free to join
  /// costs a single task.
  void work(Searcher& searcher, bool invites) {
    std::size_t index = take();
    if (invites && index + 1 < children_.size()) invite();
    for (; index < children_.size() && !cutoff_.raised(); index = take()) {
      const auto reply = siblings_.visit(searcher, children_[index]);
      if (searcher.task().aborted()) return;
      const std::scoped_lock lock(recording_);
      if (!cutoff_.raised() && siblings_.record(children_[index], reply)) cutoff_.raise();
    }
  }

  void invite() {
    set_open(true);
    if (cursor_.load() >= children_.size()) return set_open(false);  // others were quicker
    offers_->offer([this](int thread) {
      count_in();
      set_open(false);
      join(thread, /*invites=*/true);
      count_out();
    });
    hand_out_work<Split>(this);
  }

  void help(int thread) noexcept override { join(thread, /*invites=*/false); }

  void join(int thread, bool invites) {
    if (cursor_.load(std::memory_order_relaxed) >= children_.size() || cutoff_.raised()) return;
    guarded([&] {
      Searcher helper = owner_.fork(thread, cutoff_, for_helpers_);
      work(helper, invites);
    });
  }

  std::size_t take() {
    const std::size_t index = cursor_.fetch_add(1);
    if (index + 1 == children_.size()) set_open(false);
    return index;
  }

  /// From here on, whoever holds a child has been counted in.
  void close() {
    cursor_.exchange(children_.size());
    set_open(false);
  }

  /// An exception ends the split, and is thrown on by the owner once all others have left.
  void guarded(auto step) try { step(); } catch (...) {
    const std::scoped_lock lock(recording_);
    failure_ = std::current_exception();
    cutoff_.raise();
  }

  Team& team_;
  Searcher& owner_;
  Siblings& siblings_;
  const Scheduler for_helpers_;  ///< a copy, since the owner's changes as it goes deeper
  MoveList<typename Siblings::Child, Siblings::capacity> children_;
  /// Polled by every task below, so it keeps clear of the fields that are written often.
  alignas(cache_line) AbortFlag cutoff_;
  alignas(cache_line) std::atomic<std::size_t> cursor_{0};
  std::mutex recording_;  ///< held for a few instructions, once a subtree
  std::exception_ptr failure_;
  std::optional<Helpers> offers_;
};

}  // namespace plywood
