// The one place that picks among the algorithms, for the built-in games and for users' own, and
// that says what a search has proven.
#pragma once

#include <optional>
#include <stdexcept>
#include <vector>

#include "core/algorithm.hpp"
#include "core/search/minimax.hpp"
#include "core/solve/exhaustive.hpp"
#include "core/textbook/alpha_beta.hpp"
#include "core/textbook/solve.hpp"
#include "parallel/guided_mcts.hpp"
#include "parallel/lazy_smp.hpp"
#include "parallel/root_mcts.hpp"
#include "parallel/ybw.hpp"

namespace plywood {

/// What a search has proven, for the side to move.
struct Claim {
  std::optional<Outcome> outcome{};
  std::optional<int> plies{};  ///< to the end; a proven win comes no later, but may come sooner
};

/// A win or a loss is always a proof, and any other score once the search has seen every end.
template <Game G>
Claim claim_of(const G& game, const PositionOf<G>& root, const SearchResult<MoveOf<G>>& result) {
  const Score score = result.score();
  if (is_decisive(score)) return {outcome_of(score), plies_to_end(score)};
  if constexpr (Finite<G>) {
    if (result.depth >= game.plies_left(root))
      return {outcome_of(score), static_cast<int>(result.lines[0].moves.size())};
  }
  return {};
}

template <class Move>
Claim claim_of(const MctsResult<Move>& result) {
  const std::optional<Score> score = proven_score(result);
  if (!score) return {};
  if (!is_decisive(*score)) return {outcome_of(*score)};
  return {outcome_of(*score), plies_to_end(*score)};
}

/// With no limit that ends it, a search takes 1 M nodes or 100 k playouts.
inline Limits or_default(Limits limits, Algorithm algorithm) {
  if (limits.nodes || limits.time) return limits;
  if (algorithm == Algorithm::mcts && !limits.playouts) limits.playouts = 100'000;
  if (algorithm != Algorithm::mcts && !limits.depth) limits.nodes = 1'000'000;
  return limits;
}

/// Runs one algorithm on one team, and keeps its table or trees from search to search.
template <class Policy,
          class Guide = EvaluationGuide<typename Policy::GameType, typename Policy::Evaluator>>
class Dispatcher {
  using G = typename Policy::GameType;
  using Move = MoveOf<G>;

 public:
  Dispatcher(const G& game, Team& team, Algorithm algorithm, std::size_t table_bytes,
             const MctsOptions& mcts = {}, Leaves leaves = Leaves::playout,
             TextbookOptions textbook = {})
      : game_(game),
        team_(team),
        algorithm_(algorithm),
        mcts_options_(mcts),
        orders_textbook_(textbook.ordering) {
    if (algorithm == Algorithm::mcts && leaves == Leaves::evaluate) {
      guided_.emplace(game, team, table_bytes);
    } else if (algorithm == Algorithm::mcts) {
      random_.emplace(game, team, table_bytes);
    } else if (algorithm == Algorithm::textbook && textbook.transpositions) {
      textbook_table_ = std::make_unique<SearchTable>(table_bytes);
    } else if (!is_plain(algorithm)) {
      alpha_beta_.emplace(game, table_bytes, team.size());
    }
  }

  /// Spares the first search its page faults, and spreads the table over the team's NUMA nodes.
  void page_in() {
    if (alpha_beta_) zero_in_parallel(team_, alpha_beta_->table.memory());
  }

  void clear() {
    if (alpha_beta_) alpha_beta_->context.clear();
    if (guided_) guided_->clear();
  }

  /// In thousandths. Sampling it costs as much as a small search.
  std::optional<int> table_fullness() const {
    return alpha_beta_ ? std::optional(alpha_beta_->table.fullness()) : std::nullopt;
  }

  /// Which of the two calls below to make.
  bool grows_trees() const { return algorithm_ == Algorithm::mcts; }

  /// By MCTS. The result has every move, the best first.
  MctsResult<Move> grow_trees(const Root<G>& root, Budget& budget,
                              const MctsListener<Move>& listener = {}) {
    if (guided_) return guided_->search(root, budget, mcts_options_, listener);
    return random_.value().search(root, budget, mcts_options_, listener);
  }

  /// By minimax or alpha-beta.
  SearchResult<Move> search(const Root<G>& root, Budget& budget,
                            const DeepeningOptions<Move>& options = {}) {
    if (algorithm_ == Algorithm::minimax) {
      return minimax_search<G, typename Policy::Evaluator>(game_, root, budget, options.lines,
                                                           options.on_iteration);
    }
    if (algorithm_ == Algorithm::textbook) {
      return textbook_search<G, typename Policy::Evaluator>(game_, root, budget, options.lines,
                                                            orders_textbook_, textbook_table_.get(),
                                                            options.on_iteration);
    }
    SearchContext<Policy>& context = alpha_beta_.value().context;
    context.table.grow_older();
    switch (algorithm_) {
      case Algorithm::lazy_smp: return lazy_smp_search(team_, context, root, budget, options);
      case Algorithm::ybw: return ybw_search(team_, context, root, budget, options);
      default: return deepen(context, root, budget, options);
    }
  }

 private:
  struct AlphaBetaMemory {
    AlphaBetaMemory(const G& game, std::size_t bytes, int threads)
        : table(bytes), context(game, table, threads) {}

    SearchTable table;
    SearchContext<Policy> context;
  };

  const G& game_;
  Team& team_;
  Algorithm algorithm_;
  MctsOptions mcts_options_;
  bool orders_textbook_;
  std::unique_ptr<SearchTable> textbook_table_;
  std::optional<AlphaBetaMemory> alpha_beta_;
  std::optional<RootMcts<G>> random_;
  std::optional<GuidedMcts<G, Guide>> guided_;
};

/// Throws std::invalid_argument for MCTS.
template <Solvable G, ProofRules R>
Proof<MoveOf<G>> solve_by(Algorithm algorithm, const G& game, Team& team, ProofContext<R>& context,
                          const PositionOf<G>& root, Budget& budget,
                          const SolveOptions& options = {}) {
  Proof<MoveOf<G>> proof{};
  switch (algorithm) {
    case Algorithm::minimax: proof = solve_exhaustively(game, root, budget); break;
    case Algorithm::textbook: proof = textbook_solve(game, root, budget); break;
    case Algorithm::alphabeta: proof = solve(context, root, budget, options); break;
    case Algorithm::lazy_smp: proof = lazy_smp_solve(team, context, root, budget, options); break;
    case Algorithm::ybw: proof = ybw_solve(team, context, root, budget, options); break;
    default: throw std::invalid_argument("plywood: MCTS estimates and does not solve");
  }
  // The solver starts below the worst score, which no game can reach.
  proof.bounds = proof.bounds & game.score_range(root);
  return proof;
}

}  // namespace plywood
