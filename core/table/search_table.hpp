// The transposition table of the heuristic searches, shared by all threads without locks.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cassert>
#include <cstdint>
#include <cstdlib>
#include <limits>

#include "core/game.hpp"
#include "core/table/huge_buffer.hpp"
#include "core/wide.hpp"

namespace plywood {

/// What the table knows of a position; by default nothing.
struct TableEntry {
  Score score = 0;
  Depth depth = 0;
  MoveCode move{};
  BoundKind bound = BoundKind::none;
  bool was_principal = false;  ///< it has been on a principal variation
  Score evaluation = no_score;

  bool is_floor() const { return bound == BoundKind::lower || bound == BoundKind::exact; }
  bool is_ceiling() const { return bound == BoundKind::upper || bound == BoundKind::exact; }
  /// Does the score, taken at face value, answer the question that `window` asks?
  bool answers(Window window) const {
    return bound == BoundKind::exact || (bound == BoundKind::lower && score >= window.beta) ||
           (bound == BoundKind::upper && score <= window.alpha);
  }
};

/// A slot is two relaxed words, `data` and `data ^ hash` (Hyatt and Mann). If two threads'
/// stores interleave, the words no longer give back the hash, and the entry reads as a miss.
///
///   data:  | epoch 14 | age 8 | bound 2 | was principal 1 | depth 7 | score 16 | move 16 |
///
/// A search with a dear evaluation keeps that in the hash's top 16 bits, which saves it a second
/// trip to memory. In a table of 4 MiB or more those bits follow from the bucket anyway.
class SearchTable {
 public:
  explicit SearchTable(std::size_t bytes)
      : memory_(std::max(bytes, sizeof(Bucket))), bucket_count_(memory_.size() / sizeof(Bucket)) {}

  HugeBuffer& memory() { return memory_; }

  /// Empties the table in constant time, by starting an epoch in which old entries do not count.
  void clear() {
    age_ = 0;
    if (++epoch_ < epochs) return;
    memory_.zero();
    epoch_ = 1;
  }

  /// Keeps the entries for the next move of a game, but lets new ones push them out.
  void grow_older() { ++age_; }

  /// How many thousandths of it the search under way has filled, judging by a sample.
  int fullness() const {
    const std::size_t sample = std::min<std::size_t>(bucket_count_, 250);
    std::size_t filled = 0;
    for (std::size_t i = 0; i < sample; ++i) {
      filled += std::ranges::count_if(memory_.as<Bucket>()[i].slots, [&](const Slot& slot) {
        const Data data = slot.data();
        return data.epoch() == epoch_ && data.age() == age_;
      });
    }
    return static_cast<int>(1000 * filled / (sample * Bucket::ways));
  }

  [[gnu::always_inline]] void prefetch(std::uint64_t hash) const {
    __builtin_prefetch(&bucket_of(hash));
  }

  /// Which entry matches cannot be predicted, so there is no branch on it. Scores beyond `largest`
  /// are wins and losses.
  template <Score largest = max_evaluation, bool with_evaluation = false>
  [[gnu::always_inline]] TableEntry probe(std::uint64_t hash, int ply) const {
    Data found{MoveCode().bits()};
    std::uint64_t its_residue = 0;
    for (const Slot& slot : bucket_of(hash).slots) {
      const Data data = slot.data();
      const std::uint64_t residue = slot.residue(hash, data);
      const bool matches = is_match<with_evaluation>(residue) & (data.epoch() == epoch_);
      found.bits = matches ? data.bits : found.bits;
      its_residue = matches ? residue : its_residue;
    }
    TableEntry entry = found.entry();
    if constexpr (with_evaluation) entry.evaluation = evaluation_in(its_residue);
    entry.score = moved(entry.score, -ply, largest);
    return entry;
  }

