#include "library/engine/resources.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "parallel/dispatch.hpp"
#include "parallel/machine/system_limits.hpp"
#include "parallel/machine/topology.hpp"

namespace plywood {
namespace {

/// On a large machine, a small allowance of memory may not hold even a thread for each CPU.
int cpus_that_fit(int cpus, const Warn& warn) {
  const std::uint64_t usable = usable_memory_bytes();
  int threads = cpus;
  while (threads > 1 && overhead_bytes(threads) > usable - usable / 4) --threads;
  if (threads < cpus) warn(fmt::format("memory allows only {} of {} threads", threads, cpus));
  return threads;
}

/// Given one of threads and jobs, the other is the allowed CPUs divided by it.
void share_out_cpus(EngineOptions& options, bool one_position, const Warn& warn) {
  if (options.algorithm && is_serial(*options.algorithm)) {
    if (options.threads > 1) {
      throw UsageError(
          "minimax and alphabeta are serial: for more --threads, choose --search lazy-smp or ybw");
    }
    options.threads = 1;
  }
  if (!options.threads || (!options.jobs && !one_position)) {
    int cpus = Topology().machine().allowed_cpus();
    if (options.threads.value_or(1) == 1 && !options.jobs) cpus = cpus_that_fit(cpus, warn);
    const auto share = [&](int other) { return std::max(1, cpus / other); };
    const int threads =
        options.threads.value_or(share(options.jobs.value_or(one_position ? 1 : cpus)));
    options.jobs = options.jobs.value_or(share(threads));
    options.threads = threads;
  }
  if (one_position) options.jobs = 1;
  check_resources(options);
}

std::size_t default_table_bytes(const Limits& limits, Algorithm algorithm, int threads) {
  constexpr double bytes_per_node = 8;
  constexpr double bytes_per_second = 16.0 * mebibyte;
  // Each thread has a tree, which takes its share only as it grows.
  if (algorithm == Algorithm::mcts) return std::max(threads, 2) * (128 * mebibyte);
  double bytes = 256.0 * mebibyte;
  if (limits.nodes) bytes = std::min(bytes, bytes_per_node * static_cast<double>(*limits.nodes));
  if (limits.time) bytes = std::min(bytes, bytes_per_second * limits.time->count());
  if (limits.time && *limits.time <= Seconds(30)) bytes = std::min(bytes, 64.0 * mebibyte);
  if (limits.depth && *limits.depth <= 20) {
    bytes = std::min(bytes, std::ldexp(mebibyte, std::clamp(*limits.depth - 4, 0, 6)));
  }
  return std::max(2 * mebibyte, std::bit_ceil(static_cast<std::size_t>(bytes)));
}

}  // namespace

int total_threads(const EngineOptions& options) {
  return options.jobs.value_or(1) * options.threads.value_or(1);
}

std::uint64_t overhead_bytes(int threads) {
  // A limit on address space counts the whole of a thread's stack, though little of it is touched.
  const std::uint64_t per_thread = is_address_space_limited() ? 12 : 2;
  return (64 + per_thread * static_cast<std::uint64_t>(threads)) * mebibyte;
}

void require_memory(std::uint64_t table_bytes, int threads) {
  const std::uint64_t needed = table_bytes + overhead_bytes(threads);
  const std::uint64_t usable = usable_memory_bytes();
  if (needed <= usable) return;
  throw UsageError(fmt::format(
      "this needs {} MiB of memory, but only {} MiB may be used; lower --hash, --jobs or --threads",
      needed / mebibyte, usable / mebibyte));
}

void check_resources(const EngineOptions& options) {
  const std::int64_t jobs = options.jobs.value_or(1);
  const std::int64_t threads = options.threads.value_or(1);
  if (jobs < 1 || threads < 1 || jobs * threads > most_threads) {
    throw UsageError(fmt::format("--jobs times --threads is {}, but must be from 1 to {}",
                                 std::min(jobs, threads) < 1 ? 0 : jobs * threads, most_threads));
  }
  if (options.table_bytes) require_memory(*options.table_bytes, total_threads(options));
}

std::size_t proof_table_bytes(const EngineOptions& options) {
  if (options.table_bytes) return *options.table_bytes;
  const int threads = total_threads(options);
  require_memory(mebibyte, threads);
  // Half is left for whatever else runs under the same limit.
  return std::clamp<std::uint64_t>((usable_memory_bytes() - overhead_bytes(threads)) / 2, mebibyte,
                                   1024 * mebibyte);
}

EngineOptions plan_solving(EngineOptions wanted, bool one_position, const Warn& warn) {
  wanted.idle_jobs_help = !wanted.threads && !wanted.jobs && !one_position;
  share_out_cpus(wanted, one_position, warn);
  return wanted;
}

EngineOptions plan_analysis(EngineOptions wanted, const Limits& limits, bool one_position,
                            const Warn& warn) {
  const bool asks_for_speed = limits.time || limits.depth || wanted.algorithm || wanted.jobs;
  if (one_position && !asks_for_speed) wanted.threads = wanted.threads.value_or(1);
  EngineOptions plan = wanted;
  share_out_cpus(plan, one_position, warn);

  const Algorithm algorithm = plan.algorithm.value_or(Algorithm::alphabeta);
  const int all_jobs = plan.jobs.value_or(1);
  const int threads = plan.threads.value_or(1);
  const std::size_t all_bytes = plan.table_bytes.value_or(
      default_table_bytes(or_default(limits, algorithm), algorithm, threads));
  const std::uint64_t usable = usable_memory_bytes();
  std::size_t bytes = all_bytes;
  int jobs = all_jobs;
  const auto fits = [&] { return bytes * jobs + overhead_bytes(jobs * threads) <= usable; };
  // Default jobs are given up first, since a smaller table changes the results.
  while (!fits() && !wanted.jobs && jobs > 1) --jobs;
  while (!fits() && !wanted.table_bytes && jobs == 1 && bytes > mebibyte) bytes /= 2;
  require_memory(bytes * jobs, jobs * threads);
  if (jobs < all_jobs) {
    warn(fmt::format("memory allows only {} of {} jobs; a smaller --hash would allow more", jobs,
                     all_jobs));
  }
  if (bytes < all_bytes) {
    warn(
        fmt::format("memory allows a table of only {} MiB, not {}; results may differ from other "
                    "machines'",
                    bytes / mebibyte, all_bytes / mebibyte));
  }
  plan.jobs = jobs;
  plan.table_bytes = bytes;
  return plan;
}

}  // namespace plywood
