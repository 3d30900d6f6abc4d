// Watches a real YBW search. A thread that waits for a core still holds its work, so with more
// threads than cores this shows how much a larger machine would find to do.
#pragma once

#include <atomic>

#include "parallel/ybw.hpp"

namespace plywood::bench {

/// Of the one search that is being watched.
struct Census {
  static inline std::atomic<std::uint64_t> steals = 0;  ///< children searched by another thread
  static inline std::atomic<int> threads_at_work = 0;
  static inline std::atomic<int> children_on_offer = 0;

  /// A thread that has finished a child is idle until it takes another, or its node is done.
  static void set_at_work(bool is_at_work) {
    thread_local bool was_at_work = false;
    if (std::exchange(was_at_work, is_at_work) != is_at_work)
      threads_at_work += is_at_work ? 1 : -1;
  }
};

template <class Searcher, class Siblings>
class CountedSiblings {
 public:
  using Child = typename Siblings::Child;
  static constexpr std::size_t capacity = Siblings::capacity;

  CountedSiblings(const Searcher& owner, Siblings& siblings) : owner_(owner), siblings_(siblings) {}
  CountedSiblings(const CountedSiblings&) = delete;
  CountedSiblings& operator=(const CountedSiblings&) = delete;
  ~CountedSiblings() { offer(-on_offer_); }

  bool next(Child& child) {
    if (!siblings_.next(child)) return false;
    offer(1);
    return true;
  }

  auto visit(Searcher& searcher, const Child& child) {
    offer(-1);
    if (&searcher != &owner_) ++Census::steals;
    Census::set_at_work(true);
    const auto reply = siblings_.visit(searcher, child);
    Census::set_at_work(false);
    return reply;
  }

  bool record(const Child& child, const auto& reply) { return siblings_.record(child, reply); }
  Depth depth() const { return siblings_.depth(); }
  float cutoff_chance() const {
    if constexpr (requires { siblings_.cutoff_chance(); }) return siblings_.cutoff_chance();
    return 0;
  }

 private:
  void offer(int children) {
    on_offer_ += children;
    Census::children_on_offer += children;
  }

  const Searcher& owner_;
  Siblings& siblings_;
  std::atomic<int> on_offer_ = 0;
};

class CountingScheduler {
 public:
  /// A split gives each helper a plain scheduler, which this wraps again.
  CountingScheduler(YbwScheduler scheduler) : scheduler_(scheduler) {}

  template <class Searcher, SiblingsOf<Searcher> Siblings>
  void search_siblings(Searcher& searcher, Siblings& siblings) {
    CountedSiblings counted(searcher, siblings);
    scheduler_.search_siblings(searcher, counted);
    Census::set_at_work(true);
  }

 private:
  YbwScheduler scheduler_;
};

}  // namespace plywood::bench
