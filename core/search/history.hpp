// What a search learns about moves: one that refuted a position often refutes its cousins.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "core/game.hpp"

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

/// A sum of bonuses and penalties. The nearer it is to its limit, the less it moves that way, so
/// that old results fade.
class HistoryEntry {
 public:
  static constexpr int limit = 8192;

  int value() const { return value_; }
  /// `bonus` lies within ±limit.
  void add(int bonus) {
    value_ = static_cast<std::int16_t>(value_ + bonus - value_ * std::abs(bonus) / limit);
  }
  /// For one of several entries that are read as a sum. It fades by what they say `together`, so it
  /// learns only what the others have not, and may reach twice the limit.
  void add(int bonus, int together) {
    const int sum = value_ + bonus - together * std::abs(bonus) / limit;
    value_ = static_cast<std::int16_t>(std::clamp(sum, -2 * limit, 2 * limit));
  }

 private:
  std::int16_t value_ = 0;
};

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

}  // namespace plywood
