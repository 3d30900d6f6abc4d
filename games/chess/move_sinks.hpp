// What the move generator hands its sets of destinations to.
#pragma once

#include "games/chess/types.hpp"

namespace plywood::chess {

class MoveWriter {
 public:
  explicit MoveWriter(Moves& moves) : first_(moves.begin()), next_(first_) {}

  std::size_t count() const { return static_cast<std::size_t>(next_ - first_); }

  void add(Move move) { *next_++ = move; }

  void add_moves(Piece piece, Square from, Bitboard targets) {
    for (const Square to : targets) add(Move(from, to, piece));
  }

  void add_pawn_moves(Bitboard targets, int step, Move::Kind kind) {
    for (const Square to : targets) add(Move(shifted(to, -step), to, kind));
  }

 private:
  Move* first_;
  Move* next_;
};

class MoveCounter {
 public:
  int count() const { return count_; }

  void add(Move /*move*/) { ++count_; }
  void add_moves(Piece /*piece*/, Square /*from*/, Bitboard targets) { count_ += targets.count(); }
  void add_pawn_moves(Bitboard targets, int /*step*/, Move::Kind /*kind*/) {
    count_ += targets.count();
  }

 private:
  int count_ = 0;
};

}  // namespace plywood::chess
