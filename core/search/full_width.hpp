// The full-width node: every move is searched to the same depth, so it is tuned for speed alone.
#pragma once

#include <span>

#include "core/search/alpha_beta.hpp"
#include "core/search/frontier.hpp"
#include "core/search/quiescence.hpp"

namespace plywood {

template <class Policy, class Scheduler = SerialScheduler>
class FullWidthSearcher
    : public AlphaBeta<FullWidthSearcher<Policy, Scheduler>, Policy, Scheduler> {
  using Base = AlphaBeta<FullWidthSearcher, Policy, Scheduler>;
  using G = typename Policy::GameType;
  using Position = PositionOf<G>;
  using Move = MoveOf<G>;

 public:
  using Base::Base, Base::uses;

  static Score aspiration_margin(Score /*last*/) { return full_width_margins_of<G>().aspiration; }

  Score search_root(const Position& position, const Frame& frame, std::span<const Move> moves,
                    const NodeRequest<Move>& request) {
    Node<G> node(position, frame, request);
    ListPicker<Move> picker(moves);
    search_all(node, picker);
    return node.best_score;
  }

  /// Only the first move is searched with the whole window; of the others it is enough to show that
  /// they are no better, which a null window does cheaply.
  Score search_move(const Node<G>& node, const Candidate<Move>& candidate, Line<Move>& line) {
    if (!task_.take_node()) return draw_score;

    const Position child = game_.after(node.position, candidate.move);
    const Frame frame = node.frame.child(game_.hash(child));
    if (node.depth > shallowest_stored) table_.prefetch(frame.hash);
    const auto search_child = [&](Window window, Line<Move>* principal) {
      window = across(game_, node.position, child, window);
      return across(game_, node.position, child,
                    search(child, frame, {window, node.depth - 1, principal}));
    };

    if (!node.is_principal() || candidate.number > 1) {
      const Window scout = Window::above(node.current_alpha());
      const Score score = search_child(scout, nullptr);
      if (score <= scout.alpha || !node.is_principal()) return score;
    }
    return search_child({node.current_alpha(), node.window.beta}, &line);
  }

 private:
  using Base::certain_score, Base::look_up, Base::search_moves, Base::conclude, Base::remember;
  using Base::game_, Base::task_, Base::table_, Base::thread_;

  static constexpr bool sifts_leaves = uses.quiescence && Previews<typename Policy::Evaluator, G>;
  static constexpr Depth shallowest_stored = sifts_leaves ? 2 : 1;

  Score search(const Position& position, const Frame& frame, const NodeRequest<Move>& request) {
    if (request.depth <= 0 || frame.ply >= max_ply) {
      return quiesce_(position, frame, request.window, request.line);
    }
    return search_interior(position, frame, request);
  }

  Score search_interior(const Position& position, const Frame& frame,
                        const NodeRequest<Move>& request) {
    if (const Score score = certain_score(position, frame, request.window); score != no_score) {
      return score;
    }
    if constexpr (sifts_leaves) {
      if (request.depth == 1 && request.line == nullptr)
        return recall_or_search_frontier(position, frame, request);
    }
    Node<G> node(position, frame, request);
    if (look_up(node)) return node.entry.score;

    const Prefetcher<G> prefetcher{table_, node.depth > shallowest_stored};
    auto picker =
        make_picker(game_, position, memory().hints(node), memory().ranking(node), prefetcher);
    search_all(node, picker);
    const Score score = learn_and_conclude(node);
    return node.best_score == no_score ? score : remember(node, score);
  }

  /// A node whose children are leaves is quicker to search again than to fetch from the shared
  /// table. But it often recurs soon, by two moves in the other order, so the thread keeps a few.
  Score recall_or_search_frontier(const Position& position, const Frame& frame,
                                  const NodeRequest<Move>& request) {
    const Score beta = request.window.beta;
    const Score known = memory().frontier.probe(frame.hash, beta);
    if (known != no_score && holds_at(game_, position, frame.ply, known)) return known;
    Node<G> node(position, frame, request);
    const Score score = search_frontier(node);
    if (!is_proof<G>(score) && !task_.aborted()) memory().frontier.store(frame.hash, beta, score);
    return score;
  }

  /// The moves that cannot beat alpha come last, where the shortcut can settle them all at once.
  Score search_frontier(Node<G>& node) {
    Sieve<G, typename Policy::Evaluator> sieve(node);
    StagedPicker picker(game_, node.position, memory().hints(node), memory().ranking(node), sieve);
    search_all(node, picker);
    if (node.best_score >= node.window.beta || task_.aborted()) return learn_and_conclude(node);
    if constexpr (uses.stand_pat_shortcut) {
      task_.take_previewed(sieve.hopeless.count);
    } else {
      ListPicker<Move, MovesOf<G>> hopeless(sieve.hopeless_moves(game_));
      search_all(node, hopeless);
    }
    node.best_score = std::max(node.best_score, sieve.hopeless.ceiling);
    return learn_and_conclude(node);
  }

  void search_all(Node<G>& node, auto& picker) {
    memory().enter(node);
    search_moves(Siblings(game_, node, picker));
  }

  Score learn_and_conclude(const Node<G>& node) {
    if (uses.history && node.best_score >= node.window.beta && !task_.aborted())
      memory().learn_from_cutoff(node);
    return conclude(node);
  }

  FullWidthMemory<G>& memory() { return thread_.memory; }

  Quiescence<Policy> quiesce_{game_, thread_.evaluate, task_};
};

}  // namespace plywood
