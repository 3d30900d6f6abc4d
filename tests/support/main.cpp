// With PLYWOOD_SOAK=SECONDS the chosen tests run again and again in one process, with other seeds
// and up to 64 threads, and a hang or growth in memory is a failure too.
#include <gtest/gtest.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cstdlib>

#include "core/limits.hpp"
#include "core/random.hpp"
#include "parallel/runtime.hpp"
#include "tests/support/conditions.hpp"

namespace plywood::test {

Conditions& conditions() {
  static Conditions current;
  return current;
}

namespace {

constexpr int most_threads = 64;

long peak_kibibytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss;
}

/// Thousands of rounds would bury a failure in the usual report.
class FailurePrinter : public testing::EmptyTestEventListener {
  void OnTestPartResult(const testing::TestPartResult& result) override {
    const auto& [seed, threads] = conditions();
    std::cout << result << "with seed " << seed << " and threads "
              << testing::PrintToString(threads) << std::endl;
  }
};

int soak(Seconds duration) {
  constexpr unsigned longest_round = 600;
  auto& listeners = testing::UnitTest::GetInstance()->listeners();
  delete listeners.Release(listeners.default_result_printer());
  listeners.Append(new FailurePrinter);
  const Budget stopwatch;
  Random random(0);
  long peak_at_half_time = 0;
  int round = 0;
  for (; stopwatch.elapsed() < duration; ++round) {
    conditions().seed = random.next();
    for (int& threads : conditions().thread_counts) {
      threads = 1 + static_cast<int>(random.below(1 + random.below(most_threads)));
    }
    conditions().thread_counts[0] = round % 8 == 0 ? most_threads : conditions().thread_counts[0];
    alarm(longest_round);
    if (RUN_ALL_TESTS() != 0) return 1;
    if (peak_at_half_time == 0 && stopwatch.elapsed() > duration / 2) {
      peak_at_half_time = peak_kibibytes();
    }
  }
  std::cout << round << " rounds; peak memory " << peak_at_half_time << " KiB at half time and "
            << peak_kibibytes() << " KiB at the end\n";
  return peak_kibibytes() > peak_at_half_time * 5 / 4 ? 1 : 0;
}

}  // namespace
}  // namespace plywood::test

int main(int argc, char** argv) {
  const plywood::Runtime runtime(plywood::test::most_threads);
  testing::InitGoogleTest(&argc, argv);
  const char* soak = std::getenv("PLYWOOD_SOAK");
  return soak != nullptr ? plywood::test::soak(plywood::Seconds(std::strtod(soak, nullptr)))
                         : RUN_ALL_TESTS();
}
