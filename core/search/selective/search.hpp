// The selective node: it gives each move the depth that node_rules.hpp and move_rules.hpp think it
// deserves, so it is tuned by matches.
#pragma once

#include <span>

#include "core/search/alpha_beta.hpp"
#include "core/search/node.hpp"
#include "core/search/selective/memory.hpp"
#include "core/search/selective/move_rules.hpp"
#include "core/search/selective/quiescence.hpp"

namespace plywood {

template <class Policy, class G = typename Policy::GameType>
using SelectivePicker = StagedPicker<G, typename MoveRecords<Policy>::Ranking, const Prefetcher<G>>;

/// The moves of a selective node that are worth searching, in the form that a scheduler takes.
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
    const bool may_skip = Rules::may_skip_moves(game_, node_);
    // Asking now, and not when the next quiet move comes, often saves generating any.
    if (may_skip && !is_narrowed_ && Rules::ends_quiet_moves(node_, count_ + 1)) narrow();
    while (const MoveCode code = picker_.next()) {
      if (is_left_out(code)) continue;
      describe(code, child);
      child.history = history_of(child);
      child.best_so_far = node_.best_score;
      child.sibling_cutoffs = records_.cutoffs_below(node_);
      child.is_killer = code == records_.killer(node_);
      child.has_rival = static_cast<bool>(node_.best_move);
      if (!may_skip || !Rules::is_hopeless(game_, node_, child)) return true;
    }
    return false;
  }

  bool record(const Child& child, const ChildResult<Move>& reply) {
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

/// For Selective games.
template <class Policy, class Scheduler = SerialScheduler>
class SelectiveSearcher
    : public AlphaBeta<SelectiveSearcher<Policy, Scheduler>, Policy, Scheduler> {
  using Base = AlphaBeta<SelectiveSearcher, Policy, Scheduler>;
  using G = typename Policy::GameType;
  using Position = PositionOf<G>;
  using Move = MoveOf<G>;
  using Request = SelectiveRequest<Move>;
  using Child = SelectiveCandidate<Move>;

 public:
  using Base::Base, Base::uses;

  /// A large score swings more.
  static Score aspiration_margin(Score last) {
    return Policy::margins.aspiration + std::abs(last) / 24;
  }

  /// The first of `moves` is searched first, and the others as any node would order them.
  Score search_root(const Position& position, Frame frame, std::span<const Move> moves,
                    const NodeRequest<Move>& request) {
    SelectiveNode<G> node(game_, position, frame, {request});
    node.entry.move = MoveCode::of(moves[0]);
    assess(node, frame);
    root_began_at_ = task_.nodes();
    search_selected(node, moves);
    if (!task_.aborted()) learn(node);
    return node.best_score;
  }

  Score search_move(const SelectiveNode<G>& node, const Child& child, Line<Move>& line) {
    if (!task_.take_node()) return draw_score;

    const Position position = game_.after(node.position, child.move);
    Frame frame =
        node.frame.child(game_.hash(position), game_.move_slot(node.position, child.move));
    table_.prefetch(frame.hash);
    const Score score = search_reply(node, child, position, frame, line);
    if (node.frame.ply == 0 && child.number == 1) eldest_nodes_ += task_.nodes() - root_began_at_;
    if (uses.history && child.quiet && !node.in_check && frame.evaluation != no_score) {
      records().learn_from_gain(node, child.move, -frame.evaluation - node.frame.evaluation);
    }
    return score;
  }

  /// The share of this searcher's nodes that went to the root's first move.
  double focus() const {
    return static_cast<double>(eldest_nodes_) / static_cast<double>(task_.nodes() + 1);
  }

 private:
  using Base::certain_score, Base::look_up, Base::search_moves, Base::conclude, Base::remember;
  using Base::game_, Base::task_, Base::table_, Base::thread_;
  using Rules = NodeRules<Policy>;

  MoveRecords<Policy>& records() { return thread_.memory.moves; }

  /// A late move gets a shallow null window, then a deep one, then the whole window, for as long as
  /// it keeps beating alpha.
  [[gnu::always_inline]] Score search_reply(const SelectiveNode<G>& node, const Child& child,
                                            const Position& position, Frame& frame,
                                            Line<Move>& line) {
    const bool checks = game_.in_check(position);
    const Depth extension = MoveRules<Policy>::extension(node, child, checks);
    Depth depth = node.depth - 1 + extension;
    Lineage lineage = node.lineage;
    if (extension > 1) ++lineage.double_extensions;

    if (!node.is_principal() || child.number > 1) {
      const Window scout = Window::above(node.current_alpha());
      const Depth less = MoveRules<Policy>::reduction(node, child, checks);
      Score score = no_score;
      if (less > 0) {
        score = -search(position, frame, {{-scout, depth - less}, lineage, true, less});
        if (score <= scout.alpha) return score;
        depth += MoveRules<Policy>::second_thoughts(node, child, score);
      }
      if (less == 0 || depth > node.depth - 1 - less) {
        score = -search(position, frame, {{-scout, depth}, lineage, !node.expects_cutoff});
        if (uses.history && less > 0 && child.quiet) {
          records().learn_from_second_look(node, child.move, score > scout.alpha);
        }
      }
      if (score <= scout.alpha || !node.is_principal()) return score;
    }
    const Window whole{node.current_alpha(), node.window.beta};
    return -search(position, frame, {{-whole, depth, &line}, lineage});
  }

  Score search(const Position& position, Frame& frame, const Request& request) {
    if (request.depth <= 0 || frame.ply >= max_ply) {
      return quiesce_(position, frame, request.window, request.line);
    }
    return search_interior(position, frame, request);
  }

  Score search_interior(const Position& position, Frame& frame, const Request& request) {
    if (const Score score = certain_score(position, frame, request.window); score != no_score) {
      return score;
    }
    SelectiveNode<G> node(game_, position, frame, request);
    if (!node.excluded && look_up(node)) {
      if (uses.history && node.entry.score >= node.window.beta) records().learn_from_table(node);
      return node.entry.score;
    }
    expect_first_children(node);
    assess(node, frame);
    node.depth += Rules::hindsight(node, request.reduced_by);
    if (const Score score = prune(node, frame); score != no_score) return score;
    if (const Score score = adjust_depth(node, frame); score != no_score) return score;

    search_selected(node);
    // Without one of its moves the node is not the position that the table means.
    if (node.excluded && node.best_score == no_score) return node.window.alpha;
    const Score score = conclude(node);
    if (task_.aborted() || node.best_score == no_score) return score;
    learn(node);
    const Score tempered = Rules::tempered(score, node.window.beta, node.depth);
    return node.excluded ? tempered : remember(node, tempered, node.was_principal());
  }

  /// Their entries come from memory while the node is evaluated.
  [[gnu::always_inline]] void expect_first_children(const SelectiveNode<G>& node) {
    if (node.depth >= Rules::least_depth_to_pass)
      table_.prefetch(game_.hash(game_.after_pass(node.position)));
    for (const MoveCode code : {node.entry.move, records().killer(node)}) {
      if (code) prefetcher_.expect(game_, node.position, code.as<Move>());
    }
  }

  void assess(SelectiveNode<G>& node, Frame& frame) {
    if (node.in_check) return;
    thread_.memory.assess(node.position, frame, node.entry, thread_.evaluate, table_);
    node.improving = Rules::is_improving(frame);
  }

  void search_selected(SelectiveNode<G>& node, std::span<const Move> only_moves = {}) {
    node.survey.emplace(node.position);
    records().enter(node);
    SelectivePicker<Policy> picker(game_, node.position, records().hints(node),
                                   records().ranking(node), prefetcher_);
    search_moves(SelectedSiblings<Policy>(game_, node, picker, records(), only_moves));
  }

  void learn(const SelectiveNode<G>& node) {
    if (uses.history && node.best_score >= node.window.beta) records().learn_from_cutoff(node);
    if (!node.excluded && Rules::corrects_evaluation(game_, node)) {
      const Score error = node.best_score - node.frame.evaluation;
      thread_.memory.corrections.fetch(node.position, node.frame).learn(error, node.depth);
    }
  }

  // Each of these gives a score for a node that needs no search of all its moves, or none.

  Score prune(SelectiveNode<G>& node, Frame& frame) {
    if (!Rules::may_prune(node)) return no_score;
    if (Rules::table_predicts_cutoff(game_, node))
      return node.window.beta + Policy::margins.table_probcut;
    if (Rules::is_far_ahead(node))
      return Rules::tempered(Rules::estimate(node), node.window.beta, 1);
    if (Rules::is_far_behind(node)) {
      const Score score = quiesce_(node.position, frame, node.window, nullptr);
      if (score <= node.window.alpha) return score;
    }
    if (Rules::should_pass(game_, node)) {
      if (const Score score = try_passing(node, frame); score != no_score) return score;
    }
    return Rules::should_try_probcut(node) ? try_probcut(node) : no_score;
  }

  Score try_passing(const SelectiveNode<G>& node, Frame& frame) {
    const Position passed = game_.after_pass(node.position);
    Frame next = frame.after_pass(game_.hash(passed));
    table_.prefetch(next.hash);
    const Depth depth = Rules::depth_after_pass(node);
    const Score score =
        -search(passed, next, {{-node.window, depth}, node.lineage, !node.expects_cutoff});
    if (score < node.window.beta) return no_score;
    if (Rules::must_verify_pass(node)) {
      Lineage lineage = node.lineage;
      lineage.first_pass_ply =
          static_cast<std::uint8_t>(frame.ply + 1 + 3 * std::max(depth, 0) / 4);
      if (search(node.position, frame, {{node.window, depth}, lineage}) < node.window.beta)
        return no_score;
    }
    return is_proof<G>(score) ? node.window.beta : score;  // a win after a pass proves nothing
  }

  [[gnu::noinline]] Score try_probcut(SelectiveNode<G>& node) {
    const Score bar = Rules::probcut_bar(node);
    const Window window = -Window::above(bar - 1);
    const Depth depth = node.depth - Rules::probcut_reduction;
    RankedMoves<Move, G::max_moves> moves;
    moves.assign(prefetcher_.noisy_moves(game_, node.position),
                 [&](Move move) { return records().noisy_rank(node.position, move); });
    while (!moves.empty()) {
      const Move move = moves.pop();
      if (!game_.exchange_wins(node.position, move, bar - node.frame.evaluation)) continue;
      if (!task_.take_node()) return draw_score;
      const Position position = game_.after(node.position, move);
      Frame frame = node.frame.child(game_.hash(position), game_.move_slot(node.position, move));
      if (-quiesce_(position, frame, window, nullptr) < bar) continue;
      const Score score =
          -search(position, frame, {{window, depth}, node.lineage, !node.expects_cutoff});
      if (score < bar) continue;
      node.best_move = MoveCode::of(move);
      node.depth = depth + 1;
      return remember(node, score, node.was_principal());
    }
    return no_score;
  }

  /// Extends the table's move if all others fall well short of it. If instead a second move also
  /// beats beta, the node is taken to fail high (multi-cut).
  Score adjust_depth(SelectiveNode<G>& node, Frame& frame) {
    const MoveCode favourite = node.entry.move;
    node.has_noisy_table_move = favourite && game_.is_noisy(node.position, favourite.as<Move>());
    if (Rules::is_unexplored(node)) --node.depth;
    if (!Rules::may_be_singular(node)) {
      node.table_move_extension = int{Rules::seems_singular(node)};
      return no_score;
    }

    const Window window = Window::above(Rules::singular_bar(node) - 1);
    const Request others{
        {window, (node.depth - 1) / 2}, node.lineage, node.expects_cutoff, 0, favourite};
    const Score score = search_interior(node.position, frame, others);
    if (score >= std::max(window.beta, node.window.beta) && !node.is_principal() &&
        !is_proof<G>(score))
      return score;
    node.table_move_extension = Rules::singular_extension(node, score);
    if (Rules::shares_extension(node)) {
      ++node.depth;
      --node.table_move_extension;
    }
    return no_score;
  }

  const Prefetcher<G> prefetcher_{table_};
  SelectiveQuiescence<Policy> quiesce_{game_, table_, thread_, task_};
  std::uint64_t root_began_at_ = 0;
  std::uint64_t eldest_nodes_ = 0;
};

}  // namespace plywood
