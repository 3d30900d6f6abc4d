// One thread's Monte Carlo tree, in a fixed amount of memory.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <vector>

#include "core/game.hpp"
#include "core/limits.hpp"
#include "core/table/huge_buffer.hpp"

namespace plywood {

/// A move and the position after it. Every value is for the side that made the move. Each search
/// adds its `visits`, its `points`, and what it chooses by.
template <class MoveType>
struct TreeNode {
  using Move = MoveType;
  static constexpr std::int16_t unproven = std::numeric_limits<std::int16_t>::min();

  std::uint32_t first_child = 0;
  std::uint16_t child_count = 0;  ///< 0 until it is expanded
  std::int16_t proof = unproven;  ///< a score on the heuristic scale
  Move move{};

  bool is_proven() const { return proof != unproven; }
};

/// Aligned, because every expansion writes it and each thread has its own.
template <class Node>
class alignas(cache_line) Tree {
  using Move = typename Node::Move;

 public:
  explicit Tree(std::size_t bytes)
      : memory_(std::clamp(bytes, least_nodes * sizeof(Node), most_nodes * sizeof(Node))) {
    clear();
  }

  void clear() {
    std::construct_at(nodes());
    size_ = 1;
  }

  /// The other must be no larger than this one's capacity.
  void copy_from(const Tree& other) {
    size_ = other.size_;
    std::uninitialized_copy_n(other.nodes(), size_, nodes());
  }

  Node& root() const { return *nodes(); }
  std::span<Node> all() const { return {nodes(), size_}; }
  std::span<Node> children(const Node& node) const {
    return {nodes() + node.first_child, node.child_count};
  }

  std::size_t capacity() const { return memory_.size() / sizeof(Node); }
  bool has_room(std::size_t count) const { return size_ + count <= capacity(); }

  /// Gives `node` a child for each move, unless the tree is full.
  bool expand(Node& node, std::span<const Move> moves) {
    if (!has_room(moves.size())) return false;
    node.first_child = static_cast<std::uint32_t>(size_);
    node.child_count = static_cast<std::uint16_t>(moves.size());
    for (const Move move : moves) std::construct_at(nodes() + size_++)->move = move;
    return true;
  }

  /// Replaces all that is below `node` with one line, unless the tree is full.
  bool graft(Node& node, std::span<const Move> line) {
    if (!has_room(line.size())) return false;
    Node* last = &node;
    for (const Move& move : line) {
      expand(*last, {&move, 1});
      last = children(*last).data();
      last->visits = 1;
    }
    return true;
  }

  /// Makes `top` the root, and frees all else. Below it, a node that is not `worth_keeping` becomes
  /// a leaf. What is left slides down in place, so no second tree is needed.
  void keep(const Node& top, auto worth_keeping) {
    root() = top;
    std::vector<Family> families;
    collect(root(), worth_keeping, families);
    std::ranges::sort(families, {}, &Family::first);
    size_ = 1;
    for (Family& family : families) {
      family.moved_to = static_cast<std::uint32_t>(size_);
      for (std::uint32_t i = 0; i < family.count; ++i) nodes()[size_++] = nodes()[family.first + i];
    }
    for (Node& node : all()) {
      if (node.child_count == 0) continue;
      node.first_child =
          std::ranges::lower_bound(families, node.first_child, {}, &Family::first)->moved_to;
    }
  }

 private:
  static constexpr std::size_t least_nodes = 1024;
  static constexpr std::size_t most_nodes = std::numeric_limits<std::uint32_t>::max();

  /// The children of one node.
  struct Family {
    std::uint32_t first;
    std::uint32_t count;
    std::uint32_t moved_to = 0;
  };

  Node* nodes() const { return memory_.as<Node>(); }

  void collect(const Node& node, auto worth_keeping, std::vector<Family>& families) {
    if (node.child_count > 0) families.push_back({node.first_child, node.child_count});
    for (Node& child : children(node)) {
      if (!worth_keeping(child)) child.child_count = 0;
      collect(child, worth_keeping, families);
    }
  }

  HugeBuffer memory_;
  std::size_t size_ = 0;
};

}  // namespace plywood
