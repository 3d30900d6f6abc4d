// A labelled chess position in 32 bytes.
#pragma once

#include <array>
#include <cstdint>

#include "games/chess/rules/position.hpp"

namespace plywood::training {

/// The board is turned so that White is to move. Files hold these bytes as they are in memory.
class Sample {
 public:
  Sample() = default;
  /// `score` is for the side to move.
  Sample(const chess::Position& position, Score score) : score_(static_cast<std::int16_t>(score)) {
    const chess::Colour mover = position.side();
    for (const chess::Square square : position.occupied()) {
      occupied_ |= chess::Bitboard::of(relative(mover, square));
    }
    std::size_t index = 0;
    for (const chess::Square seen : occupied_) {
      const chess::Square square = relative(mover, seen);
      const int man = position.piece_on(square) | int{position.pieces(~mover).has(square)} << 3;
      men_.at(index / 2) |= static_cast<std::uint8_t>(man << 4 * (index % 2));
      ++index;
    }
    for (const chess::Colour colour : {mover, ~mover}) {
      kings_.at(colour == mover ? 0 : 1) = relative(mover, position.king_square(colour));
    }
  }

  /// Calls `visit(colour, piece, square)` for each man.
  void for_each_man(auto visit) const {
    std::size_t index = 0;
    for (const chess::Square square : occupied_) {
      const int man = men_[index / 2] >> 4 * (index % 2);
      visit(static_cast<chess::Colour>(man >> 3 & 1), static_cast<chess::Piece>(man & 7), square);
      ++index;
    }
  }

  Score score() const { return score_; }
  int men() const { return occupied_.count(); }
  int phase() const {
    int sum = 0;  // a place without a man reads as a pawn, which counts nothing
    for (const int pair : men_) sum += chess::phase_of[pair & 7] + chess::phase_of[pair >> 4 & 7];
    return sum;
  }
  chess::Square king_square(chess::Colour colour) const { return kings_[colour]; }

 private:
  chess::Bitboard occupied_;
  std::array<std::uint8_t, 16> men_{};  ///< | colour 1 | piece 3 | for each occupied square
  std::int16_t score_ = 0;
  std::array<chess::Square, 2> kings_{};
  /// Zeros, which keep a sample within one cache line.
  [[maybe_unused]] std::array<std::uint8_t, 4> spare_{};
};

static_assert(sizeof(Sample) == 32);

}  // namespace plywood::training
