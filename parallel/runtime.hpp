// Threads, as the parallel searches see them. runtime_tbb.cpp implements this on oneTBB.
#pragma once

#include <functional>
#include <memory>

#include "core/table/huge_buffer.hpp"

namespace plywood {

/// Lets the whole process run this many threads, even more than it has CPUs. That is for a program
/// to decide, before it makes a Team; library code lives within the limit that it finds.
class ThreadAllowance {
 public:
  explicit ThreadAllowance(int threads);
  ThreadAllowance(const ThreadAllowance&) = delete;
  ThreadAllowance& operator=(const ThreadAllowance&) = delete;
  ~ThreadAllowance();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Threads that steal work from one another. Each has a number below `size()`, though fewer run at
/// once if the process's limit is lower.
class Team {
 public:
  /// Hears a thread's number as it joins the team (true) and as it leaves (false).
  using Observer = std::function<void(int thread, bool joining)>;

  explicit Team(int threads);
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;
  ~Team();

  int size() const { return size_; }
  /// Before any work.
  void observe(Observer observer);

  /// Runs `work` on this thread as a member of the team, and tells it its number. While it waits
  /// for helpers, the thread takes on no work but theirs.
  void run(const std::function<void(int thread)>& work);

  /// A step of `stream`, given the number of the thread that takes it.
  using Step = std::function<void(int thread)>;
  /// Calls `source`, on one thread at a time, until it returns an empty step, and takes up to
  /// `size()` steps at once.
  void stream(const std::function<Step()>& source);

 private:
  friend class Helpers;
  struct State;
  int size_;
  std::unique_ptr<State> state_;
};

/// Work on offer to a team's idle threads; use it within `Team::run`. What nobody has taken is run
/// by `wait`, so helpers need not run at the same time and must never wait for each other.
class Helpers {
 public:
  explicit Helpers(Team& team);
  Helpers(const Helpers&) = delete;
  Helpers& operator=(const Helpers&) = delete;
  ~Helpers();

  /// A helper may offer further work.
  void offer(std::function<void(int thread)> work);
  void wait();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Calls `work(part, thread)` once for each part below `parts`, on as many threads as are idle.
inline void for_each_part(Team& team, int parts, const std::function<void(int, int)>& work) {
  team.run([&](int own_thread) {
    Helpers helpers(team);
    for (int part = 1; part < parts; ++part) {
      helpers.offer([&work, part](int thread) { work(part, thread); });
    }
    if (parts > 0) work(0, own_thread);
    helpers.wait();
  });
}

/// For parts that run until they are told to stop: if one throws, `stop` tells the others.
inline void for_each_part(Team& team, int parts, const std::function<void(int, int)>& work,
                          const std::function<void()>& stop) {
  for_each_part(team, parts, [&](int part, int thread) {
    try {
      work(part, thread);
    } catch (...) {
      stop();
      throw;
    }
  });
}

/// Zeroes and pages in a table. A page lands on the NUMA node of the thread that touches it first.
inline void zero_in_parallel(Team& team, HugeBuffer& memory) {
  for_each_part(team, team.size(), [&](int part, int /*thread*/) {
    memory.zero(static_cast<std::size_t>(part), static_cast<std::size_t>(team.size()));
  });
}

}  // namespace plywood
