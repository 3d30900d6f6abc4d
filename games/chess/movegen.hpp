// Legal move generation. Nothing is made and then tested: a check limits the squares that a move
// may go to, and a pin limits a piece to its line.
#pragma once

#include "games/chess/position.hpp"

namespace plywood::chess {

Moves legal_moves(const Position& position);
/// Captures, and promotions to a queen.
Moves noisy_moves(const Position& position);
/// All the others.
Moves quiet_moves(const Position& position);
int count_legal_moves(const Position& position);

/// Judges any 16 bits, without generating moves.
bool is_legal(const Position& position, Move move);

inline bool is_capture(const Position& position, Move move) {
  return position.pieces(~position.side()).has(move.to()) || move.kind() == Move::en_passant;
}

inline bool is_noisy(const Position& position, Move move) {
  return is_capture(position, move) || move.promoted() == queen;
}

}  // namespace plywood::chess
