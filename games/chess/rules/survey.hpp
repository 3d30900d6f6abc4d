// What a selective search notes about a position once, to judge each of its moves by.
#pragma once

#include <array>

#include "games/chess/rules/movegen.hpp"
#include "games/chess/rules/position.hpp"

namespace plywood::chess {

class Survey {
 public:
  static constexpr int dangers = 4;
  static constexpr std::size_t quiet_classes = 2 * dangers * 64 * 64;

  explicit Survey(const Position& position)
      : side_(position.side()),
        men_(position.occupied().count()),
        checking_(checking_squares(position)) {
    note_threats(position);
    note_targets(position);
  }

  int crowding() const { return men_ - usual_men; }

  /// Fleeing an attack is a different move from the same one made at leisure.
  int danger(Move move) const {
    return 2 * int{attacked_.has(move.from())} + int{attacked_.has(move.to())};
  }
  /// One man's moves are neighbours, so that their records share a few cache lines.
  int quiet_class(Move move) const {
    return ((side_ * dangers + danger(move)) * 64 + move.from()) * 64 + move.to();
  }

  /// For checking, for attacking a dearer man and for fleeing a cheaper one, and against walking
  /// into one's reach.
  int urgency(Move move) const {
    const Bitboard perilous = attacked_by_cheaper_[move.mover()];
    const bool is_forcing = checks(move) | menacing_[move.mover()].has(move.to());
    return 2 * (int{perilous.has(move.from())} - int{perilous.has(move.to())}) +
           int{is_forcing && is_safe(move)};
  }

  bool is_safe(Move move) const { return !attacked_.has(move.to()); }
  /// Misses checks that are uncovered, or given by promoting or castling.
  bool checks(Move move) const { return checking_[move.mover()].has(move.to()); }

  /// Those by knights, bishops, rooks and queens.
  Moves quiet_checks(const Position& position) const {
    Moves moves;
    const Bitboard occupied = position.occupied();
    const auto add = [&](Piece piece) {
      for (const Square from : position.pieces(side_, piece)) {
        for (const Square to : attacks(piece, from, occupied) & (checking_[piece] - occupied)) {
          if (const Move move(from, to, piece); is_legal(position, move)) moves.push_back(move);
        }
      }
    };
    add(knight);
    add(bishop);
    add(rook);
    add(queen);
    return moves;
  }

 private:
  static constexpr int usual_men = 20;

  void note_threats(const Position& position) {
    const Colour them = ~side_;
    const Bitboard occupied = position.occupied();
    const auto add = [&](Piece piece) {
      for (const Square from : position.pieces(them, piece))
        attacked_ |= attacks(piece, from, occupied);
    };
    attacked_ = pawn_attacks(them, position.pieces(them, pawn));
    attacked_by_cheaper_[knight] = attacked_by_cheaper_[bishop] = attacked_;
    add(knight);
    add(bishop);
    attacked_by_cheaper_[rook] = attacked_;
    add(rook);
    attacked_by_cheaper_[queen] = attacked_;
    add(queen);
    attacked_ |= king_attacks(position.king_square(them));
  }

  void note_targets(const Position& position) {
    const Colour them = ~side_;
    const Bitboard occupied = position.occupied();
    menacing_[pawn] = pawn_attacks(them, position.pieces(them) - position.pieces(pawn));
    for (const Square target : position.pieces(them) & position.orthogonal_sliders()) {
      menacing_[knight] |= knight_attacks(target);
      menacing_[bishop] |= bishop_attacks(target, occupied);
    }
    for (const Square target : position.pieces(them, queen)) {
      menacing_[rook] |= rook_attacks(target, occupied);
    }
  }

  Colour side_;
  int men_;
  Bitboard attacked_;
  std::array<Bitboard, piece_kinds> attacked_by_cheaper_{};
  std::array<Bitboard, piece_kinds> menacing_{};  ///< from where a man attacks a dearer one
  CheckingSquares checking_;
};

}  // namespace plywood::chess
