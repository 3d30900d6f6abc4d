#pragma once

#include <memory>
#include <string>

#include "app/engine/analyzers.hpp"
#include "app/engine/connect4_board.hpp"
#include "app/engine/solvers.hpp"
#include "games/connect4/evaluation.hpp"
#include "games/connect4/proof_rules.hpp"

namespace plywood::app {

template <class Geometry>
struct Connect4Binding {
  using Rules = connect4::Connect4<Geometry>;

  std::string name(const Root<Rules>& /*root*/, connect4::Column move) const {
    return notation.name(move);
  }
  int plies(const PositionOf<Rules>& position, Score score) const {
    return plies_to_finish(game.size(), position.ply(), score);
  }

  Rules game;
  connect4::Notation notation;
};

template <class Geometry>
class Connect4Engine final : public Connect4Board {
  using Binding = Connect4Binding<Geometry>;
  using G = typename Binding::Rules;

 public:
  explicit Connect4Engine(const connect4::Notation& notation)
      : Connect4Board(notation), binding_{G(notation.size), notation} {}

  std::vector<PathCount> perft(const Problem& problem, Depth depth, Team& team,
                               const AbortFlag& stop) const override {
    return count_paths(binding_, problem, depth, team, stop);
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
    return make_problem(binding_.game, Root<G>{stones_of(binding_.game.geometry(), grid)},
                        std::move(normalised));
  }

  connect4::Grid grid_in(const Problem& problem) const override {
    return grid_of(binding_.game.geometry(), root_of<G>(problem).position);
  }

  Binding binding_;
};

}  // namespace plywood::app
