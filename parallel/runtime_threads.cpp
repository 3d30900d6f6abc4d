// The runtime on plain threads, for ThreadSanitizer alone. The sanitizer cannot see how an
// uninstrumented oneTBB synchronises, and suppressing those false reports hides true ones too.
#include <deque>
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

struct Runtime::State {};

Runtime::Runtime(int /*threads*/) {}
Runtime::~Runtime() = default;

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

  void serve(const Team& team, int thread, const std::function<void(int)>& work) const {
    const Membership before = std::exchange(membership, {&team, thread});
    if (doorkeeper) doorkeeper(thread, true);
    work(thread);
    if (doorkeeper) doorkeeper(thread, false);
    membership = before;
  }

  Doorkeeper doorkeeper;
  std::mutex mutex;
  std::vector<int> idle;
};

Team::Team(int threads, Doorkeeper doorkeeper) : size_(threads), state_(std::make_unique<State>()) {
  state_->doorkeeper = std::move(doorkeeper);
  for (int thread = 1; thread < threads; ++thread) state_->idle.push_back(thread);
}
Team::~Team() = default;

void Team::run(const std::function<void(int)>& work) {
  if (membership.team == this) {
    work(membership.thread);
  } else {
    state_->serve(*this, 0, work);
  }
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
  std::deque<std::jthread> running;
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
  state_->running.emplace_back([&team, number = *thread, work = std::move(work)] {
    team.state_->serve(team, number, work);
    team.state_->release(number);
  });
}

void Helpers::wait() {
  for (;;) {
    while (const auto work = state_->take(state_->untaken)) (*work)(membership.thread);
    auto helper = state_->take(state_->running);
    if (!helper) return;
    helper->join();
  }
}

}  // namespace plywood
