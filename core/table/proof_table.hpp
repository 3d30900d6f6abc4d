// The transposition table that a solver's threads share: exact, lock-free, and able to grow while
// it is in use.
#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstdint>
#include <type_traits>

#include "core/limits.hpp"
#include "core/random.hpp"
#include "core/table/huge_buffer.hpp"
#include "core/table/proof_bucket.hpp"

namespace plywood {

/// A key is first scrambled, one to one. The low bits of the result choose a bucket, and the slot
/// keeps all the bits that the smallest allowed table would not use for that. So place and tag
/// together identify the key at every size.
///
/// It grows by linear hashing (Litwin): a page at a time, each by the thread that finds the table
/// crowded. So no thread stops for long, and the pages are spread over the threads' NUMA nodes.
template <class Key>
class ProofTable {
 public:
  /// A table that is `growing` starts small, so that easy work touches few pages.
  ProofTable(int key_bits, std::size_t bytes, bool growing = false)
      : key_bits_(key_bits),
        is_compact_(key_bits <= 64 && bytes >= least_compact_bytes(key_bits)),
        tag_shift_(is_compact_ ? implied_bits(key_bits) : 0),
        memory_(std::max(bytes, sizeof(WideBucket))),
        most_buckets_(memory_.size() / bucket_bytes()),
        buckets_(most_buckets_) {
    if (!growing) return;
    buckets_ = std::min(most_buckets_, std::max(buckets_per_page(), std::size_t{1} << tag_shift_));
  }

  std::size_t bytes_in_use() const { return buckets() * bucket_bytes(); }
  /// Empties one of `parts` equal parts, while no thread uses the table.
  void clear(std::size_t part = 0, std::size_t parts = 1) {
    memory_.zero(part, parts, bytes_in_use());
  }

  [[gnu::always_inline]] void prefetch(Key key) const {
    __builtin_prefetch(memory_.as<char>() + index_of(scramble(key)) * bucket_bytes());
  }

  [[gnu::always_inline]] Bounds probe(Key key) const {
    return is_compact_ ? find<CompactBucket>(scramble(key)) : find<WideBucket>(scramble(key));
  }

  /// Adds to what is known of the key, or else replaces the finding that was cheapest to prove.
  void store(Key key, Finding finding) {
    const Key scrambled = scramble(key);
    if (put(scrambled, finding) && is_crowded_after(scrambled)) grow();
  }

  /// The same for a finding that is too cheap for the table to grow on its account.
  void squeeze_in(Key key, Finding finding) { put(scramble(key), finding); }

  /// Takes another page into use, and moves there the findings that now belong to it. Other
  /// threads may carry on: at worst they miss a finding that has not been moved yet.
  [[gnu::noinline]] void grow() {
    std::size_t first = buckets();
    const std::size_t end = std::min(first + buckets_per_page(), most_buckets_);
    if (!buckets_.compare_exchange_strong(first, end, std::memory_order_relaxed)) return;
    for (std::size_t index = first; index < end; ++index) {
      const std::size_t source = index - std::bit_floor(index);
      is_compact_ ? rehouse<CompactBucket>(source) : rehouse<WideBucket>(source);
    }
  }

 private:
  static constexpr std::size_t eviction_sample = 64;

  static int implied_bits(int key_bits) { return std::max(0, key_bits - CompactBucket::tag_bits); }
  /// In a smaller table, place and tag would not hold a whole key.
  static std::size_t least_compact_bytes(int key_bits) {
    return sizeof(CompactBucket) << implied_bits(key_bits);
  }

  std::size_t bucket_bytes() const {
    return is_compact_ ? sizeof(CompactBucket) : sizeof(WideBucket);
  }
  /// A bucket of two slots overflows sooner than one of three, when the table is no fuller.
  std::size_t buckets_per_eviction() const { return is_compact_ ? 8 : 32; }
  std::size_t buckets_per_page() const { return HugeBuffer::page_bytes / bucket_bytes(); }
  std::size_t buckets() const { return buckets_.load(std::memory_order_relaxed); }

