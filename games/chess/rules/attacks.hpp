// The squares that each piece attacks.
#pragma once

#include <array>
#include <cstdint>
#include <type_traits>

#include "games/chess/types.hpp"

// PEXT is microcoded, and slower than a multiplication, on AMD before Zen 3.
#if defined(__BMI2__) && !defined(__znver1__) && !defined(__znver2__) && !defined(__bdver4__) && \
    !defined(PLYWOOD_NO_PEXT)
#define PLYWOOD_PEXT
#include <x86intrin.h>
#endif

namespace plywood::chess {

/// Two ways to turn the blockers on a slider's lines into a table index.
enum class SliderIndex : std::uint8_t {
  magic,  ///< a multiplication gathers them in the top bits
  pext,   ///< one instruction gathers them in the bottom bits
};

#ifdef PLYWOOD_PEXT
inline constexpr SliderIndex slider_index = SliderIndex::pext;
#else
inline constexpr SliderIndex slider_index = SliderIndex::magic;
#endif

/// Counting from 0 and from a1.
inline Square nth_square(Bitboard squares, std::size_t n) {
#ifdef PLYWOOD_PEXT
  return Bitboard{_pdep_u64(std::uint64_t{1} << n, squares.bits)}.first();
#else
  for (; n > 0; --n) ++squares;
  return squares.first();
#endif
}

/// A bishop's or rook's attacks, found by walking: the definition that the tables are filled from.
Bitboard walk_attacks(Piece slider, Square from, Bitboard occupied);

/// Bishop and rook attacks for every arrangement of blockers.
template <SliderIndex method>
class SliderTable {
 public:
  SliderTable() noexcept;

  Bitboard attacks(Piece slider, Square from, Bitboard occupied) const {
    const Lookup& lookup = lookups_[slider - bishop][from];
    return lookup.unpack(attacks_[lookup.offset + lookup.index(occupied)]);
  }

 private:
  /// With PEXT an entry holds only the bits of the slider's own lines, which makes the table a
  /// quarter of the size and keeps it in the cache.
  using Entry = std::conditional_t<method == SliderIndex::pext, std::uint16_t, std::uint64_t>;

  struct alignas(32) Lookup {
    Bitboard blockers;  ///< the squares that matter: the lines without their last squares
    Bitboard lines;
    std::uint64_t magic;
    std::uint32_t offset;
    std::uint32_t shift;

    std::uint64_t index(Bitboard occupied) const {
#ifdef PLYWOOD_PEXT
      if constexpr (method == SliderIndex::pext) return _pext_u64(occupied.bits, blockers.bits);
#endif
      return (occupied & blockers).bits * magic >> shift;
    }

    Entry pack(Bitboard attacks) const {
#ifdef PLYWOOD_PEXT
      if constexpr (method == SliderIndex::pext) attacks.bits = _pext_u64(attacks.bits, lines.bits);
#endif
      return static_cast<Entry>(attacks.bits);
    }

    Bitboard unpack(Entry entry) const {
#ifdef PLYWOOD_PEXT
      if constexpr (method == SliderIndex::pext) return {_pdep_u64(entry, lines.bits)};
#endif
      return {entry};
    }
  };

  std::array<std::array<Lookup, 64>, 2> lookups_;
  std::array<Entry, 5'248 + 102'400> attacks_;
};

/// Everything that depends on squares alone.
struct Geometry {
  template <class T>
  using BySquare = std::array<T, 64>;

  Geometry() noexcept;

  std::array<BySquare<Bitboard>, 2> pawn{};
  BySquare<Bitboard> knight{};
  BySquare<Bitboard> king{};
  BySquare<Bitboard> diagonals{};
  BySquare<Bitboard> orthogonals{};
  BySquare<BySquare<Bitboard>> between{};
  BySquare<BySquare<Bitboard>> line{};
};

// Filled before main runs and never written again.
extern const SliderTable<slider_index> sliders;
extern const Geometry geometry;

inline Bitboard pawn_attacks(Colour colour, Square from) { return geometry.pawn[colour][from]; }
constexpr Bitboard pawn_attacks(Colour colour, Bitboard pawns) {
  return ahead(colour, east(pawns) | west(pawns));
}
inline Bitboard knight_attacks(Square from) { return geometry.knight[from]; }
inline Bitboard king_attacks(Square from) { return geometry.king[from]; }
constexpr Bitboard king_attacks(Bitboard kings) {
  const Bitboard beside = east(kings) | west(kings);
  return beside | ahead(white, kings | beside) | ahead(black, kings | beside);
}
inline Bitboard bishop_attacks(Square from, Bitboard occupied) {
  return sliders.attacks(bishop, from, occupied);
}
inline Bitboard rook_attacks(Square from, Bitboard occupied) {
  return sliders.attacks(rook, from, occupied);
}

/// Of any piece but a pawn.
inline Bitboard attacks(Piece piece, Square from, Bitboard occupied) {
  switch (piece) {
    case knight: return knight_attacks(from);
    case bishop: return bishop_attacks(from, occupied);
    case rook: return rook_attacks(from, occupied);
    case queen: return bishop_attacks(from, occupied) | rook_attacks(from, occupied);
    default: return king_attacks(from);
  }
}

/// The squares strictly between two; none unless they share a rank, file or diagonal.
inline Bitboard between(Square a, Square b) { return geometry.between[a][b]; }
/// The whole rank, file or diagonal through two squares, if there is one.
inline Bitboard line_through(Square a, Square b) { return geometry.line[a][b]; }

}  // namespace plywood::chess
