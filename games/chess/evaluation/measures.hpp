// What the network's head is told outright, since units that add up men on squares learn it badly:
// whatever follows from lines being open or blocked. Training and inference share this.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "games/chess/types.hpp"

namespace plywood::chess {

/// Where the men stand.
struct Men {
  Bitboard of(Colour colour, Piece piece) const { return by_colour[colour] & by_piece[piece]; }
  Bitboard occupied() const { return by_colour[white] | by_colour[black]; }

  std::array<Bitboard, 2> by_colour{};
  std::array<Bitboard, piece_kinds> by_piece{};
};

inline constexpr std::size_t measures_per_side = 24;

/// The men other than kings that are attacked by each kind of piece, and then those that are
/// defended by each kind but the king.
inline constexpr std::size_t contact_kinds = 2 * piece_kinds - 1;
using Contacts = std::array<Bitboard, contact_kinds>;

/// The mover's come first. Turning or mirroring the board changes none of them. The contacts are
/// found on the way.
Contacts take_measures(const Men& men, Colour mover,
                       std::span<std::int16_t, 2 * measures_per_side> measures);

}  // namespace plywood::chess
