// A Monte Carlo tree in a fixed amount of memory. Several threads may read and expand it at once.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <memory>
#include <span>
#include <vector>

#include "core/game.hpp"
#include "core/limits.hpp"
#include "core/table/huge_buffer.hpp"

namespace plywood {

/// A field of a node that several threads may read and write at once. Unlike a std::atomic it can
/// be copied, which is for when no other thread is at work. A store publishes what its thread wrote
/// before it.
template <class T>
class Shared {
 public:
  Shared(T value = {}) : value_(value) {}
  Shared(const Shared& other) : value_(other.get()) {}
  Shared& operator=(const Shared& other) {
    value_.store(other.get(), std::memory_order_release);
    return *this;
  }
  ~Shared() = default;

  T get() const { return value_.load(std::memory_order_acquire); }
  operator T() const { return get(); }

  /// Returns the value before.
  T add(T step) { return value_.fetch_add(step, std::memory_order_relaxed); }
  /// False if the value is not `expected`, and so stays.
  bool replace(T expected, T desired) {
    return value_.compare_exchange_strong(expected, desired, std::memory_order_acq_rel);
  }

 private:
  std::atomic<T> value_;
};

/// Where the children of one node are.
struct alignas(std::uint64_t) Family {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};

/// A move and the position after it. Every value is for the side that made the move. Each search
/// adds its `visits`, its `points`, and what it chooses by.
template <class MoveType>
struct TreeNode {
  using Move = MoveType;
  static constexpr std::int16_t unproven = std::numeric_limits<std::int16_t>::min();

  Shared<Family> family{};
  Shared<std::int16_t> proof = unproven;  ///< a score on the heuristic scale
  Move move{};

  bool is_leaf() const { return family.get().count == 0; }
  bool is_proven() const { return proof != unproven; }
  bool is_decided() const { return is_proven() && is_decisive(proof); }
  /// The first proof stays, so that the line under it goes on matching those above it.
  void prove(Score score) { proof.replace(unproven, static_cast<std::int16_t>(score)); }
};

template <class Node>
class Tree {
  using Move = typename Node::Move;

 public:
  explicit Tree(std::size_t bytes)
      : memory_(std::clamp(bytes, least_nodes * sizeof(Node), most_nodes * sizeof(Node))) {
    clear();
  }

  Node& root() const { return *nodes(); }
  std::span<Node> children(const Node& node) const {
    const Family family = node.family;
    return {nodes() + family.first, family.count};
  }

  std::size_t capacity() const { return memory_.size() / sizeof(Node); }
  bool has_room(std::size_t count) const { return size_ + count <= capacity(); }

  /// The child on the line of a win or a loss, if the tree has it. A thread may have found a
  /// quicker win since, which the nodes above do not know of.
  Node* continuation(const Node& node) const {
    const auto all = children(node);
    if (all.size() == 1) return all.data();
    Node* best = nullptr;
    for (Node& child : all) {
      const bool matches = std::abs(child.proof.get()) == std::abs(node.proof.get());
      if (matches && (best == nullptr || child.proof > best->proof)) best = &child;
    }
    return best;
  }

  /// New nodes for these moves, which no thread sees until a node adopts them. There must be room,
  /// even if each of the other threads takes some first.
  std::span<Node> make_nodes(std::span<const Move> moves) {
    Node* const first = nodes() + size_.add(moves.size());
    for (std::size_t i = 0; i < moves.size(); ++i) std::construct_at(first + i)->move = moves[i];
    return {first, moves.size()};
  }

  /// False if the node's children are no longer `before`, since another thread was quicker.
  bool adopt(Node& node, std::span<Node> children, Family before = {}) {
    return node.family.replace(before, {static_cast<std::uint32_t>(children.data() - nodes()),
                                        static_cast<std::uint32_t>(children.size())});
  }

  /// Gives a leaf a child for each move, unless the tree is full.
  bool expand(Node& node, std::span<const Move> moves) {
    return has_room(moves.size()) && adopt(node, make_nodes(moves));
  }

  /// Puts one line in the place of the children `before`, unless the tree is full.
  bool graft(Node& node, std::span<const Move> line, Family before) {
    if (!has_room(line.size())) return false;
    if (line.empty()) return true;
    const std::span<Node> chain = make_nodes(line);
    for (std::size_t i = 0; i < chain.size(); ++i) {
      chain[i].visits = 1;
      if (i > 0) adopt(chain[i - 1], chain.subspan(i, 1));
    }
    return adopt(node, chain.first(1), before);
  }

  // The rest is only for while no other thread uses the tree.

  std::span<Node> all() const { return {nodes(), size_.get()}; }

  void clear() {
    std::construct_at(nodes());
    size_ = 1;
  }

  /// The other must be no larger than this one's capacity.
  void copy_from(const Tree& other) {
    size_ = other.size_;
    std::ranges::uninitialized_copy(other.all(), all());
  }

  /// Makes `top` the root, and frees all else. Below it, a node that is not `worth_keeping` becomes
  /// a leaf. What is left slides down in place, so no second tree is needed.
  void keep(const Node& top, auto worth_keeping) {
    root() = top;
    std::vector<Relocation> moved;
    collect(root(), worth_keeping, moved);
    std::ranges::sort(moved, {}, &Relocation::from);
    std::uint32_t size = 1;
    for (Relocation& family : moved) {
      family.to = size;
      for (std::uint32_t i = 0; i < family.count; ++i) nodes()[size++] = nodes()[family.from + i];
    }
    size_ = size;
    for (Node& node : all()) {
      const auto [first, count] = node.family.get();
      if (count == 0) continue;
      node.family =
          Family{std::ranges::lower_bound(moved, first, {}, &Relocation::from)->to, count};
    }
  }

 private:
  static constexpr std::size_t least_nodes = 1024;
  /// As many as an index can number, and as a size of 32 bits can hold.
  static constexpr std::size_t most_nodes =
      std::min<std::size_t>(std::numeric_limits<std::uint32_t>::max(), SIZE_MAX / sizeof(Node));

  struct Relocation {
    std::uint32_t from;
    std::uint32_t count;
    std::uint32_t to = 0;
  };

  Node* nodes() const { return memory_.as<Node>(); }

  void collect(const Node& node, auto worth_keeping, std::vector<Relocation>& moved) {
    if (const Family family = node.family; family.count > 0)
      moved.push_back({family.first, family.count});
    for (Node& child : children(node)) {
      if (!worth_keeping(child)) child.family = Family{};
      collect(child, worth_keeping, moved);
    }
  }

  HugeBuffer memory_;
  alignas(cache_line) Shared<std::size_t> size_;  ///< apart, since every expansion writes it
};

}  // namespace plywood
