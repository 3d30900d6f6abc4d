#include "library/benchmark/cpu_time.hpp"

#include <ctime>
#include <filesystem>
#include <fstream>

#include "core/limits.hpp"

namespace plywood::bench {
namespace {

/// A thread's `schedstat` begins with the nanoseconds that it has run, and those that it has
/// waited.
double seconds_waited() {
  double seconds = 0;
  std::error_code absent;
  for (const auto& thread : std::filesystem::directory_iterator("/proc/self/task", absent)) {
    std::uint64_t running = 0;
    std::uint64_t waiting = 0;
    std::ifstream(thread.path() / "schedstat") >> running >> waiting;
    seconds += Seconds(std::chrono::nanoseconds(waiting)).count();
  }
  return seconds;
}

}  // namespace

CpuTime CpuTime::now() {
  const double waiting = seconds_waited();
  return {static_cast<double>(std::clock()) / CLOCKS_PER_SEC, waiting,
          Seconds(Clock::now().time_since_epoch()).count()};
}

}  // namespace plywood::bench
