#include <gtest/gtest.h>

#include "library/engine/proof/tree.hpp"

namespace plywood::proof {
namespace {

class ProofTree : public testing::Test {
 protected:
  /// Splits the position after one move, as if so many nodes had gone to the first reply.
  Node& split_after(const std::string& move, std::uint64_t nodes) {
    tree_.split(*tree_.root());
    Node& node = *tree_.node_of(start_.after(move));
    tree_.split(node);
    node.nodes = node.edges[0].child->nodes = nodes;
    return node;
  }

  void prune_all_as(Standing standing) {
    tree_.prune({.if_open = 100, .if_settled = 1000}, [&](const NodePointer&) { return standing; });
  }

  const Position start_ = BuiltInGame({.name = "connect4"}).start();
  Tree tree_{start_};
};

TEST_F(ProofTree, ASmallOpenLineBecomesALeafThatKeepsItsBoundsAndCanBeTaken) {
  Node& small = split_after("1", 99);
  const Node& large = split_after("2", 100);
  small.edges[0].child->by_solver.upper = 3;
  small.outlook.need = 0;
  prune_all_as(Standing::open);
  EXPECT_TRUE(small.edges.empty());
  EXPECT_EQ(small.bounds().lower, -3);
  EXPECT_EQ(small.bounds().upper, unbounded.upper);
  EXPECT_GT(small.outlook.need, 0);
  EXPECT_EQ(large.edges.size(), 7);
  EXPECT_EQ(tree_.size(), 1 + 4 + 7);  // mirror images are one
}

TEST_F(ProofTree, ASettledNodeKeepsTheMoveThatProvesItAndAKeptOneAll) {
  Node& node = split_after("1", 1000);
  node.edges[0].child->by_solver.upper = -1;
  prune_all_as(Standing::kept);
  EXPECT_EQ(node.edges.size(), 7);
  prune_all_as(Standing::settled);
  EXPECT_EQ(node.edges.size(), 1);
  EXPECT_EQ(node.bounds().lower, 1);
}

}  // namespace
}  // namespace plywood::proof
