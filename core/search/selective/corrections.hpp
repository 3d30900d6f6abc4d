// Correction history. An evaluation errs in the same way in positions that are alike, so a thread
// learns by how much its searches have differed from it, and adds that.
#pragma once

#include <algorithm>
#include <array>

#include "core/random.hpp"
#include "core/search/history.hpp"
#include "core/search/path.hpp"

namespace plywood {

template <class Policy>
class Corrections {
  using G = typename Policy::GameType;
  using Position = PositionOf<G>;

 public:
  /// Those that apply to one position.
  struct Entries {
    Score correction() const {
      int sum = 0;
      for (const HistoryEntry* entry : by_structure) sum += entry->value();
      const int by_moves = by_sequence[0]->value() + by_sequence[1]->value();
      return (Policy::margins.structure_correction * sum +
              Policy::margins.sequence_correction * by_moves) /
             HistoryEntry::limit;
    }

    /// `error` is what a search to `depth` found, less the corrected evaluation.
    void learn(Score error, Depth depth) const {
      constexpr int largest = HistoryEntry::limit / 4;
      const int bonus =
          std::clamp(error * depth * Policy::margins.correction_rate / 8, -largest, largest);
      for (HistoryEntry* entry : by_structure) entry->add(bonus);
      for (HistoryEntry* entry : by_sequence) entry->add(bonus);
    }

    std::array<HistoryEntry*, G::structure_count> by_structure;
    /// By the last move, with the one before it, and with the same side's one before.
    std::array<HistoryEntry*, 2> by_sequence;
  };

  explicit Corrections(const G& game) : game_(game) {}

  /// They are on their way into the cache, so do something else before reading them.
  Entries fetch(const Position& position, const Frame& frame) {
    const auto keys = game_.structures(position);
    const auto side = static_cast<std::size_t>(game_.side_to_move(position));
    const auto with_earlier = [&](int plies) {
      const std::size_t both = frame.slot * (G::move_slots + 1) + frame.slot_before(plies);
      return fetched(by_last_moves_[index_of(both)]);
    };
    Entries entries{{}, {with_earlier(1), with_earlier(2)}};
    for (std::size_t i = 0; i < keys.size(); ++i) {
      entries.by_structure[i] = fetched(by_structure_[i][index_of(keys[i]) ^ side]);
    }
    return entries;
  }

  void clear() {
    for (Table& table : by_structure_) table.fill({});
    by_last_moves_.fill({});
  }

 private:
  static constexpr int index_bits = 14;
  using Table = std::array<HistoryEntry, 1 << index_bits>;

  static std::size_t index_of(std::uint64_t key) { return key * golden_ratio >> (64 - index_bits); }

  static HistoryEntry* fetched(HistoryEntry& entry) {
    __builtin_prefetch(&entry);
    return &entry;
  }

  const G& game_;
  std::array<Table, G::structure_count> by_structure_{};
  Table by_last_moves_{};
};

}  // namespace plywood
