#include "packaging/builds.hpp"

#include <gtest/gtest.h>

namespace plywood::packaging {
namespace {

std::string best_build_for(const Processor& processor) { return runnable_builds(processor).at(0); }

TEST(Launcher, ChoosesTheBuildThatSuitsEachProcessor) {
  EXPECT_EQ(best_build_for({}), "baseline");                              // Arm
  EXPECT_EQ(best_build_for({1, false, true, 6}), "baseline");             // Core 2
  EXPECT_EQ(best_build_for({2, false, true, 6}), "x86-64-v2");            // Nehalem
  EXPECT_EQ(best_build_for({3, false, true, 6}), "x86-64-v3");            // Haswell
  EXPECT_EQ(best_build_for({4, false, true, 6}), "x86-64-v3");            // Skylake-SP
  EXPECT_EQ(best_build_for({4, true, true, 6}), "x86-64-v4");             // Ice Lake
  EXPECT_EQ(best_build_for({3, false, false, 0x17}), "x86-64-v3-magic");  // Zen 2
  EXPECT_EQ(best_build_for({3, false, false, 0x19}), "x86-64-v3");        // Zen 3
  EXPECT_EQ(best_build_for({4, true, false, 0x1a}), "x86-64-v4");         // Zen 5
}

TEST(Launcher, OffersEveryLowerLevelAndNoHigherOne) {
  using Builds = std::vector<std::string>;
  EXPECT_EQ(runnable_builds({2, true, true, 6}), (Builds{"x86-64-v2", "baseline"}));
  EXPECT_EQ(runnable_builds({3, true, false, 0x17}),
            (Builds{"x86-64-v3-magic", "x86-64-v3", "x86-64-v2", "baseline"}));
}

}  // namespace
}  // namespace plywood::packaging
