// The whole engine for a solvable game that has an `evaluate` and a notation.
#pragma once

#include <memory>
#include <string>

#include "app/engine/analyzers.hpp"
#include "app/engine/bound_engine.hpp"
#include "app/engine/solvers.hpp"

namespace plywood::app {

/// A game as text; games/tictactoe/notation.hpp is the shortest. It may also have `plies` and
/// `shown_score` (see binding.hpp), and `is_worth_solving(position)`.
template <class N, class G = typename N::Rules>
concept GameNotation = requires(const N notation, std::string_view text, PositionOf<G> at,
                                MoveOf<G> move, Palette palette) {
  { notation.game } -> std::convertible_to<const G&>;
  { N::players.at(1) } -> std::convertible_to<std::string>;
  /// Throws InputError.
  { notation.read(text) } -> std::same_as<PositionOf<G>>;
  { notation.write(at) } -> std::same_as<std::string>;
  { notation.draw(at, palette) } -> std::same_as<std::string>;
  { notation.name(move) } -> std::same_as<std::string>;
  /// Every move that can ever be legal, in the order of `--all-moves`' columns.
  { notation.all_moves() } -> std::same_as<std::vector<MoveOf<G>>>;
};

template <GameNotation Notation>
struct SimpleBinding : Notation {
  using G = typename Notation::Rules;

  std::string name(const Root<G>& /*root*/, MoveOf<G> move) const { return Notation::name(move); }
};

template <GameNotation Notation, class G = typename Notation::Rules>
class SimpleEngine final : public BoundEngine<SimpleBinding<Notation>, OwnEvaluator<G>> {
  using B = SimpleBinding<Notation>;

 public:
  explicit SimpleEngine(Notation notation = {})
      : BoundEngine<B, OwnEvaluator<G>>(B{std::move(notation)}) {}

  Problem read(std::string_view text) const override {
    const auto position = notation().read(trim(trim(text), "\""));
    return make_problem(this->binding(), Root<G>{position}, notation().write(position));
  }

  int position_column_rank(std::string_view name) const override {
    return name == "position" || name == "board" || name == "grid" ? 1 : 0;
  }

  std::vector<std::string> move_names() const override {
    std::vector<std::string> names;
    for (const auto move : notation().all_moves()) names.push_back(notation().name(move));
    return names;
  }

  std::string draw(const Problem& problem, const std::vector<std::string>& /*notes*/,
                   Palette palette) const override {
    return notation().draw(root_of<G>(problem).position, palette);
  }

  std::string player_name(Side side) const override {
    return Notation::players.at(static_cast<std::size_t>(side));
  }

  bool is_worth_solving(const Problem& problem) const override {
    if constexpr (requires { &Notation::is_worth_solving; }) {
      return Notation::is_worth_solving(root_of<G>(problem).position);
    }
    return true;
  }

  SearchKind default_search() const override { return SearchKind::ybw; }

  std::unique_ptr<Analyzer> make_analyzer(const AnalysisSettings& settings,
                                          Team& team) const override {
    return analyzer_for<SearchPolicy<G, OwnEvaluator<G>, full_width>>(this->binding(), settings,
                                                                      team);
  }

  std::unique_ptr<Solver> make_solver(const SolverSettings& settings,
                                      const std::vector<Team*>& teams) const override {
    return std::make_unique<GameSolver<B, PlainProofRules<G>>>(this->binding(), settings, teams);
  }

 private:
  const Notation& notation() const { return this->binding(); }

  std::string text_after(const Problem& /*before*/, MoveOf<G> /*move*/,
                         const PositionOf<G>& next) const override {
    return notation().write(next);
  }
};

}  // namespace plywood::app
