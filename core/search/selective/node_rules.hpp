// A selective search's guesses about nodes: which need no search of their moves, and how deep the
// others deserve to be searched. Each rule is a pure function of the node, and all are integer
// arithmetic, so every CPU searches alike. Their numbers are in margins.hpp.
#pragma once

#include <algorithm>
#include <cstdlib>

#include "core/search/policy.hpp"
#include "core/search/selective/node.hpp"

namespace plywood {

/// The evaluation, corrected by what an earlier search found.
template <Game G>
Score estimate_from(Score evaluation, const TableEntry& entry) {
  const bool corrects = entry.score > evaluation ? entry.is_floor() : entry.is_ceiling();
  return corrects && !is_proof<G>(entry.score) ? entry.score : evaluation;
}

/// Added to a margin of futility. A sacrifice needs some plies to pay, so with more of them left
/// even a piece must not seem too much to make up.
constexpr Score caution(const Margins& margins, Depth depth) {
  return margins.caution * depth * (depth - 1);
}

/// A side with so large a `lead` has only the quickest win left to find. The evaluation says
/// nothing of that, so nothing is pruned by it, save near the leaves.
constexpr bool may_hide_a_win(Score lead, Depth depth) {
  constexpr Score won = 500;
  return lead > won && depth >= 3;
}

/// A side that may be in zugzwang has few moves, and often just one of them holds. What it takes
/// may also be worth far more than its material, as the opponent's last pawn is.
template <Passing G>
bool every_move_counts(const G& game, const PositionOf<G>& position) {
  return !game.may_pass(position);
}

template <class Policy>
struct NodeRules {
  using G = typename Policy::GameType;
  using Node = SelectiveNode<G>;
  static constexpr Techniques uses = Policy::uses;
  static const Margins& margins() { return Policy::margins; }

  static Score estimate(const Node& node) {
    return estimate_from<G>(node.frame.evaluation, node.entry);
  }

  /// A side that was in check a move ago had no evaluation then, so it looks a move further back.
  static bool is_improving(const Frame& frame) {
    const Frame* earlier = frame.grandparent();
    if (earlier != nullptr && earlier->evaluation == no_score) earlier = earlier->grandparent();
    return earlier == nullptr || frame.evaluation > earlier->evaluation;
  }

  /// Hindsight: the parent reduced this node without knowing its evaluation. A move that turns out
  /// to gain gets a ply back, and one that plainly loses is reduced further.
  static Depth hindsight(const Node& node, Depth reduced_by) {
    const Score before = node.frame.parent->evaluation;
    if (reduced_by < 2 || node.in_check || before == no_score) return 0;
    const Score lost_by_move = node.frame.evaluation + before;
    if (reduced_by >= 3 && lost_by_move < 0) return 1;
    return node.depth >= 2 && lost_by_move > margins().hindsight ? -1 : 0;
  }

  static bool may_prune(const Node& node) {
    if (may_hide_a_win(-node.window.beta, node.depth)) return false;
    return !node.is_principal() && !node.in_check && !node.excluded &&
           !is_proof<G>(node.window.beta) && !is_proof<G>(node.window.alpha);
  }

  /// Reverse futility pruning: so far ahead that the opponent cannot catch up in the plies left.
  static bool is_far_ahead(const Node& node) {
    const Score margin =
        margins().reverse_futility * node.depth + caution(margins(), node.depth) -
        margins().reverse_futility_improving * int{node.improving} +
        margins().reverse_futility_correction * std::abs(node.frame.correction) / 16;
    return uses.futility && node.depth <= 9 && !node.was_principal() &&
           estimate(node) - std::max(margin, 0) >= node.window.beta;
  }

  /// Razoring: so far behind that only a noisy move could help.
  static bool is_far_behind(const Node& node) {
    return uses.futility && node.depth <= 3 &&
           estimate(node) + margins().razoring * node.depth * node.depth <= node.window.alpha;
  }

  /// Null-move pruning: a side that is ahead even after passing is surely ahead after its best
  /// move.
  static bool should_pass(const G& game, const Node& node) {
    const bool just_passed = node.frame.slot == no_slot;
    const Score lead = margins().null_move_lead * std::max(8 - node.depth, 0) / 4;
    return uses.null_move && node.depth >= least_depth_to_pass && !just_passed &&
           node.frame.ply >= node.lineage.first_pass_ply && estimate(node) >= node.window.beta &&
           node.frame.evaluation >= node.window.beta - 3 * node.depth + lead &&
           game.may_pass(node.position);
  }

  static constexpr Depth least_depth_to_pass = 3;

  static Depth depth_after_pass(const Node& node) {
    const int lead = (estimate(node) - node.window.beta) / margins().null_move_lead_per_ply;
    const int fraction =
        margins().null_move_reduction + margins().null_move_reduction_per_ply * node.depth;
    return node.depth - fraction / ply_fraction - std::min(lead, 3);
  }

