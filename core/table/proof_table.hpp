// The solver's transposition table: exact, lock-free, and able to grow while it is in use.
#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstdint>
#include <stdexcept>
#include <type_traits>

#include "core/limits.hpp"
#include "core/random.hpp"
#include "core/table/huge_buffer.hpp"
#include "core/table/proof_bucket.hpp"

namespace plywood {

/// A key is first scrambled, one to one. The low bits of the result choose a bucket, and the slot
/// keeps all the bits that the smallest allowed table would not use for that. So place and tag
/// together identify the key at every size, and growing is just using more index bits.
template <class Key>
class ProofTable {
  using Bucket = ProofBucket<Key>;

 public:
  /// Rounds `bytes` down to a power of two, but up to `least_bytes`. A table that is `growing`
  /// starts small, so that easy work touches few pages.
  ProofTable(int key_bits, std::size_t bytes, bool growing = false)
      : key_bits_(key_bits),
        tag_shift_(implied_bits(key_bits)),
        key_mask_(~Key{0} >> (8 * static_cast<int>(sizeof(Key)) - key_bits)),
        memory_(std::bit_floor(std::max(bytes, least_bytes(key_bits)))) {
    const std::size_t start = std::max(HugeBuffer::page_bytes, least_bytes(key_bits));
    index_mask_ = std::min(growing ? start : memory_.size(), memory_.size()) / sizeof(Bucket) - 1;
  }

  /// The smallest table that is exact for such keys.
  static std::size_t least_bytes(int key_bits) {
    if (implied_bits(key_bits) > 32) throw std::invalid_argument("keys too wide for a proof table");
    return sizeof(Bucket) << implied_bits(key_bits);
  }

  HugeBuffer& memory() { return memory_; }
  /// Only while no thread uses the table.
  void clear() { memory_.zero(); }
  std::size_t bytes_in_use() const { return (index_mask() + 1) * sizeof(Bucket); }

  /// The other functions take scrambled keys, which suit every table with the same key bits.
  Key scramble(Key key) const {
    if constexpr (std::is_same_v<Key, Uint128>) {
      return Uint128{high_word(key)} << 64 |
             mix_bits(low_word(key) + high_word(key) * golden_ratio);
    } else {
      const auto fold = [&](Key x) { return x ^ x >> (key_bits_ + 1) / 2; };
      return fold(fold(key) * golden_ratio & key_mask_);
    }
  }

  void prefetch(Key key) const { __builtin_prefetch(&bucket_of(key)); }

  [[gnu::always_inline]] Bounds probe(Key key) const {
    Finding found;
    for (const auto& entry : bucket_of(key).load()) {
      found.bits = std::max(found.bits, entry.tag == tag_of(key) ? entry.finding.bits : 0);
    }
    return found.bounds();
  }

  /// Adds to what is known of the key, or else replaces the finding that was cheaper to prove.
  /// Returns whether another position's finding was lost.
  bool store(Key key, Finding finding) {
    Bucket& bucket = bucket_of(key);
    const auto entries = bucket.load();
    const Key tag = tag_of(key);
    const std::size_t chosen = slot_for(tag, entries);
    const auto old = entries[chosen];
    bucket.store(chosen, {tag, old.tag == tag ? old.finding + finding : finding});
    return old.tag != tag && old.finding.bits != 0;
  }

  /// Notes that storing `key` evicted a finding, and says whether it is time to grow. Only a
  /// sample is counted, so that threads seldom write the counter.
  bool is_crowded_after(Key key) {
    if (bytes_in_use() == memory_.size() || key % eviction_sample != 0) return false;
    const std::size_t evictions = evictions_.fetch_add(eviction_sample, std::memory_order_relaxed);
    return evictions == (index_mask() + 1) / buckets_per_eviction;
  }

  /// Takes more of the memory into use and moves findings to their new places. Other threads may
  /// carry on: at worst they miss a finding that has not been moved yet.
  void grow() {
    const std::size_t old_buckets = index_mask() + 1;
    const std::size_t buckets = std::min(growth * old_buckets, memory_.size() / sizeof(Bucket));
    index_mask_.store(buckets - 1, std::memory_order_relaxed);
    for (std::size_t index = 0; index < old_buckets; ++index) rehouse(index);
    evictions_.store(0, std::memory_order_relaxed);
  }

 private:
  static constexpr std::size_t growth = 4;
  static constexpr std::size_t eviction_sample = 256;
  static constexpr std::size_t buckets_per_eviction = 16;

  static int implied_bits(int key_bits) { return std::max(0, key_bits - Bucket::tag_bits); }

  std::size_t index_mask() const { return index_mask_.load(std::memory_order_relaxed); }
  Key tag_of(Key key) const { return key >> tag_shift_; }
  Bucket& bucket_of(Key key) const {
    return memory_.as<Bucket>()[static_cast<std::size_t>(key) & index_mask()];
  }

  static std::size_t slot_for(Key tag, const auto& entries) {
    const auto worth = [&](std::size_t slot) {
      return entries[slot].tag == tag ? 0 : 1 + entries[slot].finding.bits;
    };
    std::size_t chosen = 0;
    for (std::size_t slot = 1; slot < entries.size(); ++slot) {
      chosen = worth(slot) < worth(chosen) ? slot : chosen;
    }
    return chosen;
  }

  void rehouse(std::size_t index) {
    Bucket& bucket = memory_.as<Bucket>()[index];
    const auto entries = bucket.load();
    for (std::size_t slot = 0; slot < entries.size(); ++slot) {
      const auto entry = entries[slot];
      const Key key = entry.tag << tag_shift_ | index % (std::size_t{1} << tag_shift_);
      if (entry.finding.bits == 0 || &bucket_of(key) == &bucket) continue;
      bucket.store(slot, {});
      store(key, entry.finding);
    }
  }

  int key_bits_;
  int tag_shift_;
  Key key_mask_;
  HugeBuffer memory_;
  std::atomic<std::size_t> index_mask_;
  alignas(cache_line) std::atomic<std::size_t> evictions_{0};
};

}  // namespace plywood
