#include "core/limits.hpp"

#include <algorithm>
#include <limits>

#include "core/platform.hpp"

namespace plywood {

namespace {
constexpr std::uint64_t largest_block = 1 << 15;
/// Blocks shrink with the budget, so that what other tasks hold unspent at the end stays small.
constexpr std::uint64_t fewest_blocks = 512;
}  // namespace

Budget::Budget(const Limits& limits, const AbortFlag* interrupt)
    : limits_(limits), flag_(interrupt) {
  if (limits.time) stop_after(*limits.time);
}

void Budget::stop_after(Seconds time) {
  constexpr Seconds longest{1e9};  // ten times that would overflow the clock
  deadline_.store(
      Clock::now() + std::chrono::duration_cast<Clock::duration>(std::min(time, longest)),
      std::memory_order_relaxed);
}

void Budget::stop_if_late() {
  platform::give_host_a_turn();
  const Clock::time_point deadline = deadline_.load(std::memory_order_relaxed);
  if (deadline != Clock::time_point::max() && Clock::now() >= deadline) stop();
}

std::uint64_t Budget::draw_nodes() {
  const std::uint64_t limit = limits_.nodes.value_or(std::numeric_limits<std::uint64_t>::max());
  const std::uint64_t block = std::clamp<std::uint64_t>(limit / fewest_blocks, 1, largest_block);
  std::uint64_t drawn = nodes();
  std::uint64_t granted = 0;
  do {
    granted = std::min(block, limit - drawn);
  } while (!nodes_.compare_exchange_weak(drawn, drawn + granted, std::memory_order_relaxed));
  if (granted == 0) stop();
  return granted;
}

}  // namespace plywood
