#include "parallel/runtime.hpp"

#include <gtest/gtest.h>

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

}  // namespace
}  // namespace plywood::test
