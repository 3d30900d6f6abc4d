#include "parallel/runtime.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <stdexcept>
#include <thread>

#include "tests/support/conditions.hpp"
#include "tests/support/memory.hpp"

namespace plywood::test {
namespace {

/// As a program does that calls the library for one position after another.
TEST(Teams, ThatComeAndGoLeaveNoMemoryBehind) {
  if (sanitized) GTEST_SKIP() << "a sanitizer holds on to what is freed";
  const auto kibibytes_after = [](int teams) {
    for (; teams > 0; --teams) {
      Team team(16);
      for_each_part(team, team.size(), [](int /*part*/, int /*thread*/) {});
    }
    return resident_kibibytes();
  };
  const long warm = kibibytes_after(500);
  EXPECT_LT(kibibytes_after(3000), warm + 16 * 1024);
}

TEST(Teams, PassOnOneFailureWhenAllPartsFail) {
  using namespace std::chrono_literals;
  for (const int threads : {1, 2, 8}) {
    Team team(threads);
    std::atomic<bool> has_help = threads == 1;
    // The helpers fail while the first part's exception is on its way.
    const auto fail = [&](int part, int /*thread*/) {
      if (part > 0) {
        has_help = true;
        std::this_thread::sleep_for(20ms);
      }
      for (int tries = 0; tries < 1000 && !has_help; ++tries) std::this_thread::sleep_for(1ms);
      throw std::runtime_error("the disk is full");
    };
    EXPECT_THROW(for_each_part(team, threads, fail), std::runtime_error);
  }
}

}  // namespace
}  // namespace plywood::test
