// Where a game's definition meets the searches and the schedulers.
#pragma once

#include "library/engine/ending_analyzer.hpp"
#include "library/engine/proving_analyzer.hpp"
#include "library/engine/typed_analyzer.hpp"

namespace plywood {

/// `Definition` is a `BasicDefinition`, so the engine calls only the hooks that are declared there.
template <class Definition>
class TypedGame final : public AnyGame {
  using G = typename Definition::GameType;

 public:
  TypedGame(GameOptions opened_with, std::unique_ptr<const Definition> definition)
      : options_(std::move(opened_with)), definition_(std::move(definition)) {}

  const GameOptions& options() const override { return options_; }
  const GameProperties& properties() const override { return definition_->properties; }
  const std::vector<std::string>& warnings() const override { return definition_->warnings; }
  const FileNotation& file_notation() const override { return *definition_; }

  std::vector<std::string> move_names() const override {
    std::vector<std::string> names;
    for (const auto move : definition_->all_moves()) {
      names.push_back(definition_->name(definition_->game.start(), move));
    }
    return names;
  }

  std::pair<AnyPosition::Pointer, InputNotes> read(
      std::string_view text, TextForm form, std::span<const std::uint64_t> earlier) const override {
    auto reading = definition_->read(text, form);
    reading.earlier.insert(reading.earlier.begin(), earlier.begin(), earlier.end());
    InputNotes notes = std::move(reading.notes);
    return {position_of(std::move(reading)), std::move(notes)};
  }

  AnyPosition::Pointer from_cells(std::string_view cells) const override {
    return position_of(definition_->from_cells(cells));
  }

  std::unique_ptr<Analyzer> make_analyzer(const EngineOptions& wanted, Team& team) const override {
    const bool may_solve = !wanted.search_only && wanted.algorithm != Algorithm::mcts &&
                           !is_plain(wanted.algorithm.value());
    if constexpr (HasTablebase<G>) {
      if (may_solve && !wanted.full_width)
        return std::make_unique<EndingAnalyzer<Definition>>(*definition_,
                                                            make_search(wanted, team));
    }
    if constexpr (Solvable<G>) {
      if (may_solve) {
        EngineOptions half = wanted;
        half.table_bytes = wanted.table_bytes.value() / 2;
        return std::make_unique<ProvingAnalyzer<Definition>>(*definition_, half, team,
                                                             make_search(half, team));
      }
    }
    return make_search(wanted, team);
  }

  std::unique_ptr<Solver> make_solver(const SolverOptions& wanted) const override {
    if constexpr (Solvable<G>)
      return std::make_unique<TypedSolver<Definition>>(*definition_, wanted);
    return nullptr;
  }

 private:
  AnyPosition::Pointer position_of(Reading<PositionOf<G>> reading) const {
    std::vector<std::uint64_t> earlier = std::move(reading.earlier);
    return std::make_shared<TypedPosition<Definition>>(*definition_, std::move(reading),
                                                       std::move(earlier));
  }

  std::unique_ptr<Analyzer> make_search(const EngineOptions& wanted, Team& team) const {
    const auto make = [&]<class Policy>(std::type_identity<Policy>) -> std::unique_ptr<Analyzer> {
      return std::make_unique<TypedAnalyzer<Definition, Policy>>(*definition_, wanted, team);
    };
    return Definition::Searches::with_policy(wanted.evaluation.value_or(Evaluation::strong),
                                             wanted.full_width, make);
  }

  GameOptions options_;
  std::unique_ptr<const Definition> definition_;
};

}  // namespace plywood
