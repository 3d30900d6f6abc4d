// What a search learns about quiet moves: one that refuted a position often refutes its cousins.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>

#include "core/game.hpp"
#include "core/search/path.hpp"

namespace plywood {

template <Game G>
constexpr std::size_t move_slots() {
  if constexpr (HasMoveSlots<G>) {
    return G::move_slots;
  } else {
    return 1024;
  }
}

template <Game G>
int move_slot(const G& game, const PositionOf<G>& position, MoveOf<G> move) {
  if constexpr (HasMoveSlots<G>) {
    return game.move_slot(position, move);
  } else {
    const int side = static_cast<int>(game.side_to_move(position));
    return (2 * MoveCode::of(move).bits() + side) % static_cast<int>(move_slots<G>());
  }
}

/// The last two quiet moves that cut off at one ply.
struct Killers {
  MoveCode newer;
  MoveCode older;

  void add(MoveCode move) {
    if (move == newer) return;
    older = newer;
    newer = move;
  }
};

/// Each move's record by itself and, with `follow_ups`, as a sequel to the last two moves.
template <std::size_t slots, bool follow_ups>
class History {
  using Row = std::array<std::int16_t, slots>;

 public:
  static constexpr int limit = 8192;  ///< of one table; their sum fits in 16 bits

  /// The tables that apply at one node.
  class View {
   public:
    int operator[](int slot) const {
      int sum = 0;
      for (const Row* row : rows_) sum += (*row)[static_cast<std::size_t>(slot)];
      return sum;
    }

    /// The nearer a value is to its limit, the less it moves, so that old results fade.
    void reward(int slot, int bonus) const {
      for (Row* row : rows_) {
        auto& value = (*row)[static_cast<std::size_t>(slot)];
        value = static_cast<std::int16_t>(value + bonus - value * std::abs(bonus) / limit);
      }
    }

   private:
    friend History;
    std::array<Row*, follow_ups ? 3 : 1> rows_;
  };

  static int bonus(Depth depth) { return std::min(128 * depth - 64, limit / 6); }

  View at(const Frame& frame) {
    View view;
    view.rows_[0] = &plain_;
    if constexpr (follow_ups) {
      view.rows_[1] = &sequels_[index(frame.slot)];
      view.rows_[2] = &sequels_[index(frame.parent != nullptr ? frame.parent->slot : no_slot)];
    }
    return view;
  }

  /// The move that last refuted the move that led to `frame`.
  MoveCode& counter_move(const Frame& frame) { return counter_moves_[index(frame.slot)]; }

  void clear() {
    plain_.fill(0);
    counter_moves_.fill({});
    for (Row& row : sequels_) row.fill(0);
  }

 private:
  static std::size_t index(int slot) { return static_cast<std::size_t>(slot - no_slot); }

  Row plain_{};
  std::array<MoveCode, slots + 1> counter_moves_{};
  std::array<Row, follow_ups ? slots + 1 : 0> sequels_{};
};

}  // namespace plywood
