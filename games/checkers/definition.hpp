// Checkers as a built-in game, in the notation of Portable Draughts Notation (PDN).
#pragma once

#include "games/checkers/checkers.hpp"
#include "games/definition.hpp"

namespace plywood::checkers {

inline constexpr std::array<std::string_view, 2> players{"Black", "White"};

struct Definition final : BasicDefinition<Checkers> {
  Definition()
      : Base({.players = players,
              .stones = {"b", "w"},
              .aliases = "english american englishdraughts americancheckers"}) {}

  /// A FEN such as `B:W18,26,K31:B1-4`.
  Reading<Position> read(std::string_view text, TextForm form) const override;
  std::string write(const Position& at) const override;
  std::string draw(const Position& at, Palette palette) const override;

  Phase phase(const Written<Position>& at) const override {
    return phase_by_thirds(std::popcount(at.position.mine | at.position.theirs), 2 * most_pieces);
  }

  /// `11-15`, or with every landing `14x23x30`.
  std::string name(const Position& root, Move move) const override;
  /// A capture's first and last squares are enough, unless two captures share them.
  Move read_move(const Position& at, std::string_view text) const override;
  std::vector<Move> all_moves() const override { return {}; }

  int column_rank(std::string_view column) const override {
    return column == "fen" ? 2 : Base::column_rank(column);
  }
  std::optional<std::string_view> draw_to_claim(const Position& at) const override {
    if (!Checkers::drawn_by_rule(at)) return std::nullopt;
    return "the forty-move rule";
  }
};

auto with_definition(const GameOptions& /*options*/, auto use) {
  return use(std::make_unique<Definition>());
}

}  // namespace plywood::checkers
