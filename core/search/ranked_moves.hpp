// Lists that yield their best move first.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

#include "core/game.hpp"

namespace plywood {

/// Yields moves by falling priority without sorting them, since most nodes want only a few.
///
/// A key is | priority 16 | move 16 |, so keys differ. Subtracting the last key taken wraps those
/// still to come around to the top of the range, and the next is a plain maximum: no branch, no
/// swap, eight keys an instruction.
template <class Move, std::size_t capacity>
class RankedMoves {
 public:
  static constexpr int max_priority = 0x7fff;

  /// `priority_of(move)` lies within ±max_priority.
  template <class Priority>
  void assign(const MoveList<Move, capacity>& moves, Priority priority_of) {
    size_ = moves.size();
    left_ = size_;
    last_ = 0;
    for (std::size_t i = 0; i < size_; ++i) {
      const auto rank = static_cast<std::uint32_t>(priority_of(moves[i]) + max_priority + 1);
      keys_[i] = rank << 16 | MoveCode::of(moves[i]).bits();
    }
    std::fill_n(&keys_[size_], lanes, 0);
  }

  bool empty() const { return left_ == 0; }

  /// Is it among those that have not been taken?
  bool holds(Move move) const {
    return std::any_of(&keys_[0], &keys_[size_], [&](std::uint32_t key) {
      return static_cast<std::uint16_t>(key) == MoveCode::of(move).bits() &&
             (left_ == size_ || key < last_);
    });
  }

  Move pop() {
    --left_;
    last_ += size_ <= lanes ? largest_of_few() : largest_of_many();
    return move_of(last_);
  }

  /// The one that `pop` would give.
  Move peek() const { return move_of(last_ + largest_of_many()); }

 private:
  static constexpr std::size_t lanes = 8;
  using Vector [[gnu::vector_size(lanes * sizeof(std::uint32_t))]] = std::uint32_t;

  static Move move_of(std::uint32_t key) {
    return MoveCode::from_bits(static_cast<std::uint16_t>(key)).as<Move>();
  }

  std::uint32_t largest_of_few() const {
    std::uint32_t largest = 0;
    for (std::size_t i = 0; i < std::min(size_, lanes); ++i) {
      largest = std::max(largest, keys_[i] - last_);
    }
    return largest;
  }

  std::uint32_t largest_of_many() const {
    Vector largest{};
    const auto keep_larger = [&](const Vector& other) {
      largest = largest > other ? largest : other;
    };
    for (std::size_t i = 0; i < size_; i += lanes) {
      Vector keys;
      std::memcpy(&keys, &keys_[i], sizeof keys);
      keep_larger(keys - last_);
    }
    keep_larger(__builtin_shufflevector(largest, largest, 4, 5, 6, 7, 0, 1, 2, 3));
    keep_larger(__builtin_shufflevector(largest, largest, 2, 3, 0, 1, 6, 7, 4, 5));
    keep_larger(__builtin_shufflevector(largest, largest, 1, 0, 3, 2, 5, 4, 7, 6));
    return largest[0];
  }

  std::size_t size_ = 0;
  std::size_t left_ = 0;
  std::uint32_t last_ = 0;
  std::array<std::uint32_t, capacity + lanes> keys_;
};

/// A position's noisy moves in the game's own order, for a search that does not learn a better one.
template <Game G>
class NoisyPicker {
 public:
  NoisyPicker(const G& game, const PositionOf<G>& position) {
    ranked_.assign(game.noisy_moves(position),
                   [&](MoveOf<G> move) { return game.noisy_priority(position, move); });
  }

  /// No move that is still to come gains more.
  static Score most_gain() { return infinite_score; }

  MoveCode next() { return ranked_.empty() ? MoveCode() : MoveCode::of(ranked_.pop()); }

 private:
  RankedMoves<MoveOf<G>, G::max_moves> ranked_;
};

/// A game may have a quicker way than to list and rank them all.
template <Game G>
  requires std::constructible_from<typename G::NoisyQueue, PositionOf<G>>
class NoisyPicker<G> : public G::NoisyQueue {
 public:
  [[gnu::always_inline]] NoisyPicker(const G& /*game*/, const PositionOf<G>& position)
      : G::NoisyQueue(position) {}
};

}  // namespace plywood
