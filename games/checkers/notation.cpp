#include "games/checkers/notation.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/text/errors.hpp"
#include "core/text/text.hpp"

namespace plywood::checkers {
namespace {

constexpr std::string_view side_letters = "BW";

std::string_view player_of(Side side) { return players.at(static_cast<int>(side)); }

/// Many players call Black's pieces red.
Side side_named(char letter) {
  if (to_upper(letter) == 'R') return Side::first;
  if (contains(side_letters, to_upper(letter)))
    return to_upper(letter) == 'B' ? Side::first : Side::second;
  throw InputError(fmt::format("{} is not B or W", quote({&letter, 1})));
}

int read_square(std::string_view text) {
  const int number = to_integer(trim(text)).value_or(0);
  if (number >= 1 && number <= square_count) return number;
  if (const std::string_view kind = kind_with_square(trim(text)); !kind.empty()) {
    throw InputError(fmt::format("{}; its squares are from 1 to {}",
                                 not_english("the square " + quote(text), kind), square_count));
  }
  throw InputError(fmt::format("{} is not a square from 1 to {}", quote(text), square_count));
}

/// `18`, or `21-24`.
Squares read_squares(std::string_view text) {
  const std::size_t dash = text.find('-');
  const int first = read_square(text.substr(0, dash));
  const int last = dash == std::string_view::npos ? first : read_square(text.substr(dash + 1));
  if (last < first) throw InputError(quote(text) + " runs backwards");
  return squares_from(first, last);
}

/// `list` has the pieces of the side to move, who has none yet.
void add_pieces(std::string_view list, Position& at) {
  for (std::string_view item : split(list, ", \t")) {
    const bool is_king = to_upper(item[0]) == 'K';
    const Squares squares = read_squares(item.substr(is_king ? 1 : 0));
    if (const Squares taken = squares & ~at.empty(); taken != 0) {
      throw InputError(fmt::format("square {} is named twice", number_of(taken)));
    }
    at.mine |= squares;
    at.kings |= is_king ? squares : 0;
  }
  if (const Squares late = at.mine & ~at.kings & far_row(at.side); late != 0) {
    throw InputError(fmt::format("{0}'s man on {1} would be a king; write K{1}", player_of(at.side),
                                 number_of(late)));
  }
  if (std::popcount(at.mine) > most_pieces) {
    throw InputError(fmt::format("{} has more than {} pieces", player_of(at.side), most_pieces));
  }
}

Position seen_by(const Position& at, Side side) { return at.side == side ? at : at.handed_over(); }

std::string list_of(const Position& at) {
  std::vector<std::string> pieces;
  for (Squares left = at.mine; left != 0; left &= left - 1) {
    pieces.push_back(
        fmt::format("{}{}", (lowest_of(left) & at.kings) != 0 ? "K" : "", number_of(left)));
  }
  return fmt::format("{}{}", side_letters[static_cast<int>(at.side)], fmt::join(pieces, ","));
}

std::vector<int> squares_along(Move move) {
  std::vector<int> squares{number_of(route_of(move).to)};
  while (move != standing_on(route_of(move).from)) {
    move = route_of(move).before;
    squares.insert(squares.begin(), number_of(route_of(move).to));
  }
  return squares;
}

/// Do the named squares have the route's two ends, and between them some of its landings?
bool is_outline_of(const std::vector<int>& named, const std::vector<int>& route) {
  if (named.size() < 2 || named.front() != route.front() || named.back() != route.back())
    return false;
  auto landing = route.begin();
  return std::all_of(named.begin() + 1, named.end() - 1, [&](int square) {
    landing = std::find(landing + 1, route.end() - 1, square);
    return landing != route.end() - 1;
  });
}

/// Takes Lidraughts's fields off the end, and returns the `H`.
int take_counters(std::vector<std::string_view>& fields) {
  int idle_plies = 0;
  for (; fields.size() > 3 && !fields.back().empty(); fields.pop_back()) {
    const char letter = to_upper(fields.back()[0]);
    const auto count = to_integer<unsigned>(fields.back().substr(1));
    if (!count || (letter != 'H' && letter != 'F')) break;
    if (letter == 'H')
      idle_plies = static_cast<int>(std::min<unsigned>(*count, Checkers::forty_moves));
  }
  return idle_plies;
}

}  // namespace

Position read_fen(std::string_view text) {
  if (text.starts_with("[FEN")) text.remove_prefix(4);
  auto fields = split(trim(text, " \"].*"), ":");
  for (std::string_view& field : fields) field = trim(field, " .");
  const int idle_plies = take_counters(fields);
  if (!fields.empty() && fields[0] == "?")
    throw InputError("the FEN does not say who is to move; put B or W for its ?");
  if (fields.size() != 3 || fields[0].size() != 1 || fields[1].empty() || fields[2].empty() ||
      side_named(fields[1][0]) == side_named(fields[2][0])) {
    throw InputError("a position is the side to move and each side's pieces, as in B:W18,K31:B1-4");
  }
  Position at;
  for (const std::string_view field : {fields[1], fields[2]}) {
    at = seen_by(at, side_named(field[0]));
    add_pieces(field.substr(1), at);
  }
  at = seen_by(at, side_named(fields[0][0]));
  if (at.theirs == 0) {
    throw InputError(fmt::format("{} has no piece, and so cannot have moved last",
                                 player_of(opposite(at.side))));
  }
  at.idle_plies = static_cast<std::uint8_t>(idle_plies);
  return at;
}

std::string write_fen(const Position& at) {
  return fmt::format("{}:{}:{}", side_letters[static_cast<int>(at.side)],
                     list_of(seen_by(at, Side::second)), list_of(seen_by(at, Side::first)));
}

std::string write_fen_with_clock(const Position& at) {
  return write_fen(at) + (at.idle_plies > 0 ? fmt::format(":H{}", at.idle_plies) : "");
}

std::string write_move(Move move) {
  return fmt::to_string(fmt::join(squares_along(move), route_of(move).captured != 0 ? "x" : "-"));
}

/// Real files mix up `-` and `x`, so the separators do not count.
std::vector<Move> moves_fitting(const Position& at, std::string_view text) {
  std::vector<int> named;
  for (const std::string_view word : split(text, "-xX:"))
    named.push_back(to_integer(trim(word)).value_or(0));
  std::vector<Move> fitting;
  for (const Move move : Checkers::moves(at)) {
    const std::vector<int> squares = squares_along(move);
    if (named == squares) return {move};
    if (is_outline_of(named, squares)) fitting.push_back(move);
  }
  return fitting;
}

Move read_move(const Position& at, std::string_view text) {
  const std::vector<Move> fitting = moves_fitting(at, text);
  if (fitting.size() == 1) return fitting[0];
  if (fitting.empty()) {
    throw InputError(quote(text) + " is not a legal move" +
                     (at.jumpers() != 0 ? "; captures are compulsory" : ""));
  }
  throw InputError(fmt::format("{} could be {} or {}", quote(text), write_move(fitting[0]),
                               write_move(fitting[1])));
}

std::string_view kind_with_square(std::string_view square) {
  const bool is_lettered =
      square.size() == 2 && square[0] >= 'a' && square[0] <= 'h' && is_digit(square[1]);
  if (is_lettered) return "a game with lettered squares, such as Russian or Brazilian draughts";
  const int number = to_integer(square).value_or(0);
  if (number <= square_count || number > 72) return "";
  return number <= 50 ? "international draughts" : "Canadian draughts";
}

std::string not_english(std::string_view evidence, std::string_view kind) {
  return fmt::format("{} belongs to {}, and only English draughts is played", evidence, kind);
}

}  // namespace plywood::checkers
