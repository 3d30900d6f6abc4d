// One entry of the proof table. Unlike a search table's entry it is exact: it never passes one
// position off as another, whatever other threads are writing.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>

#include "core/score.hpp"
#include "core/wide.hpp"

namespace plywood {

/// Exact scores lie strictly inside these.
inline constexpr Bounds unbounded{-127, 127};

/// What is proven about a position, and at what cost. All zeros says nothing, as an empty slot
/// should.
///
///   | effort 5 | 127 - upper 8 | lower + 127 8 |
struct Finding {
  static constexpr int width = 21;
  static constexpr int max_effort = 31;

  std::uint32_t bits = 0;

  /// `effort` is the logarithm of the nodes spent.
  static Finding of(Bounds bounds, int effort) {
    return {static_cast<std::uint32_t>((bounds.lower - unbounded.lower) |
                                       (unbounded.upper - bounds.upper) << 8 |
                                       std::min(effort, max_effort) << 16)};
  }
  Bounds bounds() const {
    return {unbounded.lower + static_cast<Score>(bits & 0xff),
            unbounded.upper - static_cast<Score>(bits >> 8 & 0xff)};
  }
  int effort() const { return static_cast<int>(bits >> 16); }
  Finding operator+(Finding other) const {
    return of(bounds() & other.bounds(), std::max(effort(), other.effort()));
  }
};

template <class Key>
struct TaggedFinding {
  Key tag = 0;  ///< the bits of the key that the slot's place does not give
  Finding finding{};
};

template <class Key>
class ProofSlot;

/// One atomic word, which cannot tear:  | tag 43 | finding 21 |
template <>
class ProofSlot<std::uint64_t> {
 public:
  static constexpr int tag_bits = 64 - Finding::width;

  TaggedFinding<std::uint64_t> load() const {
    const std::uint64_t word = word_.load(std::memory_order_relaxed);
    return {word >> Finding::width, {static_cast<std::uint32_t>(word << tag_bits >> tag_bits)}};
  }
  void store(TaggedFinding<std::uint64_t> entry) {
    word_.store(entry.tag << Finding::width | entry.finding.bits, std::memory_order_relaxed);
  }

 private:
  std::atomic<std::uint64_t> word_;
};

/// Two words under a sequence number, which is odd during a store. Nobody waits: a busy slot reads
/// as empty, and a store that meets another is dropped.
///
///   head:  | tag's high bits 20 | finding 21 | sequence 23 |      tail:  | tag's low bits 64 |
template <>
class ProofSlot<Uint128> {
 public:
  static constexpr int tag_bits = 84;

  TaggedFinding<Uint128> load() const {
    const std::uint64_t head = head_.load(std::memory_order_acquire);
    const std::uint64_t tail = tail_.load(std::memory_order_acquire);
    if (is_busy(head) || head_.load(std::memory_order_relaxed) != head) return {};
    const auto finding = static_cast<std::uint32_t>(head >> sequence_bits) % (1U << Finding::width);
    return {Uint128{head >> tag_shift} << 64 | tail, {finding}};
  }

  void store(TaggedFinding<Uint128> entry) {
    std::uint64_t head = head_.load(std::memory_order_relaxed);
    if (is_busy(head) ||
        !head_.compare_exchange_strong(head, head + 1, std::memory_order_acquire)) {
      return;
    }
    tail_.store(low_word(entry.tag), std::memory_order_release);
    head_.store(high_word(entry.tag) << tag_shift |
                    std::uint64_t{entry.finding.bits} << sequence_bits |
                    (head + 2) % (1U << sequence_bits),
                std::memory_order_release);
  }

 private:
  static constexpr int sequence_bits = 23;
  static constexpr int tag_shift = sequence_bits + Finding::width;

  static bool is_busy(std::uint64_t head) { return head % 2 == 1; }

  std::atomic<std::uint64_t> head_;
  std::atomic<std::uint64_t> tail_;
};

}  // namespace plywood
