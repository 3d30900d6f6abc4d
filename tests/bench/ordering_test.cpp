#include <gtest/gtest.h>

#include <sstream>

#include "bench/ordering/fit.hpp"
#include "bench/ordering/labelling.hpp"
#include "core/solve/solver.hpp"
#include "tests/support/conditions.hpp"

namespace plywood::ordering {
namespace {

constexpr std::array sizes{connect4::Size{8, 5}};

const std::vector<Lesson>& lessons() {
  static const auto made = make_lessons(connect4::built_in_ordering(sizes[0]), sizes, 1, 1'200'000);
  return made;
}

/// Of all the lessons' questions together.
std::uint64_t nodes_with(const connect4::OrderingWeights& weights) {
  std::uint64_t nodes = 0;
  for (const Lesson& lesson : lessons()) {
    if (lesson.estimated_chance > 0) continue;
    const Rules rules(Rules::GameType({lesson.width, lesson.height}), weights);
    ProofContext<Rules>::Table table(rules.key_bits(), 4096);
    ProofContext context(rules, table, 1, 16'384);
    Budget brief({.nodes = 500});
    Prover(context, 0, brief, brief.flag()).prove(rules.enter(lesson.position), lesson.beta);
    nodes += brief.nodes();
  }
  return nodes;
}

TEST(OrderTraining, AFittedNetworkMakesSmallerProofsThanNone) {
  if (test::sanitized) GTEST_SKIP() << "it would take a minute";
  const auto weights = std::make_unique<connect4::OrderingWeights>();
  const std::uint64_t untrained = nodes_with(*weights);
  std::ostringstream log;
  fit(*weights, lessons(), 30, log);
  const std::uint64_t fitted = nodes_with(*weights);
  EXPECT_LT(fitted, untrained);
  EXPECT_LT(nodes_with(connect4::built_in_ordering(sizes[0])),
            std::min(fitted, untrained * 7 / 10));
}

}  // namespace
}  // namespace plywood::ordering
