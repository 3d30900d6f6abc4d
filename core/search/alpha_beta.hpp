// Fail-soft principal-variation search: the one node that every game, policy and scheduler shares.
#pragma once

#include <array>
#include <optional>
#include <span>

#include "core/scheduler.hpp"
#include "core/search/node.hpp"
#include "core/search/ordering.hpp"
#include "core/search/policy.hpp"
#include "core/search/quiescence.hpp"
#include "core/search/selectivity.hpp"
#include "core/search/siblings.hpp"

namespace plywood {

/// One task's view of a search.
template <class Policy, class Scheduler = SerialScheduler>
class AlphaBeta {
 public:
  using G = typename Policy::Rules;
  using Position = PositionOf<G>;
  using Move = MoveOf<G>;
  static constexpr Techniques uses = Policy::uses;
  static constexpr Margins margins = Policy::margins;

  AlphaBeta(SearchContext<Policy>& context, int thread, Budget& budget, const AbortFlag& scope,
            Scheduler scheduler = {})
      : task_(budget, scope),
        context_(context),
        game_(context.game),
        table_(context.table),
        worker_(context.workers.at(thread, context.game)),
        quiesce_(game_, worker_.evaluate, task_),
        scheduler_(scheduler) {}

  /// A searcher for another thread to help at a split with.
  AlphaBeta fork(int thread, const AbortFlag& scope) const {
    return {context_, thread, task_.budget(), scope, scheduler_};
  }

  Task& task() { return task_; }
  const G& game() const { return game_; }
  Score evaluate(const Position& position) { return worker_.evaluate(position); }

  /// Searches `moves` in order. The question's line stays empty unless one raises alpha; if it is
  /// set, it and the score come from finished work, even after an abort.
  Score search_root(const Position& position, Frame frame, std::span<const Move> moves,
                    const Question<Move>& question) {
    Node<G> node(game_, position, frame, question, {});
    if constexpr (uses.selective()) assess(node, frame);
    ListPicker<Move> picker(moves);
    search_moves(node, picker);
    return node.best_score;
  }

  /// The score of one of `node`'s moves. Only the first is searched with the whole window; of the
  /// others it is enough to show that they are no better, which a null window does cheaply.
  Score search_move(const Node<G>& node, const Candidate<Move>& candidate, Line<Move>& line) {
    if (!task_.take_node()) return draw_score;
    if (const auto score = stands_pat_after(node, candidate)) return *score;

    const Position child = game_.after(node.position, candidate.move);
    Frame frame = node.frame.child(game_.hash(child), slot_of(node, candidate.move));
    if (node.depth > 1) table_.prefetch(frame.hash);
    const Depth depth = node.depth - 1 + extension(node, candidate.move, child);
    const auto ask = [&](Question<Move> question) {
      question.window = across(game_, node.position, child, question.window);
      return across(game_, node.position, child, search(child, frame, question));
    };

    if (uses.scouting && (!node.is_principal() || candidate.number > 1)) {
      const Window scout = Window::above(node.current_alpha());
      if (const Depth less = reduction(node, candidate, child); less > 0) {
        const Score score = ask({scout, depth - less, nullptr, true});
        if (score <= scout.alpha) return score;
      }
      const Score score = ask({scout, depth, nullptr, !node.expects_cutoff});
      if (score <= scout.alpha || !node.is_principal()) return score;
    }
    return ask({{node.current_alpha(), node.window.beta}, depth, &line});
  }

 private:
  using Rules = Selectivity<Policy>;

  /// Fails soft: a result outside the window is a bound on the true score.
  Score search(const Position& position, Frame& frame, const Question<Move>& question) {
    if (question.depth <= 0 || frame.ply >= max_ply) {
      return quiesce_(position, frame, question.window);
    }
    return search_interior(position, frame, question);
  }

  Score search_interior(const Position& position, Frame& frame, const Question<Move>& question) {
    if (is_drawn(game_, position, frame)) return draw_score;
    if (const Window reachable = question.window.reachable_at(frame.ply); reachable.empty()) {
      return std::min(reachable.alpha, win_at(frame.ply));
    }
    const Knowledge known = question.excluded ? Knowledge{} : table_.probe(frame.hash, frame.ply);
    if (decides(known, position, question)) return known.score;
    if constexpr (HasTablebase<G>) {
      if (const auto outcome = game_.known_outcome(position))
        return known_score(*outcome, frame.ply);
    }

    Node<G> node(game_, position, frame, question, known);
    if constexpr (uses.selective()) {
      assess(node, frame);
      if (const auto score = prune(node)) return *score;
      if (const auto score = adjust_depth(node, frame)) return *score;
    }
    auto picker =
        make_picker<uses.ordering>(game_, position, hints(node), worker_.history.at(frame));
    search_moves(node, picker);
    return conclude(node);
  }

  template <class Picker>
  void search_moves(Node<G>& node, Picker& picker) {
    killers_[static_cast<std::size_t>(node.frame.ply) + 2] = {};
    Siblings<Policy, Picker> siblings(game_, node, picker, worker_.history.at(node.frame));
    scheduler_.search_siblings(*this, siblings);
  }

  Score conclude(const Node<G>& node) {
    if (task_.aborted()) return draw_score;
    if (node.best_score == no_score) {  // no move was searched
      if (node.excluded) return node.window.alpha;
      const Outcome outcome = game_.outcome(node.position).value_or(Outcome::draw);
      return score_at_end(game_, node.position, outcome, node.frame.ply);
    }
    const Bound bound = bound_of(node.best_score, node.window);
    if (uses.history && bound == Bound::lower) learn_from_cutoff(node);
    if (!node.excluded) {
      table_.store(node.frame.hash, node.frame.ply,
                   {node.best_score, node.depth, node.best_move, bound});
    }
    return node.best_score;
  }

