#include <gtest/gtest.h>

#include <atomic>
#include <thread>
#include <vector>

#include "core/table/journal.hpp"
#include "core/table/local_proof_table.hpp"
#include "core/table/proof_table.hpp"
#include "core/table/search_table.hpp"

namespace plywood {
namespace {

/// Eight threads fight over a few slots. Returns how many of their probes hit.
template <class Round>
int hammer(Round round) {
  std::atomic<int> hits{0};
  std::vector<std::jthread> threads;
  threads.reserve(8);
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    threads.emplace_back([&, seed] {
      Random random(seed);
      int own_hits = 0;
      for (int i = 0; i < 150'000; ++i) {
        own_hits += round(random.below(24), random.below(24)) ? 1 : 0;
      }
      hits += own_hits;
    });
  }
  threads.clear();
  return hits;
}

TableEntry entry_of(std::uint32_t n) {
  return {static_cast<Score>(1000 * n), 5, MoveCode::from_bits(static_cast<std::uint16_t>(n)),
          BoundKind::exact};
}

TEST(SearchTable, NeverReturnsATornEntry) {
  SearchTable table(64);
  const int hits = hammer([&](std::uint32_t stored, std::uint32_t probed) {
    table.store(mix_bits(stored + 1), 0, entry_of(stored));
    const TableEntry found = table.probe(mix_bits(probed + 1), 0);
    if (found.bound == BoundKind::none) return false;
    EXPECT_TRUE(found.score == entry_of(probed).score && found.move == entry_of(probed).move);
    return true;
  });
  EXPECT_GT(hits, 1000);
}

TEST(SearchTable, NeverReturnsAnotherPositionsEvaluation) {
  SearchTable table(64);
  const auto evaluation_of = [](std::uint32_t n) {
    return static_cast<Score>(mix_bits(n) % 60'001) - max_evaluation;
  };
  const int hits = hammer([&](std::uint32_t stored, std::uint32_t probed) {
    table.store<max_evaluation, true>(mix_bits(stored + 1), 0,
                                      {.evaluation = evaluation_of(stored)});
    const TableEntry found = table.probe<max_evaluation, true>(mix_bits(probed + 1), 0);
    if (found.evaluation == no_score) return false;
    EXPECT_EQ(found.evaluation, evaluation_of(probed));
    EXPECT_EQ(found.bound, BoundKind::none);
    return true;
  });
  EXPECT_GT(hits, 1000);
}

TEST(SearchTable, FindsNoEvaluationInAnEntryThatWasStoredWithout) {
  SearchTable table(1024);
  table.store(7, 0, entry_of(1));
  const TableEntry found = table.probe<max_evaluation, true>(7, 0);
  EXPECT_EQ(found.score, entry_of(1).score);
  EXPECT_EQ(found.evaluation, no_score);
}

TEST(SearchTable, CountsWinsFromThePosition) {
  SearchTable table(1024);
  table.store(7, 3, {win_at(8), 5, {}, BoundKind::exact});
  EXPECT_EQ(table.probe(7, 5).score, win_at(10));
}

TEST(SearchTable, StaysEmptyWhenTheEpochWraps) {
  SearchTable table(1024);
  table.store(7, 0, entry_of(1));
  for (int i = 0; i < 40'000; ++i) {
    table.clear();
    ASSERT_EQ(table.probe(7, 0).bound, BoundKind::none);
  }
}

template <class KeyType, int bits>
struct Keys {
  using Key = KeyType;
  static constexpr int key_bits = bits;
};

template <class Kind>
struct ProofTables : testing::Test {
  using Key = typename Kind::Key;
  using Table = ProofTable<Key>;

  static Key key_of(std::uint32_t n) {
    return static_cast<Key>(from_words(mix_bits(n), mix_bits(~n)) >> (128 - Kind::key_bits));
  }
  static Bounds bounds_of(std::uint32_t n) {
    return {-static_cast<Score>(n % 100), static_cast<Score>(n % 97)};
  }

  /// True for a hit, which must be that key's own finding.
  static bool finds(const auto& table, std::uint32_t n) {
    const Bounds found = table.probe(key_of(n));
    EXPECT_TRUE(found == unbounded || found == bounds_of(n)) << n;
    return found != unbounded;
  }
};
// A compact entry holds all of a key, or all but what its place implies, or too little of it.
using KindsOfKey = testing::Types<Keys<std::uint64_t, 43>, Keys<std::uint64_t, 49>,
                                  Keys<std::uint64_t, 64>, Keys<Uint128, 50>, Keys<Uint128, 128>>;
TYPED_TEST_SUITE(ProofTables, KindsOfKey);

TYPED_TEST(ProofTables, NeverReturnATornEntry) {
  typename TestFixture::Table table(TypeParam::key_bits, 0);
  const int hits = hammer([&](std::uint32_t stored, std::uint32_t probed) {
    table.store(this->key_of(stored), Finding::of(this->bounds_of(stored), 1));
    return this->finds(table, probed);
  });
  EXPECT_GT(hits, 1000);
}

TYPED_TEST(ProofTables, TellApartKeysThatDifferInOneBit) {
  typename TestFixture::Table table(TypeParam::key_bits, 1100);
  LocalProofTable<typename TypeParam::Key> local(0);
  for (std::uint32_t n = 1; n < 500; ++n) {
    table.clear();
    table.store(this->key_of(n), Finding::of({1, 2}, 1));
    local.store(this->key_of(n), {1, 2});
    ASSERT_EQ(table.probe(this->key_of(n)), (Bounds{1, 2}));
    ASSERT_EQ(local.probe(this->key_of(n)), (Bounds{1, 2}));
    for (int bit = 0; bit < TypeParam::key_bits; ++bit) {
      ASSERT_EQ(table.probe(this->key_of(n) ^ typename TypeParam::Key{1} << bit), unbounded);
      ASSERT_EQ(local.probe(this->key_of(n) ^ typename TypeParam::Key{1} << bit), unbounded);
    }
  }
}

TYPED_TEST(ProofTables, KeepTheirFindingsAsTheyGrowToTheirLimit) {
  constexpr std::size_t limit = 7 * mebibyte;
  typename TestFixture::Table table(TypeParam::key_bits, limit, /*growing=*/true);
  for (std::uint32_t n = 0; n < 500; ++n)
    table.store(this->key_of(n), Finding::of(this->bounds_of(n), 1));
  for (const std::size_t size : {2, 4, 6, 7, 7}) {
    EXPECT_EQ(table.bytes_in_use(), size * mebibyte);
    for (std::uint32_t n = 0; n < 500; ++n) EXPECT_TRUE(this->finds(table, n));
    table.grow();
  }
}

TYPED_TEST(ProofTables, LearnTheLargeFindingsOfAJournal) {
  Journal journal{.least_effort = 10};
  for (std::uint32_t n = 0; n < 20; ++n) {
    journal.note(this->key_of(n), Finding::of(this->bounds_of(n), static_cast<int>(n)));
  }
  typename TestFixture::Table table(TypeParam::key_bits, mebibyte);
  Journal::replay(journal.bytes, table);
  for (std::uint32_t n = 0; n < 20; ++n) EXPECT_EQ(this->finds(table, n), n >= 10);
}

TYPED_TEST(ProofTables, GrowWhileThreadsUseThem) {
  constexpr std::uint32_t keys_per_thread = 60'000;
  typename TestFixture::Table table(TypeParam::key_bits, 24 * mebibyte, /*growing=*/true);
  std::vector<std::jthread> threads(8);
  std::uint32_t end = 0;
  for (std::jthread& thread : threads) {
    thread = std::jthread([&, first = end] {
      for (std::uint32_t n = first; n < first + keys_per_thread; ++n) {
        table.store(this->key_of(n), Finding::of(this->bounds_of(n), 1));
        this->finds(table, n / 2);
      }
    });
    end += keys_per_thread;
  }
  threads.clear();
  EXPECT_GT(table.bytes_in_use(), 4 * mebibyte);
  std::uint32_t kept = 0;
  for (std::uint32_t n = 0; n < end; ++n) kept += this->finds(table, n) ? 1 : 0;
  EXPECT_GT(kept, end / 2);
}

}  // namespace
}  // namespace plywood
