// A selective search's quiescence. Its evaluation is dear, so unlike the full-width one it asks the
// table, and tries only the few captures that are likely to matter.
#pragma once

#include "core/search/context.hpp"
#include "core/search/ordering.hpp"
#include "core/search/quiescence.hpp"
#include "core/search/selective/node_rules.hpp"

namespace plywood {

template <class Policy>
class SelectiveQuiescence {
  using G = typename Policy::GameType;
  using Position = PositionOf<G>;
  using Move = MoveOf<G>;

 public:
  SelectiveQuiescence(const G& game, SearchTable& table, SearchThread<Policy>& thread, Task& task)
      : game_(game), table_(table), thread_(thread), task_(task) {}

  /// The value of a leaf of the main search. Fails soft. A `line` gets the moves of a mate.
  Score operator()(const Position& position, Frame& frame, Window window, Line<Move>* line) {
    nodes_left_ = ample_quiescence_nodes;
    return search(position, frame, window, line);
  }

 private:
  static constexpr int most_captures = 2;
  static constexpr int least_evasions = 2;

  struct Leaf {
    const Position& position;
    const Frame& frame;
    Window window;  ///< alpha rises with `best`
    Line<Move>* line;
    TableEntry entry;
    Score best;
    MoveCode best_move{};
  };

  Score search(const Position& position, Frame& frame, Window window, Line<Move>* line) {
    if (is_drawn(game_, position, frame)) return draw_score;
    if (frame.ply >= max_ply) return thread_.evaluate(position);
    TableEntry entry =
        table_.probe<largest_evaluation<G>, Policy::keeps_evaluations>(frame.hash, frame.ply);
    if (line == nullptr && entry.answers(window) &&
        holds_at(game_, position, frame.ply, entry.score)) {
      return entry.score;
    }
    if (game_.in_check(position)) {
      return evade({position, frame, window, line, entry, loss_at(frame.ply)});
    }
    thread_.memory.assess(position, frame, entry, thread_.evaluate, table_);
    // The side to move may "stand pat": some quiet move is taken to keep the evaluation.
    const Score standing = estimate_from<G>(frame.evaluation, entry);
    if (standing >= window.beta) return standing;
    window.alpha = std::max(window.alpha, standing);
    return improve({position, frame, window, line, entry, standing});
  }

  /// Unless it checks, a move must be among the first, and win what the evaluation lacks.
  [[gnu::noinline]] Score improve(Leaf leaf) {
    const Score hope = every_move_counts(game_, leaf.position)
                           ? largest_evaluation<G>
                           : leaf.frame.evaluation + Policy::margins.quiescence_futility;
    int tried = 0;
    const Prefetcher<G> source{table_};
    for (auto moves = ranked(leaf, source.noisy_moves(game_, leaf.position)); !moves.empty();) {
      const Move move = moves.pop();
      const Score most = hope + game_.gain(leaf.position, move);
      const bool is_futile = most <= leaf.window.alpha;
      if ((is_futile || tried >= most_captures) && !game_.checks(leaf.position, move)) {
        if (is_futile) leaf.best = std::max(leaf.best, std::min(most, largest_evaluation<G>));
        continue;
      }
      const Score least_gain = hope <= leaf.window.alpha ? 1 : -Policy::margins.quiescence_exchange;
      if (!game_.exchange_wins(leaf.position, move, least_gain)) continue;
      ++tried;
      if (play(leaf, move) || nodes_left_ <= 0) return remember(leaf);
    }
    if (leaf.frame.slot == no_slot) try_quiet_checks(leaf);
    return remember(leaf);
  }

  /// After a pass, so that a side that is threatened with mate cannot afford one.
  [[gnu::noinline]] void try_quiet_checks(Leaf& leaf) {
    const typename G::Survey survey(leaf.position);
    for (const Move move : survey.quiet_checks(leaf.position)) {
      const bool is_sound = survey.is_safe(move) || game_.exchange_wins(leaf.position, move, 0);
      if (is_sound && play(leaf, move)) return;
    }
  }

  /// In check there is no standing pat, so mates are seen. No evasion is left out until one has
  /// shown that this is no mate.
  [[gnu::noinline]] Score evade(Leaf leaf) {
    const bool tries_all = every_move_counts(game_, leaf.position);
    int tried = 0;
    for (auto moves = ranked(leaf, game_.moves(leaf.position)); !moves.empty(); ++tried) {
      const Move move = moves.pop();
      const bool is_safe = leaf.best >= -largest_evaluation<G>;
      const bool is_wanted =
          tries_all || tried < least_evasions || game_.is_noisy(leaf.position, move);
      if (is_safe && (!is_wanted || nodes_left_ <= 0)) break;
      if (play(leaf, move)) break;
    }
    return remember(leaf);
  }

  /// True if that ends the leaf's search.
  bool play(Leaf& leaf, Move move) {
    if (!task_.take_node()) return true;
    --nodes_left_;
    const Position child = game_.after(leaf.position, move);
    Frame frame = leaf.frame.child(game_.hash(child), game_.move_slot(leaf.position, move));
    table_.prefetch(frame.hash);
    Line<Move> rest;
    const Score score = -search(child, frame, -leaf.window, leaf.line ? &rest : nullptr);
    leaf.best = std::max(leaf.best, score);
    if (score <= leaf.window.alpha) return task_.aborted();
    leaf.best_move = MoveCode::of(move);
    leaf.window.alpha = score;
    if (leaf.line != nullptr) {
      leaf.line->clear();
      if (is_decisive(score)) leaf.line->set(move, rest);
    }
    return score >= leaf.window.beta || task_.aborted();
  }

  Score remember(const Leaf& leaf) {
    if (task_.aborted()) return draw_score;
    const Score score = NodeRules<Policy>::tempered(leaf.best, leaf.window.beta, 1);
    const BoundKind bound = score >= leaf.window.beta ? BoundKind::lower : BoundKind::upper;
    table_.store<largest_evaluation<G>, Policy::keeps_evaluations>(
        leaf.frame.hash, leaf.frame.ply,
        {score, 0, leaf.best_move, bound, leaf.entry.was_principal, leaf.entry.evaluation});
    return score;
  }

  RankedMoves<Move, G::max_moves> ranked(const Leaf& leaf, const MovesOf<G>& moves) const {
    RankedMoves<Move, G::max_moves> result;
    result.assign(moves, [&](Move move) {
      if (MoveCode::of(move) == leaf.entry.move) return result.max_priority;
      auto& records = thread_.memory.moves;
      if (game_.is_noisy(leaf.position, move)) return records.noisy_rank(leaf.position, move);
      return game_.noisy_priority(leaf.position, move) - HistoryEntry::limit +
             records.evasion_rank(leaf.position, leaf.frame, move);
    });
    return result;
  }

  const G& game_;
  SearchTable& table_;
  SearchThread<Policy>& thread_;
  Task& task_;
  int nodes_left_ = 0;
};

}  // namespace plywood
