// A game that is nothing but a tree with values at its leaves, written `[[2,3],[5,9]]`. The side at
// the root maximises.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/game.hpp"

namespace plywood::textbook {

class Textbook {
 public:
  using Position = std::size_t;  ///< a node's number; the root is 0
  using Move = std::uint8_t;     ///< a child's number, from 0
  static constexpr std::size_t max_moves = 64;
  static constexpr Score largest_value = 9999;

  /// Throws InputError.
  explicit Textbook(std::string_view text);

  Depth height() const;

  static Position start() { return 0; }
  MoveList<Move, max_moves> moves(Position at) const;
  Position after(Position at, Move move) const { return nodes_[at].children[move]; }
  Side side_to_move(Position at) const { return static_cast<Side>(nodes_[at].depth % 2); }
  static std::uint64_t hash(Position at) { return at + 1; }
  std::optional<Outcome> outcome(Position at) const;
  Score evaluate(Position at) const {
    return nodes_[at].depth % 2 == 0 ? nodes_[at].value : -nodes_[at].value;
  }
  Score final_value(Position at) const { return evaluate(at); }

 private:
  struct Node {
    Depth depth;
    Score value = 0;  ///< for the side at the root
    std::vector<Position> children{};
  };

  Position take_node(std::string_view& text, Depth depth);

  std::vector<Node> nodes_;
};

static_assert(Evaluating<Textbook> && HasFinalValues<Textbook>);

}  // namespace plywood::textbook
