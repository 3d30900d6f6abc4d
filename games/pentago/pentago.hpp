// Pentago: place a stone, then turn a quadrant. Five in a row wins.
#pragma once

#include <bit>
#include <optional>

#include "core/solve/proof_rules.hpp"
#include "games/pentago/board.hpp"

namespace plywood::pentago {

struct Move {
  static constexpr Twist no_twist = twists;  ///< placing the stone has won

  std::uint8_t cell;
  std::uint8_t twist;

  bool operator==(const Move&) const = default;
};

struct Position {
  Stones mine = 0;  ///< of the side to move
  Stones theirs = 0;

  int ply() const { return std::popcount(mine | theirs); }
  bool operator==(const Position&) const = default;
};

/// An exact score is the number of empty cells at the end, plus one, for the winner. That is finer
/// than other games' scale, because here a game can also be lost by the loser's own stone.
struct Pentago {
  using Position = pentago::Position;
  using Move = pentago::Move;
  using Key = std::uint64_t;
  static constexpr int cells = 36;
  static constexpr std::size_t max_moves = std::size_t{cells} * twists;
  static constexpr std::size_t move_slots = std::size_t{2} * 48 * (twists + 1);
  using Moves = MoveList<Move, max_moves>;

  static Position start() { return {}; }
  static Side side_to_move(const Position& at) { return static_cast<Side>(at.ply() % 2); }
  static std::uint64_t hash(const Position& at);
  static int move_slot(const Position& at, Move move) {
    return 2 * (move.cell * (twists + 1) + move.twist) + at.ply() % 2;
  }

  static Position after(const Position& at, Move move) {
    const Stones placed = at.mine | Stones{1} << move.cell;
    if (move.twist == Move::no_twist) return {at.theirs, placed};
    return {twisted(at.theirs, move.twist), twisted(placed, move.twist)};
  }

  static std::optional<Outcome> outcome(const Position& at) {
    const bool won = has_five(at.mine);
    const bool lost = has_five(at.theirs);
    if (!won && !lost && at.ply() < cells) return std::nullopt;
    return outcome_of(int{won} - int{lost});
  }

  /// From a1 along the rows; for each cell the quadrants in order, clockwise first.
  static Moves moves(const Position& at);
  static Moves distinct_moves(const Position& at);
  static bool allows_hint(const Position& at, Move move);

  static Score evaluate(const Position& at);
  static int move_priority(const Position& at, Move move);

  // For the solver.
  static int plies_left(const Position& at) { return cells - at.ply(); }
  static Key key(const Position& at);
  static int key_bits() { return 60; }
  static Score final_score(const Position& at) {
    return static_cast<int>(outcome(at).value_or(Outcome::draw)) * (plies_left(at) + 1);
  }
  static Bounds score_range(const Position& at);
};

static_assert(Solvable<Pentago> && Evaluating<Pentago> && MergesMoves<Pentago> &&
              HasMoveSlots<Pentago> && HasMovePriority<Pentago> && JudgesMoves<Pentago>);

}  // namespace plywood::pentago
