// Kalah. A side's row is one word with a byte a pit, so a whole sowing is two additions:
//
//      | spare | store | pit 6 | pit 5 | pit 4 | pit 3 | pit 2 | pit 1 |
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>

#include "core/random.hpp"
#include "core/solve/proof_rules.hpp"

namespace plywood::kalah {

/// From 0, in sowing order.
enum class Pit : std::uint8_t {};

enum class Variant : std::uint8_t {
  standard,
  empty_capture,  ///< a last stone in an own empty pit is captured even if the opposite one is
                  ///< empty
  sweep,          ///< a mover who empties their own side takes the opponent's stones
};

inline constexpr int most_pits = 6;
inline constexpr int most_stones = 6;  ///< in each pit at the start

struct Row {
  static constexpr int store_place = most_pits;

  static constexpr std::uint64_t of(int stones, int place) {
    return static_cast<std::uint64_t>(stones) << 8 * place;
  }

  constexpr int operator[](int place) const { return static_cast<int>(bytes >> 8 * place & 0xff); }
  constexpr int store() const { return (*this)[store_place]; }
  constexpr bool is_empty() const { return bytes << 16 == 0; }
  /// In each byte, the stones up to and including that place.
  constexpr std::uint64_t running_sums() const { return bytes * 0x0101010101010101; }
  constexpr int in_pits() const { return Row{running_sums()}[most_pits - 1]; }
  /// Adding 127 to a byte sets its top bit unless it is 0.
  constexpr int filled_pits() const {
    return std::popcount((bytes + 0x7f7f7f7f7f7f) & 0x808080808080);
  }
  constexpr int take(int place) {
    const int stones = (*this)[place];
    bytes -= of(stones, place);
    return stones;
  }

  std::uint64_t bytes = 0;
};

struct Position {
  Row mine;  ///< of the side to move
  Row theirs;
  Side side = Side::first;

  int in_pits() const { return Row{mine.bytes + theirs.bytes}.in_pits(); }
  Position handed_over() const { return {theirs, mine, opposite(side)}; }
};

/// `Word` must have a bit for each stone and each pit.
template <class Word>
class Kalah {
 public:
  using Position = kalah::Position;
  using Move = Pit;
  using Key = Word;
  static constexpr std::size_t max_moves = most_pits;

  Kalah(int pits, int stones, Variant variant) : pits_(pits), stones_(stones), variant_(variant) {
    for (int pit = 0; pit < pits; ++pit) {
      to_the_store_.bytes += Row::of(pits - pit, pit);
      for (int count = 1; count <= all_stones(); ++count) sowings_[pit][count] = sown(pit, count);
    }
  }

  int pits() const { return pits_; }
  int all_stones() const { return 2 * pits_ * stones_; }

  Position start() const {
    Row row;
    for (int pit = 0; pit < pits_; ++pit) row.bytes += Row::of(stones_, pit);
    return {row, row};
  }
  static Side side_to_move(const Position& at) { return at.side; }
  static std::uint64_t hash(const Position& at) {
    return mix_bits(mix_bits(at.mine.bytes + static_cast<int>(at.side)) ^ at.theirs.bytes << 8);
  }

  MoveList<Pit, max_moves> moves(const Position& at) const {
    MoveList<Pit, max_moves> list;
    for (int pit = 0; pit < pits_; ++pit) {
      if (at.mine[pit] > 0) list.push_back(static_cast<Pit>(pit));
    }
    return list;
  }

  [[gnu::always_inline]] Position after(Position at, Pit move) const {
    const int pit = static_cast<int>(move);
    const Sowing& sowing = sowings_[pit][at.mine.take(pit)];
    at.mine.bytes += sowing.mine;
    at.theirs.bytes += sowing.theirs;
    if (sowing.last < pits_ && at.mine[sowing.last] == 1) capture(at, sowing.last);
    at = settled(at);
    return sowing.last == Row::store_place ? at : at.handed_over();
  }

  /// If either side is empty, the game ends and the pits are cleared. `at.mine` has just moved.
  Position settled(const Position& at) const {
    if (!at.mine.is_empty() && !at.theirs.is_empty()) [[likely]] {
      return at;
    }
    const int theirs = at.theirs.store() + (variant_ == Variant::sweep ? 0 : at.theirs.in_pits());
    return {{Row::of(all_stones() - theirs, Row::store_place)},
            {Row::of(theirs, Row::store_place)},
            at.side};
  }

  static std::optional<Outcome> outcome(const Position& at) {
    if (!at.mine.is_empty()) return std::nullopt;
    return outcome_of(banked(at));
  }

