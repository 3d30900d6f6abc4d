// The history heuristic, by which a selective search orders, reduces and prunes its moves.
#pragma once

#include <algorithm>
#include <array>

#include "core/random.hpp"
#include "core/search/history.hpp"
#include "core/search/margins.hpp"
#include "core/search/ordering.hpp"
#include "core/search/path.hpp"
#include "core/search/selective/node.hpp"
#include "core/wide.hpp"

namespace plywood {

template <class Policy>
class MoveRecords {
  using G = typename Policy::GameType;
  using Move = MoveOf<G>;
  using Row = std::array<HistoryEntry, G::move_slots>;

  /// Continuation history: a quiet move also has a record as a sequel to each of these moves before
  /// it, counted back from the last.
  static constexpr auto sequel_distances = [] {
    if constexpr (Policy::uses.follow_ups)
      return std::array{0, 1, 3};
    else
      return std::array<int, 0>{};
  }();

  /// The rows that suit one node: one for each of those moves, and one for the first structure.
  class Setting {
   public:
    Setting(MoveRecords& tables, const Node<G>& node) {
      if constexpr (Policy::uses.follow_ups) {
        for (std::size_t i = 0; i < sequel_distances.size(); ++i) {
          rows_[i] = &tables.sequels_[node.frame.slot_before(sequel_distances[i]) - no_slot];
        }
        const std::uint64_t structure = tables.game_.structures(node.position)[0];
        rows_.back() = &tables.by_structure_[scale_to(structure * golden_ratio, structure_rows)];
      }
    }

    int history(int slot) const {
      int sum = 0;
      for (const Row* row : rows_) sum += (*row)[slot].value();
      return sum;
    }
    void reward(int slot, int bonus) const {
      // Over three and not four, so that the rows fill up a little before each reaches its limit.
      const int together = history(slot) / 3;
      for (Row* row : rows_) (*row)[slot].add(bonus, together);
    }

   private:
    std::array<Row*, Policy::uses.follow_ups ? sequel_distances.size() + 1 : 0> rows_;
  };

 public:
  /// The records that apply at one node. It serves a picker too.
  class Ranking {
   public:
    Ranking(MoveRecords& tables, const SelectiveNode<G>& node)
        : tables_(tables),
          position_(node.position),
          survey_(*node.survey),
          setting_(tables, node) {}

    int quiet_history(Move move) const {
      const int slot = tables_.game_.move_slot(position_, move);
      const int alone = own_record(move).value() + slot_record(move, slot).value();
      return 2 * alone / 3 + setting_.history(slot);
    }
    int noisy_history(Move move) const { return tables_.noisy_record(position_, move).value(); }

    int quiet(Move move) const {
      return quiet_history(move) / 4 + Policy::margins.urgency * survey_.urgency(move);
    }
    int noisy(Move move) const { return tables_.noisy_rank(position_, move); }
    /// A capture that has often worked may lose a little and still come early.
    Score least_gain(Move move) const { return -noisy(move) / 32; }

    void reward_quiet(Move move, int bonus) const {
      const int slot = tables_.game_.move_slot(position_, move);
      own_record(move).add(bonus);
      slot_record(move, slot).add(bonus);
      setting_.reward(slot, bonus);
    }

   private:
    HistoryEntry& own_record(Move move) const { return tables_.quiet_[survey_.quiet_class(move)]; }
    /// More moves share it, so it learns sooner.
    HistoryEntry& slot_record(Move move, int slot) const {
      return tables_.by_danger_[survey_.danger(move)][slot];
    }

    MoveRecords& tables_;
    const PositionOf<G>& position_;
    const typename G::Survey& survey_;
    Setting setting_;
  };

  explicit MoveRecords(const G& game) : game_(game) {}

  Ranking ranking(const SelectiveNode<G>& node) { return {*this, node}; }
  MoveCode killer(const Node<G>& node) const { return plies_[node.frame.ply].killer; }
  Hints hints(const Node<G>& node) const { return {node.entry.move, {killer(node), {}}}; }
  int noisy_rank(const PositionOf<G>& position, Move move) {
    return game_.noisy_priority(position, move) + noisy_record(position, move).value() / 2;
  }
  /// For a quiescence, which makes no survey. It lies within ±limit / 2.
  int evasion_rank(const PositionOf<G>& position, const Frame& frame, Move move) const {
    int sum = 0;
    if constexpr (Policy::uses.follow_ups) {
      for (const int distance : {0, 1}) {
        const Row& row = sequels_[frame.slot_before(distance) - no_slot];
        sum += row[game_.move_slot(position, move)].value();
      }
    }
    return sum / 8;
  }
  int cutoffs_below(const Node<G>& node) const { return plies_[node.frame.ply + 1].cutoffs; }

