// Iterative deepening: depth 1, 2, 3… until the budget ends. The shallow searches cost little, and
// they fill the table and the history that order the deep ones.
#pragma once

#include <algorithm>
#include <functional>
#include <numeric>
#include <span>
#include <vector>

#include "core/result.hpp"
#include "core/search/full_width.hpp"
#include "core/search/quickest_win.hpp"
#include "core/search/selective/search.hpp"

namespace plywood {

/// Both have `search_root`, which searches the given moves in order. Its score and line come from
/// finished moves, even after an abort; a score above alpha is that of the line's first move.
template <class Policy, class Scheduler = SerialScheduler>
using SearcherOf =
    std::conditional_t<Policy::uses.selective(), SelectiveSearcher<Policy, Scheduler>,
                       FullWidthSearcher<Policy, Scheduler>>;

template <class Move>
struct DeepeningOptions {
  std::size_t lines = 1;  ///< how many best moves to score exactly
  /// Hears of each finished iteration; it may stop the budget.
  std::function<void(const SearchResult<Move>&)> on_iteration{};
  /// Hears when the best line falls outside its window. The score is only that bound, and no proof.
  std::function<void(const SearchResult<Move>&, BoundKind)> on_bound{};
  /// Chooses the depth to search after the given one. Lazy SMP spreads its threads with this.
  std::function<Depth(Depth)> next_depth = [](Depth finished) { return finished + 1; };
};

template <class Searcher>
class Deepening {
  using G = typename Searcher::GameType;
  using Move = MoveOf<G>;
  static constexpr bool is_selective = Searcher::uses.selective();

 public:
  Deepening(Searcher& searcher, const Root<G>& root, const DeepeningOptions<Move>& options)
      : searcher_(searcher),
        root_(root),
        options_(options),
        path_(searcher.game(), root),
        moves_(root.candidates(searcher.game())) {
    // Even a search that is stopped at once must name a move.
    const Score guess = searcher.evaluate(root.position);
    for (std::size_t rank = 0; rank < std::min(options.lines, moves_.size()); ++rank) {
      result_.lines.push_back({guess, {moves_[rank]}});
    }
  }

  SearchResult<Move> run() && {
    const std::optional<Depth> limit = searcher_.task().budget().limits().depth;
    const Depth last = std::min(limit.value_or(max_depth), max_depth);
    while (result_.depth < last && (limit || !is_settled())) {
      const Depth depth = std::min(options_.next_depth(result_.depth), last);
      if (!iterate(depth)) break;
      result_.depth = depth;
      if constexpr (is_selective) {
        result_.focus = searcher_.focus();
        if (result_.lines.size() == 1) hasten_win();
      }
      searcher_.task().settle();
      if (options_.on_iteration) options_.on_iteration(result_);
    }
    searcher_.task().settle();
    return std::move(result_);
  }

 private:
  static constexpr Depth shallowest_aspiration = 5;

  /// False if it was cut short.
  bool iterate(Depth depth) {
    auto lines = result_.lines;
    for (std::size_t rank = 0; rank < lines.size(); ++rank) {
      const BoundKind bound = search_line(lines[rank], rank, depth);
      if (!searcher_.task().aborted()) continue;
      // With several lines, a new one would be ranked against those of another depth.
      if (lines.size() == 1) salvage(std::move(lines[0]), bound);
      return false;
    }
    std::stable_sort(lines.begin(), lines.end(),
                     [](const auto& a, const auto& b) { return a.score > b.score; });
    for (std::size_t rank = 0; rank < lines.size(); ++rank) moves_[rank] = lines[rank].moves[0];
    result_.lines = std::move(lines);
    return true;
  }

  void hasten_win() {
    quickest_win_.improve(root_.position, path_.root(), moves_, result_.lines[0]);
    if (quickest_win_.found()) result_.lines[0] = *quickest_win_.found();
  }

