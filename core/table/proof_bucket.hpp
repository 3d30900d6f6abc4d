// The entries of the proof table. Unlike a search table's they are exact: one position is never
// passed off as another, whatever other threads are writing.
#pragma once

#include <algorithm>
#include <array>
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
  /// It is dear enough for a table to grow on its account.
  bool is_notable() const { return effort() >= 8; }
  Finding operator+(Finding other) const {
    return of(bounds() & other.bounds(), std::max(effort(), other.effort()));
  }
};

template <class Tag>
struct TaggedFinding {
  Tag tag = 0;  ///< the bits of the key that the slot's place does not give
  Finding finding{};
};

/// A bucket has the entries that one key may be in. Here each is one atomic word, which cannot
/// tear:  | tag 43 | finding 21 |
class CompactBucket {
 public:
  using Tag = std::uint64_t;
  using Entry = TaggedFinding<Tag>;
  static constexpr int tag_bits = 64 - Finding::width;

  std::array<Entry, 2> load() const { return {load(0), load(1)}; }
  void store(std::size_t slot, Entry entry) {
    words_[slot].store(entry.tag << Finding::width | entry.finding.bits, std::memory_order_relaxed);
  }

 private:
  Entry load(std::size_t slot) const {
    const std::uint64_t word = words_[slot].load(std::memory_order_relaxed);
    return {word >> Finding::width, {static_cast<std::uint32_t>(word << tag_bits >> tag_bits)}};
  }

  std::array<std::atomic<std::uint64_t>, 2> words_;
};

/// Three whole keys and their findings fill a cache line, under a sequence number that is odd
/// during a store. Nobody waits: a busy bucket reads as empty, and a store that meets another is
/// dropped.
class WideBucket {
 public:
  using Tag = Uint128;
  using Entry = TaggedFinding<Tag>;

  [[gnu::always_inline]] std::array<Entry, 3> load() const {
    const std::uint64_t before = read(sequence_);
    const std::uint64_t findings = read(findings_);
    const std::array entries{load(0, findings), load(1, findings), load(2, findings)};
    if (is_busy(before) || read(sequence_) != before) [[unlikely]]
      return {};
    return entries;
  }

  void store(std::size_t slot, Entry entry) {
    std::uint64_t before = read(sequence_);
    if (is_busy(before) ||
        !sequence_.compare_exchange_strong(before, before + 1, std::memory_order_acquire)) {
      return;
    }
    const std::size_t shift = slot * Finding::width;
    write(findings_, (read(findings_) & ~(finding_mask << shift)) |
                         std::uint64_t{entry.finding.bits} << shift);
    write(low_tags_[slot], low_word(entry.tag));
    write(high_tags_[slot], high_word(entry.tag));
    write(sequence_, before + 2);
  }

 private:
  using Word = std::atomic<std::uint64_t>;
  static constexpr std::uint64_t finding_mask = (1U << Finding::width) - 1;

  static std::uint64_t read(const Word& word) { return word.load(std::memory_order_acquire); }
  static void write(Word& word, std::uint64_t bits) { word.store(bits, std::memory_order_release); }
  static bool is_busy(std::uint64_t sequence) { return sequence % 2 == 1; }

  Entry load(std::size_t slot, std::uint64_t findings) const {
    return {from_words(read(high_tags_[slot]), read(low_tags_[slot])),
            {static_cast<std::uint32_t>(findings >> slot * Finding::width & finding_mask)}};
  }

  Word sequence_;
  Word findings_;
  std::array<Word, 3> low_tags_;
  std::array<Word, 3> high_tags_;
};

}  // namespace plywood
