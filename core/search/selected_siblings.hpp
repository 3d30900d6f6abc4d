// The moves of a selective node that are worth searching, in the form that a scheduler takes.
#pragma once

#include "core/search/move_records.hpp"
#include "core/search/selectivity.hpp"
#include "core/search/siblings.hpp"

namespace plywood {

template <class Policy, class G = typename Policy::GameType>
using SelectivePicker = StagedPicker<G, typename MoveRecords<Policy>::Ranking, const Prefetcher<G>>;

template <class Policy, class G = typename Policy::GameType>
class SelectedSiblings : public Siblings<G, SelectiveNode<G>, SelectivePicker<Policy>> {
  using Base = Siblings<G, SelectiveNode<G>, SelectivePicker<Policy>>;
  using Base::game_, Base::node_, Base::picker_, Base::count_, Base::describe;
  using Move = MoveOf<G>;
  using Rules = MoveRules<Policy>;

 public:
  using Child = SelectiveCandidate<Move>;

  /// If there are `only_moves`, no other is searched.
  SelectedSiblings(const G& game, SelectiveNode<G>& node, SelectivePicker<Policy>& picker,
                   const MoveRecords<Policy>& records, std::span<const Move> only_moves)
      : Base(game, node, picker), records_(records), only_moves_(only_moves) {}

  [[gnu::always_inline]] bool next(Child& child) {
    const bool may_skip = Rules::may_skip_moves(node_);
    // Asking now, and not when the next quiet move comes, often saves generating any.
    if (may_skip && !is_narrowed_ && Rules::ends_quiet_moves(node_, count_ + 1)) narrow();
    while (const MoveCode code = picker_.next()) {
      if (is_left_out(code)) continue;
      const Candidate<Move> candidate = describe(code);
      child = {candidate, history_of(candidate), node_.best_score, records_.cutoffs_below(node_)};
      if (!may_skip || !Rules::is_hopeless(game_, node_, child)) return true;
    }
    return false;
  }

  bool record(const Child& child, const Reply<Move>& reply) {
    if (Base::record(child, reply)) return true;
    if (!child.quiet && !node_.failed_noisy.full()) node_.failed_noisy.push_back(child.move);
    return false;
  }

 private:
  void narrow() {
    is_narrowed_ = true;
    if (Rules::spares_quiet_checks(node_)) {
      picker_.keep_quiet_moves(node_.survey->quiet_checks(node_.position));
    } else {
      picker_.skip_quiet_moves();
    }
  }

  bool is_left_out(MoveCode code) const {
    return code == node_.excluded ||
           (!only_moves_.empty() &&
            std::ranges::find(only_moves_, code.as<Move>()) == only_moves_.end());
  }

  int history_of(const Candidate<Move>& candidate) const {
    const auto& ranking = picker_.ranking();
    return candidate.quiet ? ranking.quiet_history(candidate.move)
                           : ranking.noisy_history(candidate.move);
  }

  const MoveRecords<Policy>& records_;
  std::span<const Move> only_moves_;
  bool is_narrowed_ = false;
};

}  // namespace plywood
