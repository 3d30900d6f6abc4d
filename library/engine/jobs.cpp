#include "library/engine/jobs.hpp"

#include <fmt/format.h>

#include <utility>

#include "library/plywood/front_end.hpp"
#include "parallel/machine/placement.hpp"

namespace plywood {

Reservation::~Reservation() {
  if (!jobs_.empty()) pool_.release(jobs_);
}

std::optional<Effort> effort_so_far(Engine& engine) {
  std::optional<Effort> longest;
  for (Job& job : Internals::jobs_of(engine)) {
    const std::scoped_lock lock(job.watching);
    if (job.running == nullptr) continue;
    const Effort own{.nodes = job.running->nodes(), .seconds = job.running->elapsed().count()};
    if (!longest || own.seconds > longest->seconds) longest = own;
  }
  return longest;
}

JobPool::JobPool(const EngineOptions& options) : unreserved_(options.jobs.value()) {
  while (std::ssize(jobs_) < unreserved_) jobs_.emplace_back(options.threads.value());
  if (options.idle_jobs_help) shared_team_.emplace(total_threads(options));
  if (options.binds_threads) place_on_this_machine(total_threads(options));
}

Job& JobPool::at(int number) {
  if (number >= 0 && number < std::ssize(jobs_)) return jobs_[number];
  throw UsageError(fmt::format("the engine has no job {}", number));
}

Reservation JobPool::reserve(int count, const AbortFlag* stop) {
  // A signal handler may raise the flag, and it cannot notify a condition variable.
  constexpr std::chrono::milliseconds between_looks_at_stop{10};
  if (count == 0) return {*this, {}};
  if (count < 0 || count > std::ssize(jobs_)) {
    throw UsageError(fmt::format("cannot reserve {} of {} `jobs`", count, jobs_.size()));
  }
  std::unique_lock lock(mutex_);
  while (unreserved_ < count) {
    if (stop != nullptr && stop->raised()) return {*this, {}};
    released_.wait_for(lock, between_looks_at_stop);
  }
  // A call that names its job runs without reserving it, so such a job is the last choice.
  std::vector<int> taken;
  for (const bool takes_busy_ones : {false, true}) {
    for (int number = 0; number < std::ssize(jobs_) && std::ssize(taken) < count; ++number) {
      Job& job = jobs_[number];
      const std::scoped_lock watching(job.watching);
      if (job.is_reserved || (job.running != nullptr && !takes_busy_ones)) continue;
      job.is_reserved = true;
      taken.push_back(number);
    }
  }
  unreserved_ -= count;
  return {*this, std::move(taken)};
}

void JobPool::release(const std::vector<int>& numbers) {
  const std::scoped_lock lock(mutex_);
  for (const int number : numbers) jobs_[number].is_reserved = false;
  unreserved_ += static_cast<int>(numbers.size());
  released_.notify_all();
}

/// Memory lands on the NUMA node of the thread that first touches it. A thread that stays on one
/// node therefore finds its history and its job's table near.
void JobPool::place_on_nodes(const std::vector<int>& nodes, const std::function<void(int)>& bind) {
  // Jobs that help each other have one team between them.
  const int threads = team_to_solve(0).size();
  for (int job = 0; job * threads < std::ssize(nodes); ++job) {
    const auto first = nodes.begin() + std::ptrdiff_t{job} * threads;
    team_to_solve(job).observe(
        [bind, own = std::vector(first, first + threads)](int thread, bool joining) {
          if (joining) bind(own[static_cast<std::size_t>(thread)]);
        });
  }
}

void JobPool::place_on_this_machine(int threads) {
  constexpr int smallest_node = 4;  // fewer threads are not worth the time to read the topology
  if (threads <= smallest_node) return;
  static const Topology topology;  // as it was before any thread was bound
  place_on_nodes(numa_nodes_for(topology.machine(), threads), [](int node) {
    thread_local int bound_to = -1;
    if (std::exchange(bound_to, node) != node) topology.bind_this_thread_to_node(node);
  });
}

}  // namespace plywood
