#include "library/batch/read/input.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/text/text.hpp"
#include "library/batch/read/pdn.hpp"
#include "library/batch/read/pgn.hpp"
#include "library/io/fields.hpp"

namespace plywood {
namespace {

Problem plain_problem(const Input& input, const BuiltInGame& game) {
  if (input.given) return {position_of(game, *input.given)};
  return read_problem(game, input.text, input.form);
}

/// A Lichess puzzle starts after the first of its moves, and any mate in one solves it.
void start_puzzle(Problem& problem, std::string_view solution) {
  const auto moves = split(solution);
  if (moves.size() < 2) throw InputError("a puzzle needs at least two Moves");
  problem.position = problem.position.after(moves[0]);
  problem.notes.prelude = {};
  problem.notes.expected = {.best_moves = {problem.position.read_move(moves[1]).name},
                            .or_any_mate_in_one = true};
}

// Like EPD's operations, but a cell that makes no sense is only a warning.

void expect_moves(std::string_view cell, Problem& problem, std::vector<std::string>& names) try {
  if (!names.empty()) return;
  for (const std::string_view move : split(cell, " ,;")) {
    names.push_back(problem.position.read_move(move).name);
  }
} catch (const InputError& error) {
  problem.notes.warnings.push_back(fmt::format("an expected move is ignored: {}", error.what()));
}

void expect_score(std::string_view cell, InputNotes& notes) {
  if (notes.expected.score || cell.empty()) return;
  notes.expected.score = to_score(cell);
  if (notes.expected.score) return;
  notes.warnings.push_back(
      fmt::format("the score {} is no whole number, so it is not checked", quote(cell)));
}

void use_columns(const Input& input, const BuiltInGame& game, Problem& problem) {
  InputNotes& notes = problem.notes;
  const auto solution = cell_named(input, {"moves"});
  if (solution && cell_named(input, {"puzzleid"})) start_puzzle(problem, *solution);
  if (const auto id = cell_named(input, {"id", "puzzleid"}); id && !id->empty()) notes.id = *id;
  if (game.properties().is_solvable)
    expect_score(cell_named(input, {"score", "expected"}).value_or(""), notes);
  expect_moves(cell_named(input, {"bm"}).value_or(""), problem, notes.expected.best_moves);
  expect_moves(cell_named(input, {"am"}).value_or(""), problem, notes.expected.avoided_moves);
}

}  // namespace

std::string GameContext::tag(std::string_view name) const {
  const auto found = std::ranges::find(tags, name, &Tags::value_type::first);
  const bool is_known = found != tags.end() && !trim(found->second, "?.- ").empty();
  return is_known ? std::string(trim(found->second)) : "";
}

std::string GameContext::name_of(Side side, const BuiltInGame& played_in) const {
  const std::string& name = players.at(static_cast<int>(side));
  return name.empty() && !has_pgn(played_in) ? std::string(played_in.player(side)) : name;
}

std::size_t Input::bytes() const {
  constexpr std::size_t copies = 8;  // in the fields, and in the record with its escapes
  constexpr std::size_t position_bytes = 1024;
  std::size_t copied = source.size() + text.size();
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    copied += cells[cell].size() + (*columns)[cell].size() + sizeof(std::string) / 2;
  }
  std::size_t held = sizeof(Input) + (ended_game ? ended_game->bytes() : 0);
  if (given) held += position_bytes;
  if (context) {
    copied += context->players[0].size() + context->players[1].size() + context->comment.size();
    for (const auto& [name, value] : context->tags) copied += name.size() + value.size();
    held += context->prelude.moves.size() * sizeof(std::string);
  }
  return held + copies * copied;
}

bool ReadContext::takes_newer_input(const std::string& source) {
  if (numbers_as_release_1 && !std::exchange(has_left_out, true)) {
    warn(
        fmt::format("release 1 began this run and did not read inputs like {}, so they are left "
                    "out; a fresh run would take them",
                    source));
  }
  return !numbers_as_release_1;
}

std::array<bool, 2> ReadContext::wanted_sides(const std::array<std::string, 2>& players,
                                              bool has_fault) {
  const bool is_hidden = has_fault && trim(players[0] + players[1], "?").empty();
  return player && !is_hidden ? player->sides_in(players) : std::array{true, true};
}

bool is_blank(const TextLine& line) {
  const std::string_view text = trim(line.text, " \t\f\v,;");
  const bool is_fence = text.starts_with("```") && !contains(text, ' ') && !text.ends_with("pgn") &&
                        !text.ends_with("pdn");
  return !line.defect && (text.empty() || is_fence);
}

