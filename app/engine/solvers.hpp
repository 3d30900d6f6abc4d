// Where a game meets the solver and a scheduler.
#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "app/engine/binding.hpp"
#include "core/solve/exhaustive.hpp"
#include "parallel/lazy_smp.hpp"
#include "parallel/ybw.hpp"

namespace plywood::app {

/// A binding may also have `look_up(position)`, for a book of exact scores.
template <Binding B, ProofRules R>
class GameSolver final : public Solver {
  using G = typename B::Rules;
  using Position = PositionOf<G>;
  using Move = MoveOf<G>;

 public:
  GameSolver(const B& binding, const SolverSettings& settings, const std::vector<Team*>& teams)
      : binding_(binding),
        game_(binding.game),
        settings_(settings),
        rules_(game_),
        table_(rules_.key_bits(), settings.table_bytes, settings.grow_table) {
    for (Team* team : teams) contexts_.try_emplace(team, rules_, table_, team->size());
    if (!settings.grow_table) zero_in_parallel(*teams.front(), table_.memory());
  }

  Solution solve(const Problem& problem, Budget& budget, Team& team,
                 const std::function<void(Bounds)>& on_bounds) override {
    const auto report = [&](Bounds bounds) {
      if (on_bounds) {
        on_bounds({shown_score(binding_, bounds.lower), shown_score(binding_, bounds.upper)});
      }
    };
    Attempt attempt{budget, team, {settings_.weak, unbounded, report}};
    const Root<G>& root = root_of<G>(problem);
    const Proof<Move> proof = prove(root.position, attempt);
    Solution solution{proof.bounds, attempt.options.satisfied_by(proof.bounds),
                      binding_.name(root, proof.best)};
    if (solution.solved && settings_.all_moves) score_moves(root, attempt, solution);
    if (solution.solved) solution.plies = plies(root.position, solution.bounds.lower);
    solution.bounds = {shown_score(binding_, proof.bounds.lower),
                       shown_score(binding_, proof.bounds.upper)};
    solution.origin = attempt.used_book && !attempt.searched ? Origin::book : Origin::search;
    return solution;
  }

  void forget(Team& team) override {
    zero_in_parallel(team, table_.memory());
    for (auto& [owner, context] : contexts_) context.late_tables.clear();
  }

 private:
  struct Attempt {
    Budget& budget;
    Team& team;
    SolveOptions options;
    bool used_book = false;
    bool searched = false;
  };

  Proof<Move> prove(const Position& position, Attempt& attempt) {
    if constexpr (requires { binding_.look_up(position); }) {
      if (const auto known = binding_.look_up(position)) {
        attempt.used_book = true;
        return *known;
      }
    }
    attempt.searched = true;
    return search(position, attempt.budget, attempt.team, attempt.options);
  }

  Proof<Move> search(const Position& position, Budget& budget, Team& team,
                     const SolveOptions& options) {
    ProofContext<R>& context = contexts_.at(&team);
    switch (settings_.search) {
      case SearchKind::minimax: return solve_exhaustively(game_, position, budget);
      case SearchKind::lazy_smp: return lazy_smp_solve(team, context, position, budget, options);
      case SearchKind::ybw: return ybw_solve(team, context, position, budget, options);
      default: return plywood::solve(context, position, budget, options);
    }
  }

  /// No move is better than the position's own score, which spares each the questions above it.
  void score_moves(const Root<G>& root, Attempt& attempt, Solution& solution) {
    const Bounds ceiling{unbounded.lower, solution.bounds.upper};
    attempt.options.on_bounds = {};
    for (const Move move : game_.moves(root.position)) {
      const Position child = game_.after(root.position, move);
      attempt.options.known = across(game_, root.position, child, ceiling);
      const Bounds bounds = across(game_, root.position, child, bounds_of(child, attempt));
      solution.solved = attempt.options.satisfied_by(bounds);
      if (!solution.solved) return solution.moves.clear();
      const Score score =
          settings_.weak ? static_cast<int>(outcome_of(bounds.lower + bounds.upper)) : bounds.lower;
      solution.moves.push_back(
          {binding_.name(root, move), shown_score(binding_, score), plies(root.position, score)});
    }
    solution.best = std::max_element(solution.moves.begin(), solution.moves.end(),
                                     [](const auto& a, const auto& b) { return a.score < b.score; })
                        ->move;
  }

  Bounds bounds_of(const Position& position, Attempt& attempt) {
    if (!game_.outcome(position)) return prove(position, attempt).bounds;
    return {game_.final_score(position), game_.final_score(position)};
  }

  std::optional<int> plies(const Position& position, Score score) const {
    if constexpr (CountsPlies<B>) {
      if (!settings_.weak) return binding_.plies(position, score);
    }
    return std::nullopt;
  }

  const B& binding_;
  const G& game_;
  SolverSettings settings_;
  R rules_;
  ProofTable<typename R::Key> table_;
  std::map<const Team*, ProofContext<R>> contexts_;
};

}  // namespace plywood::app
