// Alpha-beta as a textbook has it, for reading and for counting: it gives the value that
// core/search/minimax.hpp gives, and skips the moves that cannot change it. Move ordering and a
// transposition table can each be switched on, to see what they save. docs/tutorial.md does that.
#pragma once

#include <array>
#include <optional>
#include <span>

#include "core/search/minimax.hpp"
#include "core/table/search_table.hpp"

namespace plywood {

template <Game G, EvaluatorOf<G> Evaluator, class Observer = NoObserver>
class TextbookAlphaBeta {
  using Position = PositionOf<G>;
  using Move = MoveOf<G>;

 public:
  /// `table` is null for a search that remembers nothing.
  TextbookAlphaBeta(const G& game, Budget& budget, bool ordering, SearchTable* table,
                    Observer observer = {})
      : game_(game),
        evaluate_(game),
        task_(budget, budget.flag()),
        ordering_(ordering),
        table_(table),
        observer_(observer) {}

  /// The best `lines` moves, best first. If the budget ends early the depth is 0, and all but the
  /// proven wins have the root's evaluation.
  SearchResult<Move> search(const Root<G>& root, Depth depth, std::size_t lines) {
    const RootPath path(game_, root);
    SearchResult<Move> result{{}, depth};
    auto& best = result.lines;
    for (const Move move : moves_in_order(root.position, 0)) {
      if (!root.allows(move)) continue;
      // A move matters only if it beats the last of those that are wanted.
      const Score alpha = best.size() < lines ? no_score : best.back().score;
      Line<Move> line;
      const Score score = score_move(root.position, path.root(), move, {alpha}, depth, line);
      if (task_.aborted()) {
        result = cut_short(std::move(best), {evaluate_(root.position), {move}}, lines);
        break;
      }
      if (score <= alpha) continue;
      best.insert(std::ranges::upper_bound(best, score, std::greater(), &Variation<Move>::score),
                  {score, {line.begin(), line.end()}});
      if (best.size() > lines) best.pop_back();
    }
    task_.settle();
    return result;
  }

 private:
  /// The side to move is sure of `window.alpha` by some other line, and its opponent can hold it to
  /// `window.beta`. A score outside the window is only a bound on the true one.
  Score score_position(const Position& position, const Frame& frame, Window window, Depth depth,
                       Line<Move>& line) {
    if (is_drawn(game_, position, frame)) return draw_score;
    if (const auto outcome = game_.outcome(position)) {
      return score_at_end(game_, position, *outcome, frame.ply);
    }
    if (depth == 0) return evaluate_(position);
    if (const auto known = recall(position, frame, window, depth)) return *known;

    Score best = no_score;
    const MovesOf<G> moves = moves_in_order(position, frame.ply);
    for (const Move* move = moves.begin(); move != moves.end(); ++move) {
      Line<Move> candidate;
      const Window rest{std::max(window.alpha, best), window.beta};
      const Score score = score_move(position, frame, *move, rest, depth, candidate);
      if (task_.aborted()) return draw_score;
      if (score > best) {
        best = score;
        line = candidate;
      }
      if (best >= window.beta) {  // a cutoff: the opponent will not let the game come here
        killers_[frame.ply] = MoveCode::of(*move);
        observer_.skip(std::span(move + 1, moves.end()));
        break;
      }
    }
    remember(frame, {best, depth, {}, bound_of(best, window)});
    return best;
  }

  Score score_move(const Position& position, const Frame& frame, Move move, Window window,
                   Depth depth, Line<Move>& line) {
    if (!task_.take_node()) return draw_score;
    const Position child = game_.after(position, move);
    Line<Move> rest;
    observer_.enter(move, window);
    const Score reply = score_position(child, frame.child(game_.hash(child)),
                                       across(game_, position, child, window), depth - 1, rest);
    const Score score = across(game_, position, child, reply);
    observer_.leave(score);
    line.set(move, rest);
    return score;
  }

  // Move ordering. The sooner a good move is tried, the sooner comes the cutoff.

  MovesOf<G> moves_in_order(const Position& position, int ply) const {
    MovesOf<G> moves = game_.moves(position);
    if (!ordering_) return moves;
    std::ranges::stable_sort(moves, std::greater(),
                             [&](Move move) { return promise(position, move, ply); });
    return moves;
  }

  /// Captures come first, and then the game's own guess. Among equals the killer move leads: the
  /// one that made the last cutoff at this ply, since a threat often works in many lines.
  int promise(const Position& position, Move move, int ply) const {
    constexpr int above_quiet_moves = 1 << 16;
    int guess = 0;
    if constexpr (HasMovePriority<G>) guess = game_.move_priority(position, move);
    if constexpr (Tactical<G>) {
      if (game_.is_noisy(position, move))
        guess = above_quiet_moves + game_.noisy_priority(position, move);
    }
    return 2 * guess + int{killers_[ply] == MoveCode::of(move)};
  }

  // The transposition table. The same position often comes again, by the same moves in another
  // order.

  /// A score inside the window is searched for again, since its line is wanted too.
  std::optional<Score> recall(const Position& position, const Frame& frame, Window window,
                              Depth depth) const {
    if (table_ == nullptr) return std::nullopt;
    const TableEntry entry = table_->probe(frame.hash, frame.ply);
    const bool is_outside = (entry.is_floor() && entry.score >= window.beta) ||
                            (entry.is_ceiling() && entry.score <= window.alpha);
    if (entry.depth != depth || !is_outside) return std::nullopt;
    return holds_at(game_, position, frame.ply, entry.score) ? std::optional(entry.score)
                                                             : std::nullopt;
  }

  void remember(const Frame& frame, const TableEntry& entry) {
    if (table_ != nullptr) table_->store(frame.hash, frame.ply, entry);
  }

  /// The move that was being searched ranks above those that are lost.
  static SearchResult<Move> cut_short(std::vector<Variation<Move>> best,
                                      const Variation<Move>& unfinished, std::size_t lines) {
    std::erase_if(best, [](const Variation<Move>& line) { return is_loss(line.score); });
    for (Variation<Move>& line : best) {
      if (!is_win(line.score)) line.score = unfinished.score;
    }
    if (best.size() < lines) best.push_back(unfinished);
    return {std::move(best), 0};
  }

  const G& game_;
  Evaluator evaluate_;
  Task task_;
  bool ordering_;
  SearchTable* table_;
  Observer observer_;
  std::array<MoveCode, max_ply> killers_{};
};

/// As `minimax_search`.
template <Game G, EvaluatorOf<G> E>
SearchResult<MoveOf<G>> textbook_search(const G& game, const Root<G>& root, Budget& budget,
                                        std::size_t lines, bool ordering, SearchTable* table,
                                        const DepthListener<MoveOf<G>>& on_depth = {}) {
  if (table != nullptr) table->clear();
  const auto searcher = std::make_unique<TextbookAlphaBeta<G, E>>(game, budget, ordering, table);
  const auto search_to = [&](Depth depth) { return searcher->search(root, depth, lines); };
  return as_deep_as_allowed<G>(game, root.position, budget.limits(), search_to, on_depth);
}

}  // namespace plywood
