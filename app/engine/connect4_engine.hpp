#pragma once

#include <memory>
#include <string>

#include "app/engine/analyzers.hpp"
#include "app/engine/bound_engine.hpp"
#include "app/engine/connect4_board.hpp"
#include "app/engine/solvers.hpp"
#include "games/connect4/evaluation.hpp"
#include "games/connect4/proof_rules.hpp"

namespace plywood::app {

template <class Geometry>
struct Connect4Binding {
  using Rules = connect4::Connect4<Geometry>;

  std::string name(const Root<Rules>& /*root*/, connect4::Column move) const {
    return setup.notation.name(move);
  }
  int plies(const PositionOf<Rules>& position, Score score) const {
    return plies_to_finish(game.size().cells(), position.ply(), score);
  }
  std::optional<Proof<connect4::Column>> look_up(const PositionOf<Rules>& position) const {
    if (!setup.book || position.ply() > setup.book->plies()) return std::nullopt;
    const auto entry = setup.book->look_up(grid_of(game.geometry(), position));
    if (!entry) return std::nullopt;
    return {{{entry->score, entry->score}, entry->best}};
  }

  Rules game;
  Connect4Setup setup;
};

template <class Geometry>
class Connect4Engine final
    : public BoundEngine<Connect4Binding<Geometry>, connect4::Evaluator<Geometry>, Connect4Board> {
  using Binding = Connect4Binding<Geometry>;
  using G = typename Binding::Rules;

 public:
  explicit Connect4Engine(const Connect4Setup& setup)
      : Connect4Engine::BoundEngine({G(setup.notation.size), setup}, setup.notation) {}

  std::optional<Analysis> look_up(const Problem& problem, std::size_t lines) const override {
    if (lines > 1) return std::nullopt;
    const Root<G>& root = root_of<G>(problem);
    const auto known = binding_.look_up(root.position);
    if (!known) return std::nullopt;
    const Outcome outcome = outcome_of(known->bounds.lower);
    const int plies = binding_.plies(root.position, known->bounds.lower);
    const AnalysedLine line{.moves = {binding_.name(root, known->best)},
                            .score = score_at(outcome, plies)};
    return Analysis{.lines = {line}, .origin = Origin::book, .outcome = outcome, .plies = plies};
  }

  std::unique_ptr<Analyzer> make_analyzer(const AnalysisSettings& settings,
                                          Team& team) const override {
    return analyzer_for<connect4::Search<Geometry>>(binding_, settings, team);
  }

  std::unique_ptr<Solver> make_solver(const SolverSettings& settings,
                                      const std::vector<Team*>& teams) const override {
    return std::make_unique<GameSolver<Binding, connect4::Connect4Proofs<Geometry>>>(
        binding_, settings, teams);
  }

 private:
  Problem problem_of(const connect4::Grid& grid, std::string normalised) const override {
    return make_problem(binding_, Root<G>{stones_of(binding_.game.geometry(), grid)},
                        std::move(normalised));
  }

  connect4::Grid grid_in(const Problem& problem) const override {
    return grid_of(binding_.game.geometry(), root_of<G>(problem).position);
  }

  std::string text_after(const Problem& before, connect4::Column move,
                         const PositionOf<G>& next) const override {
    if (contains(before.position, '/')) return write_grid(grid_of(binding_.game.geometry(), next));
    return (before.position == "start" ? "" : before.position) + binding_.setup.notation.name(move);
  }

  const Binding& binding_ = this->binding();
};

}  // namespace plywood::app
