// What a row's other cells say about its game.
#include <fmt/format.h>

#include <algorithm>

#include "core/text/text.hpp"
#include "games/chess/pgn/replay.hpp"
#include "library/batch/read/games.hpp"
#include "library/io/fields.hpp"

namespace plywood {
namespace {

/// `path` is a column's name, such as `white.username`, or leads into a cell that is a JSON object.
std::string value_at(const Input& row, std::string_view path) {
  const auto cell = cell_named(row, {path});
  if (cell && !cell->starts_with('{')) return std::string(trim(*cell));
  const auto object = contains(path, '.') ? cell_named(row, {take_word(path, ".")}) : std::nullopt;
  if (!object || !object->starts_with('{')) return "";
  Fields value = parse_json(*object);
  for (const std::string_view key : split(path, ".")) {
    value = value.is_object() ? Fields(value[std::string(key)]) : Fields();
  }
  return value.is_string() ? value.get<std::string>() : value.is_number() ? value.dump() : "";
}

/// At the first of the paths that has one. A `*` in them stands for `side`.
std::string first_value(const Input& row, std::initializer_list<std::string_view> paths,
                        std::string_view side = "") {
  for (const std::string_view pattern : paths) {
    std::string path(pattern);
    if (contains(path, '*')) path.replace(path.find('*'), 1, side);
    if (std::string value = value_at(row, path); !value.empty()) return value;
  }
  return "";
}

bool is_any_of(std::string_view name, std::string_view words) {
  return std::ranges::any_of(split(words), [&](auto word) { return is_same_name(name, word); });
}

/// In checkers it is Black who moves first.
std::string colour_of(bool is_first, const BuiltInGame& game) {
  return is_first != has_pdn(game) ? "white" : "black";
}

std::string player_in(const Input& row, bool is_first, const BuiltInGame& game) {
  const std::string colour = colour_of(is_first, game);
  const std::string name = first_value(
      row,
      {"*", "*.username", "*.name", "players.*.user.name", "players.*.name", "*.player", "*.id",
       "players.*.user.id", is_first ? "first" : "second", is_first ? "player1" : "player2"},
      colour);
  const std::string level = name.empty() ? first_value(row, {"players.*.aiLevel"}, colour) : "";
  return level.empty() ? name : "lichess AI level " + level;
}

std::string result_in(const Input& row, const std::array<std::string, 2>& players,
                      const BuiltInGame& game) {
  if (const auto result = chess::result_named(value_at(row, "result")); result && result != "*")
    return std::string(*result);
  const std::string winner = first_value(row, {"winner"});
  const auto has_won = [&](int side, const std::string& order) {
    const std::string colour = colour_of(side == 0, game);
    return is_any_of(winner, colour + ' ' + order) ||
           (!winner.empty() && winner == players.at(side)) ||
           value_at(row, colour + ".result") == "win";
  };
  const bool first_has_won = has_won(0, "first");
  if (first_has_won != has_won(1, "second")) return first_has_won ? "1-0" : "0-1";
  // A game that ends on time has no winner if the other side could not mate.
  constexpr std::string_view draws =
      "draw stalemate outoftime timeout insufficientMaterialClaim agreed repetition insufficient "
      "50move timevsinsufficient";
  const std::string ending = first_value(row, {"winner", "white.result", "status", "status.name"});
  return is_any_of(ending, draws) ? "1/2-1/2" : "";
}

/// Lichess counts in hundredths of a second.
std::vector<double> clocks_in(const Input& row) {
  std::vector<double> clocks;
  for (const std::string_view word : split(cell_named(row, {"clocks"}).value_or(""), "[], ")) {
    const auto hundredths = to_integer<unsigned>(word);
    if (!hundredths) return {};
    clocks.push_back(*hundredths / 100.0);
  }
  return clocks;
}

void check_variant(std::string_view name, const BuiltInGame& game) {
  if (name.empty()) return;
  if (has_pgn(game)) {
    chess::variant_named(name);
    return;
  }
  const std::string rules = game.options().rules.value_or("standard");
  const bool is_standard = is_any_of(name, "standard normal classic default original") ||
                           is_same_name(name, game.options().name) ||
                           is_any_of(name, game.properties().aliases);
  if (is_same_name(is_standard ? "standard" : name, rules)) return;
  throw InputError(fmt::format("the variant {} is not {} by the {} rules", quote(name),
                               game.options().name, rules));
}

/// As Kaggle's ConnectX states them.
void check_number(const Input& row, std::string_view name, int own, std::string_view remedy) {
  const std::string cell = own == 0 ? "" : first_value(row, {"*", "configuration.*"}, name);
  if (cell.empty() || to_score(cell).value_or(own) == own) return;
  throw InputError(fmt::format("{} is {}, but this game has {}{}", name, cell, own, remedy));
}

}  // namespace

GameDetails details_in(const Input& row, const BuiltInGame& game) {
  if (row.cells.empty()) return {};
  GameDetails record{.players = {player_in(row, true, game), player_in(row, false, game)},
                     .clocks = clocks_in(row)};
  record.result = result_in(row, record.players, game);
  const auto rating = [&](std::string_view colour) {
    const auto number =
        to_score(first_value(row, {"*.elo", "*.rating", "players.*.rating"}, colour));
    return number ? std::to_string(*number) : "";
  };
  const std::string eco = first_value(row, {"opening.eco", "eco"});  // Chess.com's is an address
  record.tags = {{"Event", value_at(row, "event")},
                 {"Site", value_at(row, "site")},
                 {"Date", first_value(row, {"date", "utc_date"})},
                 {"Round", value_at(row, "round")},
                 {"WhiteElo", rating("white")},
                 {"BlackElo", rating("black")},
                 {"ECO", eco.size() == 3 ? eco : ""},
                 {"Opening", first_value(row, {"opening.name", "opening"})}};
  return record;
}

GameStart start_in(const Input& row, const BuiltInGame& game) {
  if (row.cells.empty()) return {};
  GameStart found{.variant = first_value(row, {"variant", "variant.key"})};
  const std::string rules = value_at(row, "rules");
  for (const std::string& name : {found.variant, rules}) check_variant(name, game);
  if (found.variant.empty()) found.variant = rules;
  check_number(row, "inarow", game.properties().in_a_row,
               game.properties().moves_are_columns ? " (see `inarow`)" : "");
  found.start = first_value(row, {"initial_fen", "initial_setup", "start_fen", "starting_fen"});
  // Where moves are columns, they are a position themselves, and so always count from the start.
  if (game.properties().column_height() > 0) {
    if (!found.start.empty() && found.start != "start") {
      throw InputError(
          fmt::format("its moves count from the empty board, not from {}: put those "
                      "that led there before them",
                      quote(found.start)));
    }
    check_number(row, "rows", game.properties().column_height(), " (see `size`)");
    if (cell_named(row, {"columns", "configuration", "configuration.columns"}))
      check_number(row, "columns", static_cast<int>(game.move_names().size()), " (see `size`)");
    return found;
  }
  if (!is_same_name(row.column, "pgn") && !is_same_name(row.column, "pdn"))
    found.position = first_value(row, {"fen", "epd", "position", has_pgn(game) ? "fen" : "board"});
  return found;
}

}  // namespace plywood
