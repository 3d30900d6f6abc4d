// How the network sees a chess position. Training and inference share this.
#pragma once

#include <array>
#include <cstdint>

#include "games/chess/evaluation/measures.hpp"
#include "games/chess/rules/position.hpp"
#include "games/network/weights.hpp"

namespace plywood::chess {

/// At most a queen, two rooks, or a rook and two minor pieces each.
constexpr bool is_ending(int phase) { return phase <= full_phase / 3; }

/// What a man is worth depends on where the king is, so each region has inputs of its own. Endings
/// have their own regions, which doubles what the network can know with no more active inputs.
inline constexpr std::size_t king_regions = 16;
inline constexpr std::size_t inputs_per_region = 2 * piece_kinds * 64;
/// Each kind of contact has a narrow input for any man but a king, wherever the kings are.
inline constexpr std::size_t inputs_per_contact = 2 * (piece_kinds - 1) * 64;

inline constexpr network::Shape network_shape{.inputs = king_regions * inputs_per_region,
                                              .units = 512,
                                              .outputs = 8,
                                              .measures = 2 * measures_per_side,
                                              .neurons = 32,
                                              .narrow_inputs = contact_kinds * inputs_per_contact};

/// | piece 3 | colour 1 | square 6 |
using Man = network::Input;

constexpr Man man_of(Colour colour, Piece piece, Square square) {
  return static_cast<Man>(piece << 7 | colour << 6 | square);
}

/// A man in one kind of contact. Its last bits are the man's.
using Contact = network::Input;

constexpr Contact contact_of(std::size_t kind, Man man) {
  return static_cast<Contact>(network_shape.inputs + kind * inputs_per_contact + man);
}

/// Only where the men stand, in four bitboards that are quick to compare.
class Board {
 public:
  Board() = default;
  explicit Board(const Position& at)
      : black_(at.pieces(black)),
        kind_{at.pieces(pawn) | at.pieces(bishop) | at.pieces(queen),
              at.pieces(knight) | at.pieces(bishop) | at.pieces(king),
              at.pieces(rook) | at.pieces(queen) | at.pieces(king)} {}

  Bitboard occupied() const { return kind_[0] | kind_[1] | kind_[2]; }
  Bitboard differences_from(const Board& other) const {
    return (black_ ^ other.black_) | (kind_[0] ^ other.kind_[0]) | (kind_[1] ^ other.kind_[1]) |
           (kind_[2] ^ other.kind_[2]);
  }
  /// An empty square gives nonsense.
  Man man_on(Square square) const {
    const int kind =
        int{kind_[0].has(square)} + 2 * int{kind_[1].has(square)} + 4 * int{kind_[2].has(square)};
    return man_of(static_cast<Colour>(black_.has(square)), static_cast<Piece>(kind - 1), square);
  }

 private:
  Bitboard black_;
  std::array<Bitboard, 3> kind_{};  ///< the bits of 1 more than each square's piece
};

/// The board as one side sees it: from its own end, and mirrored to have its king on the left.
class View {
 public:
  /// Views of one side with the same number give each man the same input.
  static constexpr std::size_t numbers = 2 * king_regions;

  constexpr View(Colour side, Square own_king, int phase)
      : turn_((64 + 56) * side + (file_of(own_king) < 4 ? 0 : 7)),
        region_(region_of(static_cast<Square>((own_king ^ turn_) % 64), phase)) {}

  constexpr std::size_t number() const { return 2 * region_ + turn_ % 2; }

  constexpr network::Input operator()(Man man) const {
    return static_cast<network::Input>(region_ * inputs_per_region + (man ^ turn_));
  }
  constexpr network::Input narrow(Contact contact) const {
    return static_cast<network::Input>(contact ^ turn_);
  }

 private:
  /// `square` is on the left.
  static constexpr std::size_t region_of(Square square, int phase) {
    return regions[square + 4 * int{is_ending(phase)}];
  }

  /// They are smallest where kings mostly are: at home, and in an ending near the middle.
  // clang-format off
  static constexpr std::array<std::uint8_t, 64> regions{
  //  earlier       in an ending
      0, 1, 2, 3,    7,  7,  8,  8,  // the first rank, from a1 to d1
      4, 4, 5, 5,    7,  7,  8,  8,
      6, 6, 6, 6,    9,  9, 10, 10,
      6, 6, 6, 6,   11, 11, 12, 12,
      6, 6, 6, 6,   13, 13, 14, 14,
      6, 6, 6, 6,   13, 13, 14, 14,
      6, 6, 6, 6,   15, 15, 15, 15,
      6, 6, 6, 6,   15, 15, 15, 15,
  };
  // clang-format on

  int turn_;  ///< the bits of a man that it flips
  std::size_t region_;
};

/// The same features mean other things as the board empties, so the count of men picks the output.
constexpr std::size_t output_for(int men) { return (men - 1) * network_shape.outputs / 32; }

}  // namespace plywood::chess