  static Score evaluate(const Position& at) { return banked(at); }

  /// Extra turns, nearest the store first since those spoil no other. Then moves that gain stones,
  /// keep them at home, prepare extra turns and captures, and leave the opponent few pits to play.
  int move_priority(const Position& at, Pit move) const {
    const int pit = static_cast<int>(move);
    const Position next = after(at, move);
    if (next.side == at.side) return 57 + pit;
    const int gain = -banked(next) - banked(at);
    const int given_away = next.mine.in_pits() - at.theirs.in_pits();
    const int merit = 16 * gain - 8 * given_away + 6 * int{given_away > 0} +
                      12 * extra_turns(next.theirs) - 19 * extra_turns(next.mine) +
                      6 * (largest_capture(next.handed_over()) + next.theirs.filled_pits() -
                           next.mine.filled_pits()) +
                      2 * pit + 16 * int{pit == pits_ - 1};
    return std::clamp(32 + merit / 8, 0, 56);
  }

  // For the solver.
  static Score banked(const Position& at) { return at.mine.store() - at.theirs.store(); }
  static Score final_score(const Position& at) { return banked(at); }
  static Bounds score_range(const Position& at) {
    return {banked(at) - at.in_pits(), banked(at) + at.in_pits()};
  }
  int key_bits() const { return all_stones() + 2 * most_pits; }

  /// The pits in unary, without the stores: a 0 for each stone, and a 1 after each pit.
  static Key key(const Position& at) {
    constexpr std::uint64_t ones_before = 0x050403020100;
    const Row mine{at.mine.running_sums() + ones_before};
    const Row theirs{at.theirs.running_sums() + ones_before};
    Key low = 0;
    Key high = 0;
    for (int pit = 0; pit < most_pits; ++pit) {
      low |= Key{1} << mine[pit];
      high |= Key{1} << theirs[pit];
    }
    return high << (mine[most_pits - 1] + 1) | low;
  }

  /// A move stores a stone, or else brings one nearer to its own store. The bound is far from
  /// tight.
  int plies_left(const Position& at) const {
    int distances = 0;
    for (int pit = 0; pit < pits_; ++pit) {
      distances += (pits_ - pit) * (at.mine[pit] + at.theirs[pit]);
    }
    return pits_ * at.in_pits() * at.in_pits() + distances;
  }

 private:
  static constexpr int opponents_pit = Row::store_place + 1;

  struct Sowing {
    std::uint64_t mine = 0;
    std::uint64_t theirs = 0;
    int last = 0;  ///< the own place that gets the last stone, or `opponents_pit`
  };

  Sowing sown(int pit, int count) const {
    Sowing sowing;
    for (int step = pit + 1; step <= pit + count; ++step) {
      const int place = step % (2 * pits_ + 1);  // own pits, own store, the opponent's pits
      if (place > pits_) {
        sowing.last = opponents_pit;
        sowing.theirs += Row::of(1, place - pits_ - 1);
      } else {
        sowing.last = place == pits_ ? Row::store_place : place;
        sowing.mine += Row::of(1, sowing.last);
      }
    }
    return sowing;
  }

  void capture(Position& at, int pit) const {
    const int facing = pits_ - 1 - pit;
    if (at.theirs[facing] == 0 && variant_ != Variant::empty_capture) return;
    const int stones = at.mine.take(pit) + at.theirs.take(facing);
    at.mine.bytes += Row::of(stones, Row::store_place);
  }

  int extra_turns(Row row) const {
    return pits_ - Row{row.bytes ^ to_the_store_.bytes}.filled_pits();
  }

  /// Leaving aside sowings that go all the way round.
  int largest_capture(const Position& at) const {
    int largest = 0;
    for (int pit = 0; pit < pits_; ++pit) {
      const int last = std::min(pit + at.mine[pit], pits_ - 1);
      const bool captures = (last > pit) & (last == pit + at.mine[pit]) & (at.mine[last] == 0);
      largest = std::max(largest, captures ? at.theirs[pits_ - 1 - last] : 0);
    }
    return largest;
  }

  int pits_;
  int stones_;
  Variant variant_;
  Row to_the_store_;  ///< the stones with which each pit gives an extra turn
  std::array<std::array<Sowing, 2 * most_pits * most_stones + 1>, most_pits> sowings_{};
};

using SmallKalah = Kalah<std::uint64_t>;
using LargeKalah = Kalah<Uint128>;

static_assert(Solvable<SmallKalah> && Banking<SmallKalah> && Evaluating<SmallKalah> &&
              HasMovePriority<SmallKalah>);

}  // namespace plywood::kalah
