// Kalah as a built-in game. A position is South's pits and store, North's, and the side to move.
#pragma once

#include "games/definition.hpp"
#include "games/kalah/kalah.hpp"

namespace plywood::kalah {

struct Size {
  int pits;
  int stones;

  bool fits_one_word() const { return 2 * (pits * stones + most_pits) <= 60; }
};

// These throw InputError.
Size read_size(std::string_view text);
Variant read_variant(std::string_view text);
Position read_position(std::string_view text, int pits, int all_stones);

GameProperties properties_of(Size size, Variant variant);
std::string write_position(const Position& at, int pits);
std::string draw_position(const Position& at, int pits, Palette palette);

template <class G>
struct Definition final : BasicDefinition<G> {
  using BasicDefinition<G>::game;

  Definition(Size size, Variant variant)
      : BasicDefinition<G>(properties_of(size, variant), G(size.pits, size.stones, variant)) {}

  /// Where a side is empty, the one that is not to move is taken to have ended the game.
  Reading<Position> read(std::string_view text, TextForm /*form*/) const override {
    if (unquoted(text) == "start") return this->reading_of(game.start());
    const Position at = read_position(unquoted(text), game.pits(), game.all_stones());
    return this->reading_of(game.settled(at.handed_over()).handed_over());
  }
  std::string write(const Position& at) const override { return write_position(at, game.pits()); }
  std::string draw(const Position& at, Palette palette) const override {
    return draw_position(at, game.pits(), palette);
  }
  std::string name(const Position& /*root*/, Pit pit) const override {
    return std::to_string(static_cast<int>(pit) + 1);
  }
  std::vector<Pit> all_moves() const override {
    const auto pits = game.moves(game.start());
    return {pits.begin(), pits.end()};
  }

  Phase phase(const Written<Position>& at) const override {
    return phase_by_thirds(at.position.in_pits(), game.all_stones());
  }
  bool is_worth_solving(const Position& at) const override { return at.in_pits() <= 38; }
};

auto with_definition(const GameOptions& options, auto use) {
  const Size size = blaming("`size`", [&] { return read_size(options.size.value_or("6x4")); });
  const Variant variant =
      blaming("`rules`", [&] { return read_variant(options.rules.value_or("standard")); });
  if (size.fits_one_word()) return use(std::make_unique<Definition<SmallKalah>>(size, variant));
  return use(std::make_unique<Definition<LargeKalah>>(size, variant));
}

}  // namespace plywood::kalah
