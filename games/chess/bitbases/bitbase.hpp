// A set of positions that have the same men, with a bit for each.
#pragma once

#include <vector>

#include "games/chess/bitbases/placement.hpp"

namespace plywood::chess::bitbases {

/// An entry holds the squares of Black's king for one sorted placement. Mirror images share an
/// entry, which has White's king on the queen's side, and without pawns also in White's half.
class Bitbase {
 public:
  /// It starts empty. The men's squares do not matter.
  explicit Bitbase(const Placement& material)
      : flips_(material.has_pawn() ? flip_files : flip_files | flip_ranks),
        second_stride_(material.men[1].is_present() ? 64 : 0),
        king_stride_(material.men[1].is_present() ? 64 * 64 : 64),
        entries_(king_squares().count() * king_stride_) {}

  /// Of White's king, in the placements that have an entry of their own.
  Bitboard king_squares() const {
    constexpr Bitboard queens_side{0x0f0f0f0f0f0f0f0f};
    constexpr Bitboard whites_half{0xffffffff};
    return flips_ == flip_files ? queens_side : queens_side & whites_half;
  }

  Bitboard operator[](const Placement& at) const {
    return flipped(entries_[index(at)], flips_of(at));
  }
  void add(const Placement& at, Bitboard squares) {
    entries_[index(at)] |= flipped(squares, flips_of(at));
  }
  void remove(const Placement& at, Bitboard squares) {
    entries_[index(at)] -= flipped(squares, flips_of(at));
  }

 private:
  // A square's mirror image is its exclusive or with these.
  static constexpr int flip_files = 7;
  static constexpr int flip_ranks = 56;

  std::size_t index(const Placement& at) const {
    const int flips = flips_of(at);
    const auto king_at = static_cast<Square>(at.white_king ^ flips);
    return (4 * rank_of(king_at) + file_of(king_at)) * king_stride_ +
           (at.men[1].square ^ flips) * second_stride_ + (at.men[0].square ^ flips);
  }

  int flips_of(const Placement& at) const {
    return flips_ & ((file_of(at.white_king) > 3 ? flip_files : 0) |
                     (rank_of(at.white_king) > 3 ? flip_ranks : 0));
  }

  static Bitboard flipped(Bitboard squares, int flips) {
    std::uint64_t bits = squares.bits;
    const auto swap = [&](std::uint64_t lower, int shift) {
      bits = (bits & lower) << shift | (bits >> shift & lower);
    };
    if ((flips & flip_files) != 0) {
      swap(0x5555555555555555, 1);
      swap(0x3333333333333333, 2);
      swap(0x0f0f0f0f0f0f0f0f, 4);
    }
    return {(flips & flip_ranks) != 0 ? __builtin_bswap64(bits) : bits};
  }

  int flips_;
  std::size_t second_stride_;
  std::size_t king_stride_;
  std::vector<Bitboard> entries_;
};

}  // namespace plywood::chess::bitbases
