// Squares, pieces, sets of squares and moves.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "core/game.hpp"

namespace plywood::chess {

enum Colour : std::uint8_t { white, black };
enum Piece : std::uint8_t { pawn, knight, bishop, rook, queen, king, no_piece };

inline constexpr std::size_t piece_kinds = 6;
inline constexpr std::array colours{white, black};
inline constexpr std::array all_pieces{pawn, knight, bishop, rook, queen, king};

constexpr Colour operator~(Colour colour) { return static_cast<Colour>(colour ^ 1); }

/// a1 is 0, h1 is 7 and h8 is 63. Files and ranks count from 0.
enum Square : std::uint8_t { no_square = 64 };

constexpr Square square_at(int file, int rank) { return static_cast<Square>(8 * rank + file); }
constexpr int file_of(Square square) { return square % 8; }
constexpr int rank_of(Square square) { return square / 8; }
constexpr Square shifted(Square square, int step) {
  return static_cast<Square>(int{square} + step);
}
/// In a king's moves.
constexpr int distance(Square a, Square b) {
  const int files = file_of(a) - file_of(b);
  const int ranks = rank_of(a) - rank_of(b);
  return std::max({files, -files, ranks, -ranks});
}
constexpr int forward(Colour colour) { return colour == white ? 8 : -8; }
/// The square as `colour` sees it, from its own side of the board.
constexpr Square relative(Colour colour, Square square) {
  return static_cast<Square>(square ^ (56 * colour));
}

/// A set of squares, a bit each. Iterating over it gives the squares from a1 to h8.
struct Bitboard {
  std::uint64_t bits = 0;

  static constexpr Bitboard of(Square square) { return {std::uint64_t{1} << square}; }

  constexpr bool has(Square square) const { return (bits >> square & 1) != 0; }
  constexpr int count() const { return std::popcount(bits); }
  constexpr bool several() const { return (bits & (bits - 1)) != 0; }
  constexpr Square first() const { return static_cast<Square>(std::countr_zero(bits)); }
  constexpr Square last() const { return static_cast<Square>(63 - std::countl_zero(bits)); }
  constexpr explicit operator bool() const { return bits != 0; }
  /// Without a branch.
  constexpr Bitboard only_if(bool condition) const { return {bits & -std::uint64_t{condition}}; }
  constexpr Bitboard or_else(Bitboard other) const { return bits != 0 ? *this : other; }

  constexpr Bitboard operator~() const { return {~bits}; }
  constexpr Bitboard operator&(Bitboard other) const { return {bits & other.bits}; }
  constexpr Bitboard operator|(Bitboard other) const { return {bits | other.bits}; }
  constexpr Bitboard operator^(Bitboard other) const { return {bits ^ other.bits}; }
  constexpr Bitboard operator-(Bitboard other) const { return {bits & ~other.bits}; }
  constexpr Bitboard& operator&=(Bitboard other) { return *this = *this & other; }
  constexpr Bitboard& operator|=(Bitboard other) { return *this = *this | other; }
  constexpr Bitboard& operator^=(Bitboard other) { return *this = *this ^ other; }
  constexpr Bitboard& operator-=(Bitboard other) { return *this = *this - other; }
  constexpr bool operator==(const Bitboard&) const = default;

  // A bitboard is its own iterator.
  constexpr Bitboard begin() const { return *this; }
  static constexpr Bitboard end() { return {}; }
  constexpr Square operator*() const { return first(); }
  constexpr void operator++() { bits &= bits - 1; }
};

inline constexpr Bitboard everywhere = ~Bitboard{};
inline constexpr Bitboard light_squares{0x55aa55aa55aa55aa};

constexpr Bitboard file_squares(int file) { return {std::uint64_t{0x0101010101010101} << file}; }
constexpr Bitboard rank_squares(int rank) { return {std::uint64_t{0xff} << 8 * rank}; }
/// Counted from `colour`'s own side.
constexpr Bitboard rank_squares(Colour colour, int rank) {
  return rank_squares(rank ^ (7 * colour));
}

constexpr Bitboard east(Bitboard set) { return {(set - file_squares(7)).bits << 1}; }
constexpr Bitboard west(Bitboard set) { return {(set - file_squares(0)).bits >> 1}; }
constexpr Bitboard ahead(Colour colour, Bitboard set) {
  return {colour == white ? set.bits << 8 : set.bits >> 8};
}

/// | kind 4 | to 6 | from 6 |. The kind names the moving piece. Castling is "king takes rook",
/// which serves Chess960 too.
class Move {
 public:
  /// The first six are a plain move or capture by the Piece of that number.
  enum Kind : std::uint8_t {
    double_push = piece_kinds,
    castling,
    en_passant,
    promotion,  ///< to a knight; bishop, rook and queen follow
  };

  static constexpr Kind by(Piece mover) { return static_cast<Kind>(mover); }

  Move() = default;
  constexpr Move(Square from, Square to, Kind kind)
      : bits_(static_cast<std::uint16_t>(from | to << 6 | kind << 12)) {}
  constexpr Move(Square from, Square to, Piece mover) : Move(from, to, by(mover)) {}
  static constexpr Move promoting(Square from, Square to, Piece piece) {
    return {from, to, static_cast<Kind>(int{promotion} + piece - knight)};
  }

  constexpr Square from() const { return static_cast<Square>(bits_ & 63); }
  constexpr Square to() const { return static_cast<Square>(bits_ >> 6 & 63); }
  constexpr Kind kind() const { return static_cast<Kind>(bits_ >> 12); }
  /// Moves one piece and does no more than capture where it lands.
  constexpr bool is_plain() const { return kind() < double_push; }
  constexpr bool is_promotion() const { return kind() >= promotion; }
  constexpr Piece promoted() const { return static_cast<Piece>(kind() - promotion + knight); }
  constexpr Piece mover() const {
    constexpr std::uint64_t mover_by_kind = 0x5'0'543210;  // a hexadecimal digit each
    return static_cast<Piece>(mover_by_kind >> 4 * kind() & 7);
  }

  constexpr bool operator==(const Move&) const = default;

 private:
  std::uint16_t bits_;
};

/// No position from a real game has more than 218, and FEN input is held to such material.
inline constexpr std::size_t max_moves = 256;
using Moves = MoveList<Move, max_moves>;

}  // namespace plywood::chess
