// Pentago as text: six rows with `/`, and moves such as `c3-1R`.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "games/palette.hpp"
#include "games/pentago/pentago.hpp"

namespace plywood::pentago {

struct Notation {
  using Rules = Pentago;
  static constexpr std::array players{"x", "o"};
  /// With more empty cells than this, a solve seldom ends in seconds.
  static bool is_worth_solving(const Position& at) { return Rules::plies_left(at) <= 13; }

  /// Throws InputError.
  static Position read(std::string_view text);
  static std::string write(const Position& at);
  static std::string draw(const Position& at, Palette palette);
  static std::string name(Move move);
  static std::vector<Move> all_moves();

  /// On Pons's scale, where two stones share each score.
  static Score shown_score(Score exact) {
    return (exact + static_cast<int>(outcome_of(exact))) / 2;
  }
  /// A draw has no one length, since five for both ends the game early.
  static std::optional<int> plies(const Position& at, Score exact) {
    if (exact == 0) return std::nullopt;
    return Rules::plies_left(at) + 1 - std::max(exact, -exact);
  }

  Rules game;
};

}  // namespace plywood::pentago
