#include <tbb/global_control.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>
#include <tbb/task_scheduler_observer.h>
#include <unistd.h>

#ifdef PLYWOOD_CHECKS_LEAKS
#include <sanitizer/lsan_interface.h>
#endif

#include <exception>
#include <map>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "parallel/runtime.hpp"

namespace plywood {

namespace {

/// Every ply may hold a split, with all its moves, so stacks grow deep.
constexpr std::size_t stack_bytes = 8 * mebibyte;

int this_thread() { return tbb::this_task_arena::current_thread_index(); }

int allowed_threads() {
  using tbb::global_control;
  return static_cast<int>(global_control::active_value(global_control::max_allowed_parallelism));
}

/// A child of `fork` inherits oneTBB's state without its threads, and perhaps with their locks
/// held. So it leaves oneTBB alone, and each of its teams works on the calling thread.
bool has_lost_its_workers() {
  static const pid_t first_user = getpid();
  return getpid() != first_user;
}

/// An arena, borrowed. If teams come and go quickly, oneTBB 2021.8 does not free their arenas as
/// fast, and memory grows without bound. So each is kept for the next team of its size.
class ArenaLoan {
 public:
  explicit ArenaLoan(int threads) : threads_(threads) {
    const std::scoped_lock lock(spares().mutex);
    auto spare = spares().by_size.extract(threads);
    arena_ = spare ? std::move(spare.mapped()) : std::make_unique<tbb::task_arena>(threads);
  }
  ArenaLoan(const ArenaLoan&) = delete;
  ArenaLoan& operator=(const ArenaLoan&) = delete;
  ~ArenaLoan() {
    const std::scoped_lock lock(spares().mutex);
    spares().by_size.emplace(threads_, std::move(arena_));
  }

  tbb::task_arena& operator*() const { return *arena_; }
  tbb::task_arena* operator->() const { return arena_.get(); }

 private:
  struct Spares {
    std::mutex mutex;
    std::multimap<int, std::unique_ptr<tbb::task_arena>> by_size;
  };

  /// Never destroyed, since a team may outlive other static objects.
  static Spares& spares() {
    static auto* const all = new Spares;
    return *all;
  }

  int threads_;
  std::unique_ptr<tbb::task_arena> arena_;
};

class ArenaObserver : public tbb::task_scheduler_observer {
 public:
  ArenaObserver(tbb::task_arena& arena, Team::Observer observer)
      : tbb::task_scheduler_observer(arena), observer_(std::move(observer)) {
#ifdef PLYWOOD_CHECKS_LEAKS
    // oneTBB 2021.8 can lose its own 40-byte note of an observer that ends before its workers
    // leave.
    const __lsan::ScopedDisabler not_ours;
#endif
    observe(true);
  }
  ArenaObserver(const ArenaObserver&) = delete;
  ArenaObserver& operator=(const ArenaObserver&) = delete;
  ~ArenaObserver() override { observe(false); }

  void on_scheduler_entry(bool /*is_worker*/) override { observer_(this_thread(), true); }
  void on_scheduler_exit(bool /*is_worker*/) override { observer_(this_thread(), false); }

 private:
  Team::Observer observer_;
};

}  // namespace

// More threads than CPUs takes both this and an arena of that size; either alone is ignored.
struct ThreadAllowance::State {
  explicit State(int threads)
      : parallelism(tbb::global_control::max_allowed_parallelism,
                    static_cast<std::size_t>(threads)) {}

  tbb::global_control stack{tbb::global_control::thread_stack_size, stack_bytes};
  tbb::global_control parallelism;
};

ThreadAllowance::ThreadAllowance(int threads) : state_(std::make_unique<State>(threads)) {}
ThreadAllowance::~ThreadAllowance() = default;

struct Team::State {
  std::optional<ArenaLoan> arena;
  std::optional<ArenaObserver> observer;
};

Team::Team(int threads) : size_(threads), state_(std::make_unique<State>()) {
  // Asked for more than the limit, oneTBB would print a warning.
  if (!has_lost_its_workers()) state_->arena.emplace(std::min(threads, allowed_threads()));
}

void Team::observe(Observer observer) {
  if (observer && state_->arena) state_->observer.emplace(**state_->arena, std::move(observer));
}

Team::~Team() = default;

void Team::run(const std::function<void(int)>& work) {
  if (!state_->arena) return work(0);
  (*state_->arena)->execute([&] { tbb::this_task_arena::isolate([&] { work(this_thread()); }); });
}

void Team::stream(const std::function<Step()>& source) {
  if (!state_->arena) {
    while (const Step step = source()) step(0);
    return;
  }
  const auto fetch = [&](tbb::flow_control& flow) {
    Step step = source();
    if (!step) flow.stop();
    return step;
  };
  const auto take = [](const Step& step) { step(this_thread()); };
  (*state_->arena)->execute([&] {
    tbb::parallel_pipeline(static_cast<std::size_t>(size_),
                           tbb::make_filter<void, Step>(tbb::filter_mode::serial_in_order, fetch) &
                               tbb::make_filter<Step, void>(tbb::filter_mode::parallel, take));
  });
}

struct Helpers::State {
  std::optional<tbb::task_group> group;
  std::vector<std::function<void(int)>> put_off;  ///< where there is no group
};

Helpers::Helpers(Team& team) : state_(std::make_unique<State>()) {
  if (team.state_->arena) state_->group.emplace();
}

/// The group's own destructor would throw a helper's exception, which ends the program while
/// another is on its way.
Helpers::~Helpers() {
  if (!state_->group || std::uncaught_exceptions() == 0) return;
  try {
    state_->group->cancel();
    state_->group->wait();
  } catch (...) {  // NOLINT(bugprone-empty-catch): the caller gets the first failure
  }
}

void Helpers::offer(std::function<void(int)> work) {
  if (!state_->group) return state_->put_off.push_back(std::move(work));
  state_->group->run([work = std::move(work)] { work(this_thread()); });
}

void Helpers::wait() {
  if (state_->group) state_->group->wait();
  while (!state_->put_off.empty()) {
    for (const auto& work : std::exchange(state_->put_off, {})) work(0);
  }
}

}  // namespace plywood
