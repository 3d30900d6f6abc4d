// A selective search's guesses about moves: which are left out, and how deep the others are
// searched. Like the rules for nodes they are pure functions, with their numbers in margins.hpp.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdlib>

#include "core/search/selective/node_rules.hpp"

namespace plywood {

/// 32 log2(n), joining the powers of two by straight lines.
constexpr int scaled_log(int n) {
  const int whole = static_cast<int>(std::bit_width(static_cast<unsigned>(n))) - 1;
  return 32 * whole + (32 * n >> whole) - 32;
}

template <class Policy>
struct MoveRules {
  using G = typename Policy::GameType;
  using Node = SelectiveNode<G>;
  using Child = SelectiveCandidate<MoveOf<G>>;
  static constexpr Techniques uses = Policy::uses;
  static const Margins& margins() { return Policy::margins; }

  /// Moves may be skipped only once one has been found that does not lose by force; otherwise the
  /// node would claim a mate that it has not proven.
  static bool may_skip_moves(const G& game, const Node& node) {
    return node.frame.ply > 0 && node.best_score >= -largest_evaluation<G> &&
           !every_move_counts(game, node.position);
  }

  /// Late-move pruning (LMP) and futility pruning: no quiet move from the `number`th on will reach
  /// alpha.
  static bool ends_quiet_moves(const Node& node, int number) {
    if (!uses.futility || node.in_check || may_hide_a_win(node.window.alpha, node.depth))
      return false;
    // More moves are worth trying from a fifth of a pawn below alpha, and fewer further behind.
    const Score lead = std::clamp(node.frame.evaluation - node.current_alpha(), -60, 20) + 20;
    const int worth_trying = margins().late_moves +
                             margins().late_moves_lead * lead * node.depth / 16 +
                             margins().late_moves_per_square_ply * node.depth * node.depth;
    const bool is_hopeful = node.improving || node.frame.evaluation >= node.window.beta;
    return number > worth_trying / (is_hopeful ? 16 : 32) || is_futile(node, number, 0);
  }

  /// Does a quiet check outlive the other quiet moves? It needs a ply more to lead anywhere.
  static bool spares_quiet_checks(const Node& node) { return node.depth > 1; }

  /// A check may lose more than other moves, since that is how most sacrifices begin.
  static bool is_hopeless(const G& game, const Node& node, const Child& child) {
    if (node.survey->checks(child.move)) return is_idle_check(game, node, child);
    return child.quiet ? has_poor_history(node, child) || gives_away_too_much(game, node, child)
                       : wins_too_little(game, node, child) || costs_too_much(game, node, child);
  }

  /// A check at the last ply gets a full reply, since quiescence tries few evasions.
  static Depth extension(const Node& node, const Child& child, bool checks) {
    if (uses.extensions && checks && node.depth == 1) return 1;
    return MoveCode::of(child.move) == node.entry.move ? node.table_move_extension : 0;
  }

  /// Late-move reductions (LMR): with good ordering a late move is rarely best, so look at it
  /// briefly.
  static Depth reduction(const Node& node, const Child& child, bool checks) {
    const bool is_late = child.number > 1 + int{node.frame.ply == 0};
    if (!uses.reductions || node.depth < 3 || !is_late) return 0;
    const int fraction = lateness(node, child.number) + doubt(node, child) - promise(node, child) -
                         margins().check_relief * int{checks};
    return std::clamp(fraction / ply_fraction, 0, node.depth - 2);
  }

  /// A reduced move that beats alpha is searched again: a ply deeper if it is far better than the
  /// best so far, and a ply shallower if it hardly is.
  static Depth second_thoughts(const Node& node, const Child& child, Score score) {
    const Score lead = score - child.best_so_far;
    return int{lead > margins().deeper + node.depth} - int{lead < margins().shallower};
  }

 private:
  /// In fractions of a ply, like the two below. It grows with the logarithms of depth and number.
  static int lateness(const Node& node, int number) {
    return margins().reduction +
           scaled_log(node.depth) * scaled_log(number) * margins().reduction_growth / 1024;
  }