bool is_comment(const TextLine& line) {
  static constexpr auto spreadsheet_errors = std::to_array<std::string_view>(
      {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#ERROR!"});
  const std::string_view text = trim(line.text);
  return text.starts_with('#') && std::ranges::none_of(spreadsheet_errors, [&](auto cell) {
           return text.starts_with(cell);
         });
}

Input input_at(const LineReader& lines, const TextLine& line) {
  return {.source = fmt::format("{}:{}", lines.name(), line.number),
          .text = line.text,
          .was_utf8 = line.was_utf8,
          .error = line.defect};
}

void read_list(Input& input, const BuiltInGame& game) {
  if (!input.text.starts_with('[')) return;
  const std::string_view inside = trim(std::string_view(input.text).substr(1));
  if (inside == "]" && has_pgn(game)) input.text.clear();
  if (!inside.starts_with('"') && !inside.starts_with('\'')) return;
  std::string json = input.text;
  std::ranges::replace(json, '\'', '"');
  const Fields list = parse_json(json);
  if (!list.is_array() || !std::ranges::all_of(list, &Fields::is_string)) return;
  const auto parts = list.get<Names>();
  const bool are_rows = file_notation(game).role_of(parts[0]) == LineRole::grid_row;
  input.text = fmt::to_string(fmt::join(parts, are_rows ? "/" : " "));
  input.form = TextForm::bare;
  const Names moves = game.move_names();
  const auto is_move = [&](const std::string& part) { return std::ranges::count(moves, part) > 0; };
  if (std::ranges::all_of(parts, is_move)) input.given = GamePosition("start", parts);
}

bool is_same_name(std::string_view a, std::string_view b) {
  const auto take_letter = [](std::string_view& name) {
    while (!name.empty()) {
      const char c = to_lower(name[0]);
      name.remove_prefix(1);
      if (c != ' ' && c != '_' && c != '-' && c != '.') return c;
    }
    return '\0';
  };
  for (char letter = take_letter(a); letter == take_letter(b); letter = take_letter(a)) {
    if (letter == '\0') return true;
  }
  return false;
}

std::optional<std::string_view> cell_named(const Input& input,
                                           std::initializer_list<std::string_view> names) {
  for (std::size_t column = 0; column < input.cells.size(); ++column) {
    for (const std::string_view name : names) {
      if (is_same_name((*input.columns)[column], name)) return input.cells[column];
    }
  }
  return std::nullopt;
}

Position after_move(const Position& position, std::string_view move) {
  return move == null_move ? position.after_pass() : position.after(move);
}

Position position_of(const BuiltInGame& game, const GivenPosition& given) {
  if (const auto* error = std::get_if<InputError>(&given)) throw InputError(*error);
  if (const auto* cells = std::get_if<Cells>(&given)) return Position::from_cells(game, *cells);
  if (const auto* position = std::get_if<Position>(&given)) return *position;
  const auto& [text, moves] = std::get<GamePosition>(given);
  if (text.size() > longest_line)
    throw InputError(fmt::format("the position is longer than {} bytes", longest_line));
  Position position(game, text);
  for (std::size_t played = 0; played < moves.size(); ++played) {
    try {
      position = after_move(position, moves[played]);
    } catch (const InputError& error) {
      throw InputError(fmt::format("move {}: {}", played + 1, error.what()));
    }
  }
  return position;
}

Problem problem_of(const Input& input, const BuiltInGame& game) {
  if (input.context) {
    Problem problem = plain_problem(input, game);
    problem.notes.prelude = input.context->prelude;
    if (const auto id = cell_named(input, {"id"}); id && !id->empty()) problem.notes.id = *id;
    return problem;
  }
  const GameStart start = start_in(input, game);
  Problem problem = has_pgn(game) && !input.given   ? chess_problem(input, start, game)
                    : has_pdn(game) && !input.given ? checkers_problem(input, game)
                                                    : plain_problem(input, game);
  if (input.score) problem.notes.expected.score = input.score;
  if (input.text.empty() && input.columns)
    problem.notes.warnings.emplace_back("an empty cell is read as the start");
  if (!input.cells.empty()) use_columns(input, game, problem);
  return problem;
}

NamedMove read_played(const Position& position, std::string_view text) try {
  text = trim(text);
  if (has_tagged_games(position.game())) {
    const std::size_t dot = text.find_first_not_of("0123456789 ");
    if (dot != std::string_view::npos && text[dot] == '.') text = trim(text.substr(dot), ". ");
  } else if (const auto number = to_score(text)) {
    return position.read_move(std::to_string(*number));
  }
  return position.read_move(text);
} catch (const InputError& error) {
  throw InputError(fmt::format("the `played` move: {}", error.what()));
}

std::optional<Problem> try_to_read(const BuiltInGame& game, const Input& input) try {
  return input.error ? std::nullopt : std::optional(plain_problem(input, game));
} catch (const InputError&) {
  return std::nullopt;
}

std::optional<Problem> try_to_read(const BuiltInGame& game, std::string_view text,
                                   TextForm form) try {
  return read_problem(game, text, form);
} catch (const InputError&) {
  return std::nullopt;
}

}  // namespace plywood