  /// A pass hides zugzwang at any depth. Where much work hangs on it, a search without passes
  /// must agree.
  static bool must_verify_pass(const Node& node) {
    return node.depth >= 10 && node.lineage.first_pass_ply == 0;
  }

  /// ProbCut (Buro): a shallow search that clears this bar predicts that a deep one clears beta.
  static Score probcut_bar(const Node& node) {
    return node.window.beta + margins().probcut - margins().probcut_improving * int{node.improving};
  }
  static constexpr Depth probcut_reduction = 4;

  static bool should_try_probcut(const Node& node) {
    const bool is_known_to_fail =
        node.entry.bound != BoundKind::none && node.entry.score < probcut_bar(node);
    return uses.probcut && node.depth > probcut_reduction && !is_known_to_fail &&
           !is_proof<G>(probcut_bar(node));
  }

  /// The table may have the result of such a search already.
  static bool table_predicts_cutoff(const G& game, const Node& node) {
    const TableEntry& entry = node.entry;
    return uses.probcut && entry.is_floor() &&
           entry.depth >= std::max(node.depth - probcut_reduction, 1) &&
           entry.score >= node.window.beta + margins().table_probcut && !is_proof<G>(entry.score) &&
           holds_at(game, node.position, node.frame.ply, entry.score);
  }

  /// Internal iterative reduction (IIR): a node that the table has no move for, or only one from a
  /// far shallower search, was not important an iteration ago.
  static bool is_unexplored(const Node& node) {
    const bool is_stale = !node.entry.move || node.entry.depth + 4 < node.depth;
    return uses.reductions && node.depth >= 4 && is_stale && !node.excluded &&
           (node.is_principal() || node.expects_cutoff);
  }

  /// Singular extensions: is the table's move trusted enough to ask whether it is the only good
  /// one?
  static bool may_be_singular(const Node& node) {
    const TableEntry& entry = node.entry;
    const Depth least_depth = node.was_principal() ? 6 : 5;
    return uses.extensions && node.depth >= least_depth &&
           node.frame.ply + node.depth < max_depth && entry.move && entry.is_floor() &&
           entry.depth >= node.depth - 3 && !is_proof<G>(entry.score);
  }

  /// A move is singular if no other reaches this. A node that has left the principal variation
  /// has a deep search behind it, and needs a clearer lead for more.
  static Score singular_bar(const Node& node) {
    const bool has_left = node.entry.was_principal && !node.is_principal();
    const Score lead = margins().singular * node.depth * (1 + int{has_left}) / 16;
    return std::max(node.entry.score - lead, -largest_evaluation<G>);
  }

  /// The further the other moves fall short, the more hangs on the table's. If one of them is about
  /// as good, less does.
  static Depth singular_extension(const Node& node, Score best_other) {
    const Score shortfall = singular_bar(node) - best_other;
    if (shortfall <= 0) return node.entry.score >= node.window.beta || node.expects_cutoff ? -2 : 0;
    if (node.is_principal() || node.lineage.double_extensions >= 8) return 1;
    return 1 + int{shortfall > margins().double_extension} +
           int{shortfall > margins().triple_extension && !node.has_noisy_table_move};
  }

  /// At low depths one ply of a double extension goes to all moves, in case the table's fails.
  static bool shares_extension(const Node& node) {
    return node.table_move_extension > 1 && node.depth < 10;
  }

  /// Where that search would cost too much, a move that has cut off although the evaluation falls
  /// short is taken to be singular.
  static bool seems_singular(const Node& node) {
    return uses.extensions && node.depth < 6 && node.expects_cutoff && !node.in_check &&
           !node.excluded && node.frame.ply + node.depth < max_depth && node.entry.move &&
           node.entry.bound == BoundKind::lower &&
           node.frame.evaluation + margins().shallow_singular <= node.window.alpha;
  }

  /// A shallow search that fails high overstates its score.
  static Score tempered(Score score, Score beta, Depth depth) {
    if (score < beta || is_proof<G>(score) || is_proof<G>(beta)) return score;
    return beta + (score - beta) * depth / (depth + 1);
  }

  /// Does the result show that the evaluation was wrong? It is not meant to foresee a capture.
  static bool corrects_evaluation(const G& game, const Node& node) {
    if (!uses.corrections || node.in_check || is_proof<G>(node.best_score)) return false;
    if (!game.has_structure(node.position)) return false;
    if (!node.best_move) return node.best_score < node.frame.evaluation;
    return !game.is_noisy(node.position, node.best_move.template as<MoveOf<G>>()) &&
           (node.best_score < node.window.beta || node.best_score > node.frame.evaluation);
  }
};

}  // namespace plywood
