#include "games/checkers/pdn/replay.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "core/text/text.hpp"

namespace plywood::checkers {
namespace {

constexpr int english_type = 21;

/// As the standard numbers them.
constexpr auto other_game_types = std::to_array<std::pair<int, std::string_view>>({
    {0, "chess"},
    {1, "Chinese chess"},
    {20, "international draughts"},
    {22, "Italian draughts"},
    {23, "pool checkers"},
    {24, "Spanish draughts"},
    {25, "Russian draughts"},
    {26, "Brazilian draughts"},
    {27, "Canadian draughts"},
    {28, "Portuguese draughts"},
    {29, "Czech draughts"},
    {30, "Turkish draughts"},
    {31, "Thai draughts"},
    {40, "Frisian draughts"},
    {41, "Spantsiretti draughts"},
    {50, "Othello"},
});

std::string_view fen_of(const PdnGame& game) {
  return game.setup.empty() ? game.tag("FEN") : game.setup;
}

bool names_english(std::string_view name) {
  std::string word = to_lower(name);
  std::erase(word, ' ');
  return word == "checkers" || std::ranges::count(split(aliases), word) > 0;
}

/// `21`, or in full `21,B,8,8,N1,0`: who starts, the board's size, and how its squares are named.
void check_game_type(std::string_view type) {
  const auto fields = split(type, ", ");
  if (fields.empty() || type == "?" || names_english(type)) return;
  const std::string evidence = "its GameType " + quote(type);
  const int number = to_integer(fields[0]).value_or(-1);
  if (number != english_type) {
    const auto other =
        std::ranges::find(other_game_types, number, &std::pair<int, std::string_view>::first);
    throw InputError(
        not_english(evidence, other != other_game_types.end() ? other->second : "another game"));
  }
  constexpr std::array<std::string_view, 6> usual{"21", "b", "8", "8", "n1", "0"};
  for (std::size_t field = 1; field < std::min(fields.size(), usual.size()); ++field) {
    if (to_lower(fields[field]) == usual.at(field)) continue;
    throw InputError(evidence + " lays the board out otherwise than 21,B,8,8,N1,0, which is read");
  }
}

void check_variant(std::string_view name) {
  const std::string word = to_lower(name);
  if (word.empty() || word == "?" || word == "standard" || word == "from position" ||
      names_english(name))
    return;
  throw InputError(not_english("its Variant " + quote(name), "another game"));
}

/// Most files do not say which game they hold. Where a game cannot be played, its moves may tell.
/// One strange square after a legal move is more likely a slip.
std::optional<std::string> other_kind_by_moves(const PdnGame& game, const Replay& played) {
  const auto kind_of = [](const PdnMove& move) -> std::string_view {
    for (const std::string_view square : split(move.text, "-xX:")) {
      if (!kind_with_square(square).empty()) return kind_with_square(square);
    }
    return "";
  };
  const auto is_strange = [&](const PdnMove& move) { return !kind_of(move).empty(); };
  if (std::ranges::count_if(game.moves, is_strange) > (played.moves.empty() ? 0 : 1)) {
    const PdnMove& move = *std::ranges::find_if(game.moves, is_strange);
    return not_english("the move " + quote(move.text), kind_of(move));
  }
  if (game.moves.empty() || !played.moves.empty() || !fen_of(game).empty()) return std::nullopt;
  const std::string& first = game.moves[0].text;
  const int from = to_integer(split(first, "-xX:")[0]).value_or(0);
  const std::string evidence = "the first move " + quote(first);
  if (from > 30) return not_english(evidence, "international draughts");
  if (from < 21 || from > 24) return std::nullopt;
  return not_english(evidence, "a game that White starts, such as Italian draughts");
}

/// How many of the moves are legal, if each means the first that fits it.
std::size_t legal_plies(Position at, std::span<const PdnMove> moves) {
  std::size_t plies = 0;
  for (; plies < moves.size(); ++plies) {
    const std::vector<Move> fitting = moves_fitting(at, moves[plies].text);
    if (fitting.empty()) break;
    at = Checkers::after(at, fitting[0]);
  }
  return plies;
}

/// The first of `moves`. Older files give only the ends of a capture even where two captures share
/// them. That is no guess if both take the same pieces, or the game goes on from only one.
Move move_played(const Position& at, std::span<const PdnMove> moves) {
  constexpr std::size_t plies_to_tell = 200;
  if (Checkers::outcome(at)) throw InputError("play went on after the end of the game");
  std::vector<Move> fitting = moves_fitting(at, moves[0].text);
  if (fitting.size() > 1) {
    const auto later = moves.subspan(1, std::min(moves.size() - 1, plies_to_tell));
    std::erase_if(fitting, [&](Move move) {
      return legal_plies(Checkers::after(at, move), later) < later.size();
    });
  }
  const auto takes_the_same = [&](Move move) {
    return route_of(move).captured == route_of(fitting[0]).captured;
  };
  const bool is_clear = !fitting.empty() && std::ranges::all_of(fitting, takes_the_same);
  return is_clear ? fitting[0] : read_move(at, moves[0].text);
}

void play_out(const PdnGame& game, Replay& played) {
  played.positions = {fen_of(game).empty() ? Checkers::start() : read_fen(fen_of(game))};
  for (std::span moves(game.moves); !moves.empty(); moves = moves.subspan(1)) {
    played.error_line = moves[0].line;
    played.moves.push_back(move_played(played.positions.back(), moves));
    played.positions.push_back(Checkers::after(played.positions.back(), played.moves.back()));
  }
}

}  // namespace

Replay replay(const PdnGame& game) {
  Replay played;
  try {
    check_game_type(game.tag("GameType"));
    check_variant(game.tag("Variant"));
  } catch (const InputError& error) {
    return {.error = error.what()};
  }
  try {
    play_out(game, played);
  } catch (const InputError& error) {
    played.error = error.what();
    const auto other =
        game.tag("GameType").empty() ? other_kind_by_moves(game, played) : std::nullopt;
    return other ? Replay{.error = other, .error_line = played.error_line} : played;
  }
  played.error = game.defect;
  played.error_line = game.defect_line;
  return played;
}

std::size_t first_repeatable(const Replay& game, std::size_t index) {
  return index - std::min<std::size_t>(index, game.positions.at(index).idle_plies);
}

}  // namespace plywood::checkers
