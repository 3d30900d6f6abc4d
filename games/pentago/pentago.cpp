#include "games/pentago/pentago.hpp"

#include <algorithm>

#include "core/random.hpp"
#include "games/pentago/lines.hpp"

namespace plywood::pentago {

namespace {

/// Each pattern's bits read as digits in base 3.
constexpr auto ternary = [] {
  std::array<std::uint16_t, 512> table{};
  for (std::size_t pattern = 1; pattern < table.size(); ++pattern) {
    table[pattern] = static_cast<std::uint16_t>(3 * table[pattern / 2] + pattern % 2);
  }
  return table;
}();

/// The lines that `own` could still fill, worth more the fuller they are.
Score prospects(const LineCounts& own, const LineCounts& enemy) {
  const auto open = [&](Lines lines) { return std::popcount(lines & ~enemy.at_least_one()); };
  return open(own.at_least_one()) + 2 * open(own.at_least_two()) + 6 * open(own.at_least_three()) +
         18 * open(own.at_least_four());
}

/// A stone can go where a twist will carry it, so it is enough to look for a gap after each twist.
bool can_win_at_once(const Position& at) {
  if (nearly_has_five(at.mine, at.theirs)) return true;
  for (Twist twist = 0; twist < twists; ++twist) {
    const Stones theirs = twisted(at.theirs, twist);
    if (nearly_has_five(twisted(at.mine, twist), theirs) && !has_five(theirs)) return true;
  }
  return false;
}

}  // namespace

std::uint64_t Pentago::hash(const Position& at) {
  return mix_bits(mix_bits(at.mine + 1) ^ at.theirs);
}

Pentago::Moves Pentago::moves(const Position& at) {
  Moves list;
  if (outcome(at)) return list;
  for (Stones empty = board & ~(at.mine | at.theirs); empty != 0; empty &= empty - 1) {
    const auto cell = static_cast<std::uint8_t>(std::countr_zero(empty));
    if (has_five(at.mine | Stones{1} << cell)) {
      list.push_back({cell, Move::no_twist});
    } else {
      for (std::uint8_t twist = 0; twist < twists; ++twist) list.push_back({cell, twist});
    }
  }
  return list;
}

bool Pentago::allows_hint(const Position& at, Move move) {
  const Stones stone = Stones{1} << move.cell;
  return (stone & (at.mine | at.theirs)) == 0 && !outcome(at) &&
         has_five(at.mine | stone) == (move.twist == Move::no_twist);
}

/// A hash set of the moves kept so far, by the position that each gives.
Pentago::Moves Pentago::distinct_moves(const Position& at) {
  constexpr int slot_bits = 10;
  std::array<std::uint16_t, 1 << slot_bits> slots{};  // 0, or 1 + an index into `children`
  MoveList<Position, max_moves> children;
  Moves distinct;
  for (const Move move : moves(at)) {
    const Position child = after(at, move);
    std::size_t slot =
        (child.mine * golden_ratio + child.theirs) * golden_ratio >> (64 - slot_bits);
    while (slots[slot] != 0 && children[slots[slot] - 1] != child) slot = (slot + 1) % slots.size();
    if (slots[slot] != 0) continue;
    children.push_back(child);
    distinct.push_back(move);
    slots[slot] = static_cast<std::uint16_t>(children.size());
  }
  return distinct;
}

/// The quadrants' centres stay put, which makes them worth more than their lines.
Score Pentago::evaluate(const Position& at) {
  constexpr Stones centres = 0x001200001200;
  const LineCounts mine(at.mine);
  const LineCounts theirs(at.theirs);
  return prospects(mine, theirs) - prospects(theirs, mine) +
         4 * (std::popcount(at.mine & centres) - std::popcount(at.theirs & centres));
}

int Pentago::move_priority(const Position& at, Move move) {
  const Position next = after(at, move);
  if (has_five(next.theirs)) return 63;
  return std::clamp(31 - evaluate(next) / 4, 0, 62);
}

Pentago::Key Pentago::key(const Position& at) {
  Key bits = 0;
  for (int quadrant = 0; quadrant < 4; ++quadrant) {
    bits = bits << 15 |
           (ternary[pattern_of(at.mine, quadrant)] + 2U * ternary[pattern_of(at.theirs, quadrant)]);
  }
  return bits;
}

/// Seeing a win in one here spares the solver its whole last ply.
Bounds Pentago::score_range(const Position& at) {
  const Score next_stone = plies_left(at);
  if (can_win_at_once(at)) return {next_stone, next_stone};
  return {-next_stone, next_stone - 1};
}

}  // namespace plywood::pentago
