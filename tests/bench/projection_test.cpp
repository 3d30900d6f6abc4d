#include <gtest/gtest.h>

#include "bench/projection/simulation.hpp"

namespace plywood::bench {
namespace {

/// One node with children of these sizes.
Visit node_of(const std::vector<std::uint64_t>& sizes, int spared = 0) {
  Branch branch{.depth = 5, .spared = spared};
  for (const std::uint64_t size : sizes) {
    branch.visits.push_back({size});
    branch.nodes += size;
  }
  return {branch.nodes, {branch}};
}

TEST(Projection, TheEldestGoesAloneAndTheOthersShareTheCores) {
  const Visit search = node_of(std::vector<std::uint64_t>(9, 10'000));
  for (const auto& [cores, rounds] : {std::pair(1, 9), {2, 5}, {4, 3}, {64, 2}}) {
    EXPECT_NEAR(replay(search, {.cores = cores}).time, 10'000 * rounds, 300) << cores;
  }
}

TEST(Projection, ChargesForSplitsAndSteals) {
  const Visit search = node_of({1000, 1000, 1000});
  EXPECT_NEAR(replay(search, {.cores = 2, .costs = {.split = 100, .steal = 40}}).time, 2140, 60);
  EXPECT_EQ(replay(search, {.cores = 2, .rule = {.least_nodes = 5000}}).time, 3000);
}

TEST(Projection, AnOwnerThatWaitsHelpsItsHelper) {
  Visit search = node_of({10'000, 1000, 90'000});
  search.branches[0].visits[2] = node_of(std::vector<std::uint64_t>(9, 10'000));
  EXPECT_NEAR(replay(search, {.cores = 2}).time, 60'000, 300);
}

TEST(Projection, ACutoffStopsTheChildrenAfterIt) {
  EXPECT_NEAR(replay(node_of({100'000, 1000}, 20), {.cores = 4}).time, 101'000, 300);
}

}  // namespace
}  // namespace plywood::bench
