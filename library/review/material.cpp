#include "library/review/material.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "games/chess/notation/fen.hpp"
#include "games/chess/notation/moves.hpp"
#include "games/chess/rules/exchange.hpp"
#include "games/chess/rules/movegen.hpp"

namespace plywood {
namespace {

/// A loss must be on the board after so many plies, and must last until the second number. A line's
/// later moves come from shallow searches, and other engines' lines seldom share them.
constexpr std::size_t plies_to_show = 6;
constexpr std::size_t plies_to_trust = 12;

constexpr std::array pawns_worth{1, 3, 3, 5, 9};
/// A number for each kind of man, from pawn to queen.
using Men = std::array<int, pawns_worth.size()>;

/// The board after some plies of a line, against its start.
struct MaterialCount {
  std::size_t plies;
  Men gained{};  ///< the mover's change less the opponent's
  int pawns = 0;
  std::array<bool, 2> has_promoted{};  ///< the mover, and the opponent
};

MaterialCount count_material(const chess::Position& start, const chess::Position& now,
                             std::size_t plies) {
  MaterialCount count{plies};
  for (std::size_t kind = 0; kind < pawns_worth.size(); ++kind) {
    const auto change = [&, piece = static_cast<chess::Piece>(kind)](chess::Colour side) {
      return now.pieces(side, piece).count() - start.pieces(side, piece).count();
    };
    count.gained.at(kind) = change(start.side()) - change(~start.side());
    count.pawns += count.gained.at(kind) * pawns_worth.at(kind);
    if (change(start.side()) > 0) count.has_promoted[0] = true;
    if (change(~start.side()) > 0) count.has_promoted[1] = true;
  }
  return count;
}

/// Where the line has ended, a capture that wins material stands in for its next move.
bool is_quiet(const chess::Position& at, std::optional<chess::Move> next) {
  if (at.checkers()) return false;
  if (next) return !is_noisy(at, *next);
  return std::ranges::none_of(noisy_moves(at),
                              [&](chess::Move move) { return exchange_wins(at, move, 1); });
}

std::vector<MaterialCount> quiet_counts(const Position& from,
                                        const std::vector<std::string>& moves) {
  const chess::Position start = chess::read_fen(from.text(), /*chess960=*/true).position;
  std::vector<MaterialCount> counts;
  chess::Position at = start;
  for (std::size_t plies = 1; plies <= std::min(moves.size(), plies_to_trust); ++plies) {
    at = at.after(read_move(at, moves[plies - 1]));
    const auto next = plies < moves.size() ? find_move(at, moves[plies]) : std::nullopt;
    if (is_quiet(at, next)) counts.push_back(count_material(start, at, plies));
  }
  return counts;
}

/// Those with a positive number, the dearest first: "a rook and two pawns".
std::string men_in_words(const Men& men) {
  constexpr std::array names{"pawn", "knight", "bishop", "rook", "queen"};
  constexpr std::array numbers{"a", "two", "three", "four", "five"};
  std::vector<std::string> parts;
  for (std::size_t kind = men.size(); kind-- > 0;) {
    const int count = men.at(kind);
    if (count <= 0) continue;
    parts.push_back(fmt::format(
        "{} {}{}", count <= std::ssize(numbers) ? numbers.at(count - 1) : std::to_string(count),
        names.at(kind), count > 1 ? "s" : ""));
  }
  return fmt::to_string(fmt::join(parts, " and "));
}

/// From the view of the side that gains. A knight for a bishop is an even trade, and is left out.
std::string trade_in_words(Men taken) {
  int& knights = taken[chess::knight];
  int& bishops = taken[chess::bishop];
  while (knights * bishops < 0) {
    const int step = knights > 0 ? 1 : -1;
    knights -= step;
    bishops += step;
  }
  Men given{};
  std::ranges::transform(taken, given.begin(), std::negate());
  const std::string price = men_in_words(given);
  return men_in_words(taken) + (price.empty() ? "" : " for " + price);
}

MaterialSwing swing_at(const MaterialCount& count) {
  const bool is_gain = count.pawns > 0;
  Men taken = count.gained;
  if (!is_gain) std::ranges::transform(taken, taken.begin(), std::negate());
  const bool loser_has_promoted = count.has_promoted.at(is_gain ? 1 : 0);
  return {count.pawns, count.plies, loser_has_promoted ? "material" : trade_in_words(taken),
          count.has_promoted.at(is_gain ? 0 : 1) && !loser_has_promoted};
}

/// Is the `earlier` count an honest account of a later one? A pawn that falls after pieces have
/// changed hands is seldom part of that exchange, and may as well fall in another line.
bool accounts_for(const MaterialCount& earlier, const MaterialCount& later) {
  const auto in_pieces = [](const MaterialCount& count) {
    return count.pawns - count.gained[chess::pawn];
  };
  return earlier.pawns == later.pawns ||
         (in_pieces(later) != 0 && in_pieces(earlier) == in_pieces(later) &&
          earlier.pawns * later.pawns > 0 && std::abs(earlier.pawns - later.pawns) == 1);
}

}  // namespace

std::optional<LineMaterial> material_along(const Position& start,
                                           const std::vector<std::string>& moves) {
  const std::vector<MaterialCount> counts = quiet_counts(start, moves);
  if (counts.empty()) return std::nullopt;
  auto first = counts.begin();
  while (first + 1 != counts.end() && first[1].plies <= plies_to_show) ++first;
  const auto [least, most] =
      std::ranges::minmax_element(first, counts.end(), {}, &MaterialCount::pawns);
  LineMaterial line{least->pawns, most->pawns};
  const int lasting = std::clamp(0, line.least, line.most);
  if (lasting == 0) return line;
  const auto reached = std::ranges::find(first, counts.end(), lasting, &MaterialCount::pawns);
  auto shown = reached;
  while (shown != counts.begin() && accounts_for(shown[-1], *reached)) --shown;
  line.lasting = swing_at(*shown);
  line.lasting.pawns = lasting;
  return line;
}

}  // namespace plywood
