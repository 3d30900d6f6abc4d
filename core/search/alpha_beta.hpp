// Fail-soft principal-variation search (PVS): the steps that its two nodes share. full_width.hpp
// and selective/search.hpp each put them together, for any game and any scheduler.
#pragma once

#include "core/scheduler.hpp"
#include "core/search/context.hpp"
#include "core/search/node.hpp"
#include "core/search/policy.hpp"

namespace plywood {

/// One task's view of a search. `Searcher` derives from it, and adds `search_root` and
/// `search_move`. A result outside the window is a bound on the true score.
template <class Searcher, class Policy, class Scheduler>
class AlphaBeta {
  using G = typename Policy::GameType;
  using Position = PositionOf<G>;

 public:
  using GameType = G;
  static constexpr Techniques uses = Policy::uses;

  // NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): the searchers inherit it
  AlphaBeta(SearchContext<Policy>& context, int thread, Budget& budget, const AbortFlag& scope,
            Scheduler scheduler = {})
      : task_(budget, scope),
        context_(context),
        game_(context.game),
        table_(context.table),
        thread_(context.threads.at(thread, context.game)),
        scheduler_(scheduler) {}

  /// A searcher for another thread to help at a split with.
  Searcher fork(int thread, const AbortFlag& scope, Scheduler scheduler) const {
    return {context_, thread, task_.budget(), scope, scheduler};
  }

  Task& task() { return task_; }
  const G& game() const { return game_; }
  Score evaluate(const Position& position) { return thread_.evaluate(position); }

 protected:
  /// The score where the rules, the distance from the root or a tablebase decide it, or none.
  [[gnu::always_inline]] Score certain_score(const Position& position, const Frame& frame,
                                             Window window) const {
    if (is_drawn(game_, position, frame)) return draw_score;
    if (const Window reachable = window.reachable_at(frame.ply); reachable.empty()) {
      return std::min(reachable.alpha, win_at(frame.ply));
    }
    if constexpr (HasTablebase<G>) {
      if (const auto outcome = game_.known_outcome(position)) {
        return known_score(*outcome, frame.ply);
      }
    }
    return no_score;
  }

  /// Fetches the node's table entry; true if that has its score. Principal nodes are always
  /// searched, so that the variation comes from the search itself.
  [[gnu::always_inline]] bool look_up(Node<G>& node) const {
    node.entry = table_.probe<largest_evaluation<G>, Policy::keeps_evaluations>(node.frame.hash,
                                                                                node.frame.ply);
    const Depth known = node.entry.depth;
    const bool deep_enough = uses.deeper_entries ? known >= node.depth : known == node.depth;
    return !node.is_principal() && deep_enough && node.entry.answers(node.window) &&
           holds_at(game_, node.position, node.frame.ply, node.entry.score);
  }

  template <class Moves>
  void search_moves(Moves siblings) {
    scheduler_.search_siblings(static_cast<Searcher&>(*this), siblings);
  }

  /// The score of a node whose moves have been searched.
  Score conclude(const Node<G>& node) {
    if (task_.aborted()) return draw_score;
    if (node.best_score == no_score) {  // there was no move
      const Outcome outcome = game_.outcome(node.position).value_or(Outcome::draw);
      return score_at_end(game_, node.position, outcome, node.frame.ply);
    }
    node.assert_bound();
    return node.best_score;
  }

  Score remember(const Node<G>& node, Score score, bool was_principal = false) {
    if (task_.aborted()) return score;
    table_.store<largest_evaluation<G>, Policy::keeps_evaluations>(
        node.frame.hash, node.frame.ply,
        {score, node.depth, node.best_move, bound_of(score, node.window), was_principal,
         node.entry.evaluation});
    return score;
  }

  Task task_;
  SearchContext<Policy>& context_;
  const G& game_;
  SearchTable& table_;
  SearchThread<Policy>& thread_;
  Scheduler scheduler_;
};

}  // namespace plywood