  /// An entry with no bound may still have an evaluation.
  template <Score largest = max_evaluation, bool with_evaluation = false>
  void store(std::uint64_t hash, int ply, TableEntry entry) {
    entry.score = moved(entry.score, ply, largest);
    assert((with_evaluation || entry.bound != BoundKind::none) &&
           std::abs(entry.score) <= win_score);
    Slot* victim = nullptr;
    int least_worth = std::numeric_limits<int>::max();
    for (Slot& slot : bucket_of(hash).slots) {
      const Data data = slot.data();
      if (is_match<with_evaluation>(slot.residue(hash, data)) && data.epoch() == epoch_) {
        if (entry.bound != BoundKind::exact && worth(data) > entry.depth + slack) return;
        if (!entry.move) entry.move = data.entry().move;
        victim = &slot;
        break;
      }
      const bool worse = worth(data) < least_worth;
      victim = worse ? &slot : victim;
      least_worth = std::min(least_worth, worth(data));
    }
    victim->write(hash ^ (with_evaluation ? residue_for(entry.evaluation) : 0),
                  Data::of(entry, age_, epoch_));
  }

 private:
  static constexpr unsigned epochs = 1 << 14;
  static constexpr Depth deepest = 127;
  /// A position's entry gives way to a result that is at most this much shallower.
  static constexpr Depth slack = 3;
  static constexpr Depth depth_lost_per_age = 4;

  struct Data {
    std::uint64_t bits;

    static Data of(const TableEntry& entry, std::uint8_t age, unsigned epoch) {
      const auto score = static_cast<std::uint16_t>(entry.score);
      return {entry.move.bits() | std::uint64_t{score} << 16 |
              static_cast<std::uint64_t>(std::min(entry.depth, deepest)) << 32 |
              std::uint64_t{entry.was_principal} << 39 |
              static_cast<std::uint64_t>(entry.bound) << 40 | std::uint64_t{age} << 42 |
              std::uint64_t{epoch} << 50};
    }
    TableEntry entry() const {
      return {static_cast<std::int16_t>(bits >> 16), depth(),
              MoveCode::from_bits(static_cast<std::uint16_t>(bits)),
              static_cast<BoundKind>(bits >> 40 & 3), (bits >> 39 & 1) != 0};
    }
    Depth depth() const { return static_cast<Depth>(bits >> 32 & deepest); }
    std::uint8_t age() const { return static_cast<std::uint8_t>(bits >> 42); }
    unsigned epoch() const { return static_cast<unsigned>(bits >> 50); }
  };

  class Slot {
   public:
    Data data() const { return {data_.load(std::memory_order_relaxed)}; }
    /// What the words give back, beyond the hash.
    std::uint64_t residue(std::uint64_t hash, Data data) const {
      return check_.load(std::memory_order_relaxed) ^ data.bits ^ hash;
    }
    void write(std::uint64_t hash, Data data) {
      data_.store(data.bits, std::memory_order_relaxed);
      check_.store(data.bits ^ hash, std::memory_order_relaxed);
    }

   private:
    std::atomic<std::uint64_t> data_;
    std::atomic<std::uint64_t> check_;
  };

  struct alignas(64) Bucket {
    static constexpr std::size_t ways = 4;
    std::array<Slot, ways> slots;
  };

  template <bool with_evaluation>
  static bool is_match(std::uint64_t residue) {
    return residue << (with_evaluation ? 16 : 0) == 0;
  }
  static std::uint64_t residue_for(Score evaluation) {
    return static_cast<std::uint64_t>(evaluation - no_score) << 48;
  }
  static Score evaluation_in(std::uint64_t residue) {
    return static_cast<Score>(residue >> 48) + no_score;
  }

  /// The search counts wins from the root, the table from the position, which may recur at another
  /// ply.
  static Score moved(Score score, int plies, Score largest) {
    if (score <= largest && score >= -largest) return score;
    return score > 0 ? score + plies : score - plies;
  }

  Bucket& bucket_of(std::uint64_t hash) const {
    return memory_.as<Bucket>()[scale_to(hash, bucket_count_)];
  }

  int worth(Data data) const {
    const auto age = static_cast<std::uint8_t>(age_ - data.age());
    const int worth = data.depth() - depth_lost_per_age * age;
    return data.epoch() == epoch_ ? worth : std::numeric_limits<int>::min();
  }

  HugeBuffer memory_;
  std::size_t bucket_count_;
  unsigned epoch_ = 1;  ///< zeroed memory has epoch 0
  std::uint8_t age_ = 0;
};

}  // namespace plywood
