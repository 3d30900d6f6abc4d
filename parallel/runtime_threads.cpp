// The runtime on plain threads. ThreadSanitizer needs it, because it cannot see how an
// uninstrumented oneTBB synchronises, and suppressing those false reports hides true ones too.
// WebAssembly uses it with teams of one, which start no thread.
#include <deque>
#include <future>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>
#include <vector>

#include "parallel/runtime.hpp"

namespace plywood {

namespace {

struct Membership {
  const Team* team = nullptr;
  int thread = 0;
};

thread_local Membership membership;

}  // namespace

struct ThreadAllowance::State {};

ThreadAllowance::ThreadAllowance(int /*threads*/) {}
ThreadAllowance::~ThreadAllowance() = default;

struct Team::State {
  std::optional<int> claim() {
    const std::scoped_lock lock(mutex);
    if (idle.empty()) return std::nullopt;
    const int thread = idle.back();
    idle.pop_back();
    return thread;
  }

  void release(int thread) {
    const std::scoped_lock lock(mutex);
    idle.push_back(thread);
  }

  /// Takes the place of a thread that was claimed, and gives it back however `work` ends.
  void serve(const Team& team, int thread, const std::function<void(int)>& work) {
    const Membership before = std::exchange(membership, {&team, thread});
    const std::shared_ptr<void> leaving(nullptr, [&](void* /*nothing*/) {
      if (observer) observer(thread, false);
      membership = before;
      release(thread);
    });
    if (observer) observer(thread, true);
    work(thread);
  }

  Observer observer;
  std::mutex mutex;
  std::vector<int> idle;
};

Team::Team(int threads) : size_(threads), state_(std::make_unique<State>()) {
  for (int thread = threads - 1; thread >= 0; --thread) state_->idle.push_back(thread);
}

void Team::observe(Observer observer) { state_->observer = std::move(observer); }

Team::~Team() = default;

void Team::run(const std::function<void(int)>& work) {
  if (membership.team == this) return work(membership.thread);
  std::optional<int> thread;
  while (!(thread = state_->claim())) std::this_thread::yield();
  state_->serve(*this, *thread, work);
}

void Team::stream(const std::function<Step()>& source) {
  std::mutex mutex;
  bool ended = false;
  const auto fetch = [&] {
    const std::scoped_lock lock(mutex);
    Step step = ended ? Step{} : source();
    ended = !step;
    return step;
  };
  for_each_part(*this, size_, [&](int /*part*/, int thread) {
    while (const Step step = fetch()) step(thread);
  });
}

struct Helpers::State {
  explicit State(Team& helped) : team(helped) {}

  template <class Item>
  std::optional<Item> take(std::deque<Item>& items) {
    const std::scoped_lock lock(mutex);
    if (items.empty()) return std::nullopt;
    std::optional<Item> item(std::move(items.front()));
    items.pop_front();
    return item;
  }

  Team& team;
  std::mutex mutex;
  std::deque<std::future<void>> running;  ///< which pass an exception on to `wait`, as oneTBB does
  std::deque<std::function<void(int)>> untaken;
};

Helpers::Helpers(Team& team) : state_(std::make_unique<State>(team)) {}
Helpers::~Helpers() = default;

void Helpers::offer(std::function<void(int)> work) {
  Team& team = state_->team;
  const auto thread = team.state_->claim();
  const std::scoped_lock lock(state_->mutex);
  if (!thread) {
    state_->untaken.push_back(std::move(work));
    return;
  }
  state_->running.push_back(
      std::async(std::launch::async, [&team, number = *thread, work = std::move(work)] {
        team.state_->serve(team, number, work);
      }));
}

void Helpers::wait() {
  for (;;) {
    while (const auto work = state_->take(state_->untaken)) (*work)(membership.thread);
    auto helper = state_->take(state_->running);
    if (!helper) return;
    helper->get();
  }
}

}  // namespace plywood
