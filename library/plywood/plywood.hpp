// Plywood as a library: the one public header. docs/library.md lists the names in it that later
// releases keep; the headers that it includes are not public, and may change.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <vector>

#include "core/search/minimax.hpp"
#include "core/solve/exhaustive.hpp"
#include "parallel/lazy_smp.hpp"
#include "parallel/root_mcts.hpp"
#include "parallel/ybw.hpp"

namespace plywood {

enum class Algorithm : std::uint8_t { minimax, alphabeta, lazy_smp, ybw, mcts };

struct Options {
  Algorithm algorithm = Algorithm::alphabeta;
  int threads = 1;
  Limits limits{};  ///< with none, `best_move` takes 1 M nodes or 100 k playouts
  std::size_t table_bytes = 16 * mebibyte;
  std::uint64_t seed = 1;  ///< for MCTS
};

/// All values are for the side to move.
template <class Move>
struct Choice {
  Move move{};
  std::vector<Move> line{};          ///< from `move` on
  std::optional<Score> score{};      ///< not from MCTS
  std::optional<double> win_rate{};  ///< from MCTS
  std::optional<Outcome> proven{};
  std::uint64_t nodes = 0;
};

template <class Move>
struct Solved {
  Bounds bounds;  ///< equal, unless a limit was reached
  Move move;      ///< scores at least `bounds.lower`
  std::uint64_t nodes;
};

namespace detail {

template <Game G>
void check_call(const G& game, const PositionOf<G>& position, const Options& options) {
  if (game.outcome(position)) throw std::invalid_argument("plywood: the game is over");
  if (options.threads < 1) throw std::invalid_argument("plywood: at least one thread is needed");
}

template <Game G>
Choice<MoveOf<G>> by_mcts(const G& game, const Root<G>& root, const Options& options, Team& team,
                          Budget& budget) {
  const auto result =
      RootMcts<G>(game, team, options.table_bytes).search(root, budget, {.seed = options.seed});
  const auto& best = result.moves.front();
  const auto proof = proven_score(result);
  return {best.move,
          best.line,
          {},
          best.win_rate(),
          proof ? std::optional(outcome_of(*proof)) : std::nullopt,
          budget.nodes()};
}

template <Game G>
SearchResult<MoveOf<G>> by_depth(const G& game, const Root<G>& root, const Options& options,
                                 Team& team, Budget& budget) {
  if (options.algorithm == Algorithm::minimax) {
    if (!options.limits.depth) throw std::invalid_argument("plywood: minimax needs a depth");
    return Minimax<G, OwnEvaluator<G>>(game, budget)
        .search(root, std::clamp(*options.limits.depth, 1, max_depth));
  }
  SearchTable table(options.table_bytes);
  SearchContext<SearchPolicy<G, OwnEvaluator<G>, full_width>> context(game, table, team.size());
  if (options.algorithm == Algorithm::lazy_smp) return lazy_smp_search(team, context, root, budget);
  if (options.algorithm == Algorithm::ybw) return ybw_search(team, context, root, budget);
  return deepen(context, root, budget);
}

}  // namespace detail

/// Throws std::invalid_argument if the game is over.
template <Game G>
Choice<MoveOf<G>> best_move(const G& game, const PositionOf<G>& position,
                            const Options& options = {}) {
  detail::check_call(game, position, options);
  const bool mcts = options.algorithm == Algorithm::mcts;
  Limits limits = options.limits;
  if (!limits.nodes && !limits.time) {
    if (mcts && !limits.playouts) limits.playouts = 100'000;
    if (!mcts && !limits.depth) limits.nodes = 1'000'000;
  }
  const Runtime runtime(options.threads);
  Team team(options.threads);
  Budget budget(limits);
  if (mcts) return detail::by_mcts(game, {position}, options, team, budget);

  const auto result = detail::by_depth(game, {position}, options, team, budget);
  const bool proven = is_decisive(result.score()) && result.depth > 0;
  return {result.best(),
          result.lines[0].moves,
          result.score(),
          {},
          proven ? std::optional(outcome_of(result.score())) : std::nullopt,
          budget.nodes()};
}

/// Throws std::invalid_argument if the game is over, or for MCTS.
template <Solvable G>
Solved<MoveOf<G>> exact_score(const G& game, const PositionOf<G>& position,
                              const Options& options = {}) {
  detail::check_call(game, position, options);
  const Runtime runtime(options.threads);
  Team team(options.threads);
  const PlainProofRules<G> rules(game);
  ProofTable<typename G::Key> table(rules.key_bits(), options.table_bytes);
  ProofContext context(rules, table, team.size());
  Budget budget(options.limits);
  const auto proof = [&] {
    switch (options.algorithm) {
      case Algorithm::minimax: return solve_exhaustively(game, position, budget);
      case Algorithm::alphabeta: return solve(context, position, budget);
      case Algorithm::lazy_smp: return lazy_smp_solve(team, context, position, budget);
      case Algorithm::ybw: return ybw_solve(team, context, position, budget);
      default: throw std::invalid_argument("plywood: MCTS estimates and does not solve");
    }
  }();
  return {proof.bounds, proof.best, budget.nodes()};
}

}  // namespace plywood
