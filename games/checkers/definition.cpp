#include "games/checkers/definition.hpp"

#include <fmt/format.h>

#include "games/checkers/pdn/writer.hpp"

namespace plywood::checkers {
namespace {

/// A FEN starts with who is to move, and a game with a number, a comment or some other tag.
bool is_game_text(std::string_view text) {
  if (text.starts_with("[FEN"))
    return !trim(text.substr(text.find(']') + 1), " *").empty() && contains(text, ']');
  return !text.empty() && (is_digit(text[0]) || text[0] == '[' || text[0] == '{');
}

}  // namespace

Reading<Position> Definition::read(std::string_view text, TextForm /*form*/) const {
  text = unquoted(text);
  if (text == "start") return reading_of(Checkers::start());
  if (!is_game_text(text)) {
    const Position at = read_fen(text);
    return {{at, write_fen_with_clock(at)}};
  }
  const PdnGame pdn = read_one_game(text);
  const Replay played = replay(pdn);
  if (played.error)
    throw InputError(fmt::format("ply {}: {}", played.moves.size() + 1, *played.error));
  if (pdn.moves.empty() && pdn.tag("FEN").empty())
    throw InputError(quote(text) + " is neither a FEN nor the moves of a game");
  Reading<Position> reading = reading_of(played.positions.back());
  const std::size_t last = played.moves.size();
  for (std::size_t index = first_repeatable(played, last); index < last; ++index)
    reading.earlier.push_back(Checkers::hash(played.positions[index]));
  return reading;
}

/// Kings are in capitals, and the squares' numbers are beside the board.
std::string Definition::draw(const Position& at, Palette palette) const {
  const auto cell_of = [&](Squares square) -> std::string {
    if ((square & at.empty()) != 0) return ".";
    const Side owner = (square & at.mine) != 0 ? at.side : opposite(at.side);
    const char letter = players.at(static_cast<int>(owner))[0];
    return palette(owner, {(square & at.kings) != 0 ? letter : to_lower(letter)});
  };
  std::string text;
  for (int first = 1; first <= square_count; first += 4) {
    const bool is_indented = first % 8 == 1;
    text += is_indented ? "  " : "";
    for (int number = first; number < first + 4; ++number)
      text += "   " + cell_of(square_numbered(number));
    text += fmt::format("      {:4}{:4}{:4}{:4}\n", first, first + 1, first + 2, first + 3);
  }
  return text;
}

int Definition::column_rank(std::string_view column) const {
  if (column == "fen") return 4;
  if (Base::column_rank(column) > 0) return 3;
  return column == "pdn" ? 2 : int{column == "movetext" || column == "moves"};
}

std::string Definition::write_game(const Transcript& played) const { return write_pdn(played); }

}  // namespace plywood::checkers