  /// Takes what is sound from the best line of an unfinished iteration. Its score is only a floor
  /// for the position, since other moves were not searched, so it counts only as a win. But a move
  /// that has overtaken the old one is the better guess, unless the old one was part of a proof.
  void salvage(Variation<Move> found, BoundKind bound) {
    Variation<Move>& best = result_.lines[0];
    if (bound == BoundKind::exact && is_win(found.score) && found.score > best.score) {
      best = std::move(found);
    } else if (found.moves[0] != best.moves[0] && !is_loss(found.score) &&
               !is_proof<G>(best.score)) {
      best.moves = std::move(found.moves);
    }
  }

  /// Finds the best of the moves from `rank` on, brings it to that rank, and says what its score
  /// is worth. The search starts with a narrow window around the last score, which cuts more, and
  /// widens it if it was wrong.
  BoundKind search_line(Variation<Move>& best, std::size_t rank, Depth depth) {
    const std::span<Move> moves = std::span(moves_).subspan(rank);
    Score margin = Searcher::aspiration_margin(best.score);
    Window window;
    if (Searcher::uses.aspiration && depth >= shallowest_aspiration && !is_decisive(best.score)) {
      window = {best.score - margin, best.score + margin};
    }
    Depth less = 0;
    for (BoundKind bound = BoundKind::none;; margin += is_selective ? margin / 2 : margin) {
      Line<Move> line;
      const Score score =
          searcher_.search_root(root_.position, path_.root(), moves, {window, depth - less, &line});
      // A selective search that keeps finding more need not look as far to confirm it.
      less = is_selective && score >= window.beta ? std::min(less + 1, 3) : 0;
      if (score > window.alpha) {
        best = {score, {line.begin(), line.end()}};
        bound = bound_of(score, window);
        const auto found = std::find(moves.begin(), moves.end(), line[0]);
        std::rotate(moves.begin(), found, found + 1);
      }
      if (searcher_.task().aborted() || bound == BoundKind::exact) return bound;
      if (options_.on_bound && rank == 0 && !is_proof<G>(score)) {
        searcher_.task().settle();
        options_.on_bound({{{score, best.moves}}, depth}, bound_of(score, window));
      }
      window = widened(window, score, margin);
    }
  }

  /// After a fail low, a selective search lowers beta too, since its next score is seldom high.
  static Window widened(Window window, Score score, Score margin) {
    if (is_decisive(score)) return {};
    if (score <= window.alpha) {
      const Score beta = is_selective ? std::midpoint(window.beta, window.alpha) : window.beta;
      return {std::max(score - margin, -infinite_score), beta};
    }
    return {window.alpha, std::min(score + margin, infinite_score)};
  }

  /// Can no deeper search change the result?
  bool is_settled() const {
    if constexpr (Finite<G>) {
      if (result_.depth >= searcher_.game().plies_left(root_.position)) return true;
    }
    if constexpr (is_selective) {
      if (quickest_win_.found()) return true;
    }
    return std::all_of(result_.lines.begin(), result_.lines.end(), [&](const auto& line) {
      // A selective search may have reduced away a quicker win, so it looks well past this one.
      const int plies = plies_to_end(line.score);
      return is_decisive(line.score) && result_.depth >= (is_selective ? 3 * plies + 4 : plies);
    });
  }

  Searcher& searcher_;
  const Root<G>& root_;
  const DeepeningOptions<Move>& options_;
  RootPath path_;
  std::vector<Move> moves_;  ///< best first
  SearchResult<Move> result_;
  QuickestWin<G> quickest_win_{searcher_.game(), searcher_.task()};  ///< if selective
};

/// Searches `root` from the calling thread, as thread `thread` of `context`.
template <class Policy, class Scheduler = SerialScheduler, class G = typename Policy::GameType>
SearchResult<MoveOf<G>> deepen(SearchContext<Policy>& context, const Root<G>& root, Budget& budget,
                               const DeepeningOptions<MoveOf<G>>& options = {}, int thread = 0,
                               Scheduler scheduler = {}) {
  context.begin(root);
  SearcherOf<Policy, Scheduler> searcher(context, thread, budget, budget.flag(), scheduler);
  return Deepening(searcher, root, options).run();
}

}  // namespace plywood