  Key scramble(Key key) const {
    if (std::is_same_v<Key, Uint128> && key_bits_ > 64) {
      const std::uint64_t high = high_word(key);
      return static_cast<Key>(from_words(high, mix_bits(low_word(key) + high * golden_ratio)));
    }
    const auto fold = [&](std::uint64_t x) { return x ^ x >> (key_bits_ + 1) / 2; };
    return fold(fold(low_word(key)) * golden_ratio & ~std::uint64_t{0} >> (64 - key_bits_));
  }

  /// A bucket that is not in use yet shares the one that it will be split from.
  std::size_t index_of(Key scrambled) const {
    const std::size_t count = buckets();
    const std::size_t half = std::size_t{1} << (std::bit_width(count | 1) - 1);
    const std::size_t index = static_cast<std::size_t>(scrambled) & (2 * half - 1);
    return index < count ? index : index - half;
  }

  template <class Bucket>
  typename Bucket::Tag tag_of(Key scrambled) const {
    if constexpr (std::is_same_v<Bucket, WideBucket>) return scrambled;
    return low_word(scrambled) >> tag_shift_;
  }

  template <class Bucket>
  [[gnu::always_inline]] Bounds find(Key scrambled) const {
    const auto tag = tag_of<Bucket>(scrambled);
    Finding found;
    for (const auto& entry : memory_.as<Bucket>()[index_of(scrambled)].load()) {
      found.bits = std::max(found.bits, entry.tag == tag ? entry.finding.bits : 0);
    }
    return found.bounds();
  }

  /// Returns whether another position's finding was lost.
  bool put(Key scrambled, Finding finding) {
    return is_compact_ ? put<CompactBucket>(scrambled, finding)
                       : put<WideBucket>(scrambled, finding);
  }

  template <class Bucket>
  bool put(Key scrambled, Finding finding) {
    Bucket& bucket = memory_.as<Bucket>()[index_of(scrambled)];
    const auto entries = bucket.load();
    const auto tag = tag_of<Bucket>(scrambled);
    const std::size_t chosen = slot_for(tag, entries);
    const auto old = entries[chosen];
    bucket.store(chosen, {tag, old.tag == tag ? old.finding + finding : finding});
    return old.tag != tag && old.finding.bits != 0;
  }

  static std::size_t slot_for(auto tag, const auto& entries) {
    const auto worth = [&](std::size_t slot) {
      return entries[slot].tag == tag ? 0 : 1 + entries[slot].finding.bits;
    };
    std::size_t chosen = 0;
    for (std::size_t slot = 1; slot < entries.size(); ++slot) {
      chosen = worth(slot) < worth(chosen) ? slot : chosen;
    }
    return chosen;
  }

  /// Notes an eviction, and says whether it is time to grow. Only a sample is counted, so that
  /// threads seldom write the counter.
  bool is_crowded_after(Key scrambled) {
    if (scrambled % eviction_sample != 0 || buckets() == most_buckets_) return false;
    const std::size_t evictions = evictions_.fetch_add(eviction_sample, std::memory_order_relaxed);
    return (evictions + eviction_sample) % (buckets_per_page() / buckets_per_eviction()) == 0;
  }

  template <class Bucket>
  void rehouse(std::size_t index) {
    Bucket& bucket = memory_.as<Bucket>()[index];
    const auto entries = bucket.load();
    for (std::size_t slot = 0; slot < entries.size(); ++slot) {
      const auto [tag, finding] = entries[slot];
      const auto key = static_cast<Key>(tag << tag_shift_ | index % (std::size_t{1} << tag_shift_));
      if (finding.bits == 0 || index_of(key) == index) continue;
      bucket.store(slot, {});
      put<Bucket>(key, finding);
    }
  }

  int key_bits_;
  bool is_compact_;
  int tag_shift_;
  HugeBuffer memory_;
  std::size_t most_buckets_;
  std::atomic<std::size_t> buckets_;
  alignas(cache_line) std::atomic<std::size_t> evictions_{0};
};

}  // namespace plywood
