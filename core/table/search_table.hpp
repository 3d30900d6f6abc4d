// The transposition table of the heuristic searches, shared by all threads without locks.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <limits>

#include "core/game.hpp"
#include "core/table/huge_buffer.hpp"
#include "core/wide.hpp"

namespace plywood {

/// What a stored score says about the true one.
enum class Bound : std::uint8_t { none = 0, lower = 1, upper = 2, exact = lower | upper };

constexpr Bound bound_of(Score score, Window window) {
  if (score >= window.beta) return Bound::lower;
  return score > window.alpha ? Bound::exact : Bound::upper;
}

/// What the table knows of a position; by default nothing.
struct Knowledge {
  Score score = 0;
  Depth depth = 0;
  MoveCode move{};
  Bound bound = Bound::none;

  bool is_floor() const { return bound == Bound::lower || bound == Bound::exact; }
  bool is_ceiling() const { return bound == Bound::upper || bound == Bound::exact; }
  /// Does the score, taken at face value, answer the question that `window` asks?
  bool answers(Window window) const {
    return bound == Bound::exact || (bound == Bound::lower && score >= window.beta) ||
           (bound == Bound::upper && score <= window.alpha);
  }
};

/// An entry is two relaxed words, `data` and `data ^ hash` (Hyatt and Mann). If two threads'
/// stores interleave, the words no longer give back the hash, and the entry reads as a miss.
///
///   data:  | epoch 14 | age 8 | bound 2 | depth 8 | score 16 | move 16 |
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

  void prefetch(std::uint64_t hash) const { __builtin_prefetch(&bucket_of(hash)); }

  /// Which entry matches cannot be predicted, so there is no branch on it.
  [[gnu::always_inline]] Knowledge probe(std::uint64_t hash, int ply) const {
    Data found{MoveCode().bits()};
    for (const Entry& entry : bucket_of(hash).entries) {
      const Data data = entry.data();
      const bool matches = entry.holds(hash, data) & (data.epoch() == epoch_);
      found.bits = matches ? data.bits : found.bits;
    }
    return found.knowledge(ply);
  }

  void store(std::uint64_t hash, int ply, Knowledge knowledge) {
    Entry* victim = nullptr;
    int least_worth = std::numeric_limits<int>::max();
    for (Entry& entry : bucket_of(hash).entries) {
      const Data data = entry.data();
      if (entry.holds(hash, data) && data.epoch() == epoch_) {
        if (knowledge.bound != Bound::exact && worth(data) > knowledge.depth + slack) return;
        if (!knowledge.move) knowledge.move = data.knowledge(ply).move;
        victim = &entry;
        break;
      }
      const bool worse = worth(data) < least_worth;
      victim = worse ? &entry : victim;
      least_worth = std::min(least_worth, worth(data));
    }
    victim->write(hash, Data::of(knowledge, ply, age_, epoch_));
  }

 private:
  static constexpr unsigned epochs = 1 << 14;
  /// A position's entry gives way to a result that is at most this much shallower.
  static constexpr Depth slack = 3;
  static constexpr Depth depth_lost_per_age = 4;

  struct Data {
    std::uint64_t bits;

    static Data of(const Knowledge& known, int ply, std::uint8_t age, unsigned epoch) {
      const auto score = static_cast<std::uint16_t>(moved(known.score, ply));
      return {known.move.bits() | std::uint64_t{score} << 16 |
              static_cast<std::uint64_t>(known.depth) << 32 |
              static_cast<std::uint64_t>(known.bound) << 40 | std::uint64_t{age} << 42 |
              std::uint64_t{epoch} << 50};
    }
    Knowledge knowledge(int ply) const {
      return {moved(static_cast<std::int16_t>(bits >> 16), -ply), depth(),
              MoveCode::from_bits(static_cast<std::uint16_t>(bits)),
              static_cast<Bound>(bits >> 40 & 3)};
    }
    Depth depth() const { return static_cast<std::uint8_t>(bits >> 32); }
    std::uint8_t age() const { return static_cast<std::uint8_t>(bits >> 42); }
    unsigned epoch() const { return static_cast<unsigned>(bits >> 50); }

    /// The search counts wins from the root, the table from the position, which may recur at
    /// another ply.
    static Score moved(Score score, int plies) {
      if (!is_decisive(score)) return score;
      return score > 0 ? score + plies : score - plies;
    }
  };

  class Entry {
   public:
    Data data() const { return {data_.load(std::memory_order_relaxed)}; }
    bool holds(std::uint64_t hash, Data data) const {
      return (check_.load(std::memory_order_relaxed) ^ data.bits) == hash;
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
    std::array<Entry, 4> entries;
  };

  Bucket& bucket_of(std::uint64_t hash) const {
    return memory_.as<Bucket>()[scale_to(hash, bucket_count_)];
  }

  int worth(Data data) const {
    const int worth = data.depth() - depth_lost_per_age * std::uint8_t(age_ - data.age());
    return data.epoch() == epoch_ ? worth : std::numeric_limits<int>::min();
  }

  HugeBuffer memory_;
  std::size_t bucket_count_;
  unsigned epoch_ = 1;  ///< zeroed memory has epoch 0
  std::uint8_t age_ = 0;
};

}  // namespace plywood