  /// What is kept by ply is shared by near relatives only.
  void enter(const Node<G>& node) {
    plies_[node.frame.ply + 1].killer = {};
    plies_[node.frame.ply + 2].cutoffs = 0;
  }

  /// Rewards the move, and blames those that were tried before it. A noisy move comes early
  /// whatever its record, so its success says nothing against the quiet ones.
  void learn_from_cutoff(const SelectiveNode<G>& node) {
    const Margins& margins = Policy::margins;
    const Depth weight = node.depth + surprise(node);
    const int bonus = bonus_for(node, weight);
    int penalty = std::min<int>(margins.penalty_per_ply * weight, margins.largest_penalty);
    const auto move = node.best_move.template as<Move>();
    Ply& ply = plies_[node.frame.ply];
    ply.cutoffs = std::min(ply.cutoffs + 1, most_cutoffs);
    for (const Move failed : node.failed_noisy) {
      noisy_record(node.position, failed).add(-penalty * margins.noisy_penalty / 16);
    }
    if (game_.is_noisy(node.position, move)) return noisy_record(node.position, move).add(bonus);

    ply.killer = node.best_move;
    const Ranking records = ranking(node);
    records.reward_quiet(move, bonus);
    for (const Move failed : node.failed_quiet) {
      records.reward_quiet(failed, -penalty);
      penalty -= penalty * margins.penalty_fading / 256;  // a late move had a brief hearing
    }
  }

  /// The table's move has cut off once more, without a search.
  void learn_from_table(const Node<G>& node) {
    const auto move = node.entry.move.template as<Move>();
    if (!node.entry.move || game_.is_noisy(node.position, move)) return;
    const int bonus = Policy::margins.table_bonus * std::min(node.depth, 9);
    Setting(*this, node).reward(game_.move_slot(node.position, move), bonus);
  }

  /// A reduced move beat alpha, and has been searched again.
  void learn_from_second_look(const Node<G>& node, Move move, bool holds) {
    const int bonus = Policy::margins.second_look_bonus;
    Setting(*this, node).reward(game_.move_slot(node.position, move), holds ? bonus : -bonus);
  }

  /// A quiet move that raises the evaluation here is likely to do so elsewhere.
  void learn_from_gain(const SelectiveNode<G>& node, Move move, Score gain) {
    const int bonus = std::clamp(Policy::margins.evaluation_bonus * gain, -600, 600);
    quiet_[node.survey->quiet_class(move)].add(bonus);
  }

  void clear() {
    plies_.fill({});
    quiet_.fill({});
    noisy_.fill({});
    for (Row& row : by_danger_) row.fill({});
    for (Row& row : sequels_) row.fill({});
    for (Row& row : by_structure_) row.fill({});
  }

 private:
  static constexpr int most_cutoffs = 100;

  static constexpr std::size_t structure_rows = Policy::uses.follow_ups ? 256 : 0;

  /// A cutoff teaches more if the evaluation did not foresee it, or if it is by a wide margin.
  static Depth surprise(const SelectiveNode<G>& node) {
    return int{!node.in_check && node.frame.evaluation < node.window.beta} +
           int{node.best_score > node.window.beta + Policy::margins.surprise};
  }

  /// A move that came late has the further to climb.
  static int bonus_for(const SelectiveNode<G>& node, Depth weight) {
    constexpr int late = 6;
    const Margins& margins = Policy::margins;
    const int bonus = std::min<int>(margins.bonus_per_ply * weight, margins.largest_bonus);
    return bonus + bonus * std::min(static_cast<int>(node.failed_quiet.size()), late) / late;
  }

  struct Ply {
    MoveCode killer;
    int cutoffs = 0;
  };

  HistoryEntry& noisy_record(const PositionOf<G>& position, Move move) {
    return noisy_[game_.noisy_class(position, move)];
  }

  const G& game_;
  std::array<Ply, max_ply + 2> plies_{};
  std::array<HistoryEntry, G::Survey::quiet_classes> quiet_{};
  std::array<Row, G::Survey::dangers> by_danger_{};
  std::array<HistoryEntry, G::noisy_classes> noisy_{};
  std::array<Row, sequel_distances.empty() ? 0 : G::move_slots + 1> sequels_{};
  std::array<Row, structure_rows> by_structure_{};
};

}  // namespace plywood
