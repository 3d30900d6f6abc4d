// Checkers as a built-in game, in the notation of Portable Draughts Notation (PDN).
#pragma once

#include "games/checkers/notation.hpp"
#include "games/definition.hpp"

namespace plywood::checkers {

struct Definition final : BasicDefinition<Checkers> {
  Definition()
      : Base({.players = players,
              .stones = {"b", "w"},
              .aliases = aliases,
              .game_format = GameFormat::pdn,
              .small_lead = 40}) {}

  /// A FEN such as `B:W18,26,K31:B1-4`, or a game such as `1. 11-15 23-19`.
  Reading<Position> read(std::string_view text, TextForm form) const override;
  std::string write(const Position& at) const override { return write_fen(at); }
  std::string draw(const Position& at, Palette palette) const override;

  Phase phase(const Written<Position>& at) const override {
    return phase_by_thirds(std::popcount(at.position.mine | at.position.theirs), 2 * most_pieces);
  }

  std::string name(const Position& /*root*/, Move move) const override { return write_move(move); }
  Move read_move(const Position& at, std::string_view text) const override {
    return checkers::read_move(at, text);
  }
  std::vector<Move> all_moves() const override { return {}; }

  int column_rank(std::string_view column) const override;
  std::string write_game(const Transcript& played) const override;
  std::optional<std::string_view> draw_to_claim(const Position& at) const override {
    if (!Checkers::drawn_by_rule(at)) return std::nullopt;
    return "the forty-move rule";
  }
};

auto with_definition(const GameOptions& /*options*/, auto use) {
  return use(std::make_unique<Definition>());
}

}  // namespace plywood::checkers