  /// Principal nodes are always searched, so that the variation comes from the search itself.
  bool decides(const Knowledge& known, const Position& position,
               const Question<Move>& question) const {
    if constexpr (Repeating<G>) {
      if (game_.draw_looms(position)) return false;
    }
    const bool deep_enough =
        uses.deeper_entries ? known.depth >= question.depth : known.depth == question.depth;
    return question.line == nullptr && deep_enough && known.answers(question.window);
  }

  // Ordering

  int slot_of(const Node<G>& node, Move move) const {
    return move_slot(game_, node.position, move);
  }
  Killers& killers_at(const Node<G>& node) {
    return killers_[static_cast<std::size_t>(node.frame.ply)];
  }

  Hints hints(const Node<G>& node) {
    const Killers killers = killers_at(node);
    MoveCode counter = uses.follow_ups ? worker_.history.counter_move(node.frame) : MoveCode{};
    if (counter == killers.newer || counter == killers.older) counter = {};
    return {node.known.move, {killers.newer, killers.older, counter}};
  }

  void learn_from_cutoff(const Node<G>& node) {
    const auto move = node.best_move.template as<Move>();
    if constexpr (Tactical<G>) {
      if (game_.is_noisy(node.position, move)) return;
    }
    killers_at(node).add(node.best_move);
    if (uses.follow_ups) worker_.history.counter_move(node.frame) = node.best_move;
    const auto history = worker_.history.at(node.frame);
    const int bonus = Worker<Policy>::HistoryTables::bonus(node.depth);
    history.reward(slot_of(node, move), bonus);
    for (const Move failed : node.failed_quiet) history.reward(slot_of(node, failed), -bonus);
  }

  /// Most leaves are quiet moves after which the opponent stands pat at once. An incremental
  /// evaluator can tell that, and the very score, without making the move.
  std::optional<Score> stands_pat_after(const Node<G>& node, const Candidate<Move>& candidate) {
    if constexpr (uses.stand_pat_shortcut && Previews<typename Policy::Evaluator, G>) {
      if (node.depth != 1 || !candidate.quiet) return std::nullopt;
      const auto preview = worker_.evaluate.previewer(node.position)(candidate.move);
      if (preview && -preview->evaluation <= node.current_alpha() &&
          !node.frame.child(preview->hash).repeats(preview->reversible_plies)) {
        return -preview->evaluation;
      }
    }
    return std::nullopt;
  }

  // Selectivity

  void assess(Node<G>& node, Frame& frame) {
    if (node.in_check) return;
    if (frame.evaluation == no_score) frame.evaluation = evaluate(node.position);
    const Frame* earlier = frame.grandparent();
    node.improving = earlier == nullptr || frame.evaluation > earlier->evaluation;
  }

  /// A score for a node that is taken to fail high without a search of its moves.
  std::optional<Score> prune(const Node<G>& node) {
    if (!Rules::may_prune(node)) return std::nullopt;
    if (Rules::is_far_ahead(node)) return Rules::estimate(node);
    if (!Rules::should_pass(game_, node)) return std::nullopt;

    const Position passed = game_.after_pass(node.position);
    Frame frame = node.frame.child(game_.hash(passed));
    const Score score = -search(passed, frame, {-node.window, Rules::depth_after_pass(node)});
    if (score < node.window.beta) return std::nullopt;
    return is_win(score) ? node.window.beta : score;  // a win after a pass proves nothing
  }

  /// Extends the table's move if all others fall well short of it. If instead a second move also
  /// beats beta, the node is taken to fail high, and that score is returned.
  std::optional<Score> adjust_depth(Node<G>& node, Frame& frame) {
    if (Rules::is_unexplored(node)) --node.depth;
    if (!Rules::may_be_singular(node) || frame.ply + node.depth >= max_depth) return std::nullopt;

    const Score bar = node.known.score - margins.singular * node.depth;
    const Question<Move> others{Window::above(bar - 1), (node.depth - 1) / 2, nullptr,
                                node.expects_cutoff, node.known.move};
    if (search_interior(node.position, frame, others) < bar) {
      node.table_move_extension = 1;
    } else if (bar >= node.window.beta && !node.is_principal()) {
      return bar;
    } else if (node.known.score >= node.window.beta) {
      node.table_move_extension = -1;
    }
    return std::nullopt;
  }

  Depth extension(const Node<G>& node, Move move, const Position& child) const {
    if constexpr (uses.extensions) {
      if (node.table_move_extension != 0 && MoveCode::of(move) == node.known.move) {
        return node.table_move_extension;
      }
      return game_.in_check(child) && game_.exchange_wins(node.position, move, 0) ? 1 : 0;
    }
    return 0;
  }

  Depth reduction(const Node<G>& node, const Candidate<Move>& candidate,
                  const Position& child) const {
    if constexpr (uses.reductions) return Rules::reduction(node, candidate, game_.in_check(child));
    return 0;
  }

  Task task_;
  SearchContext<Policy>& context_;
  const G& game_;
  SearchTable& table_;
  Worker<Policy>& worker_;
  Quiescence<Policy> quiesce_;
  Scheduler scheduler_;
  std::array<Killers, max_ply + 2> killers_{};
};

}  // namespace plywood