  /// Signs that no late move matters here.
  static int doubt(const Node& node, const Child& child) {
    const bool has_failed = node.entry.was_principal && node.entry.score <= node.window.alpha;
    const bool is_unguided = node.expects_cutoff && !node.entry.move;
    return margins().known_failure_reduction * int{has_failed} +
           margins().unguided_reduction * int{is_unguided} +
           margins().shortfall_reduction * shortfall(node, child) +
           margins().crowding_reduction * node.survey->crowding() +
           margins().raised_alpha_reduction * int{child.has_rival} +
           margins().expected_cutoff_reduction * int{node.expects_cutoff} +
           margins().worsening_reduction * int{!node.improving} +
           margins().noisy_table_move_reduction * int{node.has_noisy_table_move && child.quiet} +
           margins().many_cutoffs_reduction * int{child.sibling_cutoffs > 1};
  }

  /// What a quiet move would have to gain.
  static Score shortfall(const Node& node, const Child& child) {
    if (node.in_check || !child.quiet) return 0;
    return std::clamp(node.current_alpha() - node.frame.evaluation, -50, 70);
  }

  /// Signs that this one does. A large correction marks a position that is hard to judge.
  static int promise(const Node& node, const Child& child) {
    const int by_record =
        child.quiet
            ? margins().history_relief * child.history / 1024 +
                  margins().urgency_relief * node.survey->urgency(child.move)
            : margins().noisy_history_relief * child.history / 1024 + margins().noisy_relief;
    return by_record + margins().killer_relief * int{child.is_killer} +
           margins().root_relief * int{node.frame.ply == 0} +
           margins().principal_relief * int{node.is_principal()} +
           margins().once_principal_relief * int{node.was_principal()} +
           margins().correction_relief * std::abs(node.frame.correction);
  }

  /// About what a move would be searched to.
  static Depth likely_depth(const Node& node, int number, int history) {
    const int fraction = lateness(node, number) - margins().history_relief * history / 1024;
    return std::max(node.depth - fraction / ply_fraction, 0);
  }

  static bool is_futile(const Node& node, int number, int history) {
    const Depth depth = likely_depth(node, number, history);
    const Score hope = margins().futility + margins().futility_per_ply * depth +
                       caution(margins(), depth) + margins().futility_history * history / 1024;
    return depth <= 8 && node.frame.evaluation + hope <= node.current_alpha();
  }

  static bool has_poor_history(const Node& node, const Child& child) {
    if (!uses.futility || child.history >= 0) return false;
    return (node.depth <= 5 && child.history < -margins().history_pruning * node.depth) ||
           (!node.in_check && is_futile(node, child.number, child.history));
  }

  static bool is_idle_check(const G& game, const Node& node, const Child& child) {
    return uses.exchange_pruning && !node.survey->is_safe(child.move) &&
           !game.exchange_wins(node.position, child.move, -margins().check_exchange * node.depth);
  }

  static bool gives_away_too_much(const G& game, const Node& node, const Child& child) {
    if (!uses.exchange_pruning || node.survey->is_safe(child.move)) return false;
    const Depth depth = likely_depth(node, child.number, child.history);
    return !game.exchange_wins(node.position, child.move,
                               -margins().quiet_exchange * depth * depth);
  }

  static bool wins_too_little(const G& game, const Node& node, const Child& child) {
    const Score margin = margins().noisy_futility +
                         margins().noisy_futility_per_ply * likely_depth(node, child.number, 0);
    return uses.futility && !node.in_check &&
           node.frame.evaluation + game.gain(node.position, child.move) + margin <=
               node.current_alpha();
  }

  static bool costs_too_much(const G& game, const Node& node, const Child& child) {
    const Score most = margins().noisy_exchange * node.depth + child.history / 64;
    return uses.exchange_pruning &&
           !game.exchange_wins(node.position, child.move, -std::max(most, 0));
  }
};

}  // namespace plywood
