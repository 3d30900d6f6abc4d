// Pentago as a built-in game: six rows with `/`, and moves such as `c3-1R`.
#pragma once

#include "games/definition.hpp"
#include "games/pentago/pentago.hpp"

namespace plywood::pentago {

struct Definition final : BasicDefinition<Pentago> {
  Definition()
      : Base({.players = {"x", "o"},
              .rows = 6,
              .columns = 6,
              .in_a_row = 5,
              .takes_full_width = true,
              .counts_plies = true,
              .small_lead = 12}) {}

  Reading<Position> read(std::string_view text, TextForm form) const override;
  Reading<Position> from_cells(std::string_view cells) const override;
  std::string write(const Position& at) const override;
  std::string draw(const Position& at, Palette palette) const override;
  std::string name(const Position& root, Move move) const override;
  std::vector<Move> all_moves() const override;

  bool is_worth_solving(const Position& at) const override { return Pentago::plies_left(at) <= 13; }

  /// On Pons's scale, where two stones share each score.
  Score shown_score(Score exact) const override {
    return (exact + static_cast<int>(outcome_of(exact))) / 2;
  }

  /// A draw has no one length, since five for both ends the game early.
  std::optional<int> plies(const Position& at, Score exact) const override {
    if (exact == 0) return std::nullopt;
    return Pentago::plies_left(at) + 1 - std::max(exact, -exact);
  }
};

auto with_definition(const GameOptions& /*options*/, auto use) {
  return use(std::make_unique<Definition>());
}

}  // namespace plywood::pentago
