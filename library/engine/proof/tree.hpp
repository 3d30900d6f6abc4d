// The top of a long proof: the positions that have been split into their moves, and the leaves
// below them. It is a graph, since several orders of moves, and mirror images, share a node.
#pragma once

#include <unordered_map>

#include "core/table/proof_bucket.hpp"
#include "library/engine/any_game.hpp"

namespace plywood::proof {

/// Guesses about the question in hand, which only steer the search.
struct Outlook {
  Prospect prospect{0.5, 0, 0};
  /// The chance that the proof needs the likeliest leaf below that nobody is solving.
  double need = 1;
  unsigned question = 0;  ///< the number of the one that these are about
};

struct Node;
/// A leaf that is being solved keeps its line alive, even if the tree drops that meanwhile.
using NodePointer = std::shared_ptr<Node>;

struct Edge {
  std::string move;
  NodePointer child;
  float surcharge = 0;  ///< what the solver adds to the burden of its prospect
};

/// Scores are for the side to move.
struct Node {
  Node(std::string text, Side mover) : position(std::move(text)), side(mover) {}

  Bounds bounds() const { return by_solver & by_moves; }
  /// Turns a child's bounds into its parent's, for the move that leads to it.
  Bounds seen_from(const Node& parent) const { return side == parent.side ? bounds() : -bounds(); }
  /// Works out `by_moves` again.
  void back_up();

  std::string position;
  Side side;
  bool has_all_moves = false;  ///< a node that one move has proven may have dropped the others
  Bounds by_solver = unbounded;
  Bounds by_moves = unbounded;
  std::uint64_t nodes = 0;  ///< that solvers have spent on it and below it, in all runs
  std::vector<Edge> edges;
  Outlook outlook;
  const Node* last_visited = nullptr;  ///< of its children; never followed
  int workers = 0;                     ///< the leaves in hand that were reached through it
};

/// Calls `visit` once for each node from `top` down that has moves, after the nodes below it.
void visit_splits_below(Node& top, const std::function<void(Node&)>& visit);

/// What pruning may do to a node.
enum class Standing : std::uint8_t {
  kept,     ///< nothing
  open,     ///< make it a leaf, to be split again if it is needed
  settled,  ///< that, or drop its idle moves
};

struct LeastNodes {
  std::uint64_t if_open;
  std::uint64_t if_settled;
};

class Tree {
 public:
  explicit Tree(const Position& start) : game_(start.game()), root_(node_of(start)) {}

  const BuiltInGame& game() const { return game_; }
  const NodePointer& root() const { return root_; }
  Position position_of(const Node& node) const { return {game_, node.position, TextForm::bare}; }
  /// No fewer than it has.
  std::size_t size() const { return index_.size(); }

  /// The one for this position or its mirror image, which is made if there is none.
  NodePointer node_of(const Position& position);
  /// Gives the node an edge for each legal move.
  void split(Node& node);

  /// Drops the moves that no proven bound rests on, and makes a leaf of each subtree that took
  /// fewer nodes than its kind must. It leaves the root alone.
  void prune(LeastNodes least, const std::function<Standing(const NodePointer&)>& standing_of);

 private:
  BuiltInGame game_;
  std::unordered_map<std::string, std::weak_ptr<Node>> index_;
  NodePointer root_;
};

}  // namespace plywood::proof
