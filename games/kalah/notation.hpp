// Kalah as text: South's pits and store, North's, and the side to move.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "games/kalah/kalah.hpp"
#include "games/palette.hpp"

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

std::string write_position(const Position& at, int pits);
std::string draw_position(const Position& at, int pits, Palette palette);

template <class G>
struct Notation {
  using Rules = G;
  static constexpr std::array players{"South", "North"};

  /// Where a side is empty, the one that is not to move is taken to have ended the game.
  Position read(std::string_view text) const {
    if (text == "start") return game.start();
    return game.settled(read_position(text, game.pits(), game.all_stones()).handed_over())
        .handed_over();
  }
  /// With more stones in play than this, a solve seldom ends in seconds.
  static bool is_worth_solving(const Position& at) { return at.in_pits() <= 38; }

  std::string write(const Position& at) const { return write_position(at, game.pits()); }
  std::string draw(const Position& at, Palette palette) const {
    return draw_position(at, game.pits(), palette);
  }
  static std::string name(Pit pit) { return std::to_string(static_cast<int>(pit) + 1); }
  std::vector<Pit> all_moves() const {
    const auto moves = game.moves(game.start());
    return {moves.begin(), moves.end()};
  }

  Rules game;
};

}  // namespace plywood::kalah
