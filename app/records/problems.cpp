#include "app/records/problems.hpp"

#include <fmt/core.h>

#include "core/search/path.hpp"
#include "games/chess/chess.hpp"
#include "games/input_error.hpp"
#include "games/text.hpp"

namespace plywood::app {

namespace {

std::optional<std::string> cell_named(const Item& item,
                                      std::initializer_list<std::string_view> names) {
  for (std::size_t column = 0; column < item.cells.size(); ++column) {
    std::string name = to_lower((*item.columns)[column]);
    std::erase_if(name, [](char c) { return contains(" _-", c); });
    if (std::find(names.begin(), names.end(), name) != names.end()) return item.cells[column];
  }
  return std::nullopt;
}

/// A Lichess puzzle starts after the first of its moves, and any mate in one solves it.
Problem puzzle_from(const Problem& before, std::string_view solution, const Engine& engine) {
  const auto moves = split(solution);
  if (moves.size() < 2) throw InputError("a puzzle needs at least two Moves");
  Problem problem = engine.after(before, moves[0]);
  problem.warnings = before.warnings;
  problem.expected = {.best_moves = {engine.read_move(problem, moves[1]).name},
                      .or_any_mate_in_one = true};
  return problem;
}

/// Like EPD's operations, but a cell that makes no sense is only a warning.
std::vector<std::string> moves_in(const std::optional<std::string>& cell, Problem& problem,
                                  const Engine& engine) {
  std::vector<std::string> names;
  try {
    for (const std::string_view move : split(cell ? *cell : std::string_view(), " ,;")) {
      names.push_back(engine.read_move(problem, move).name);
    }
  } catch (const InputError& error) {
    problem.warnings.push_back(fmt::format("an expected move is ignored: {}", error.what()));
  }
  return names;
}

void use_columns(const Item& item, Problem& problem, const Engine& engine) {
  const auto solution = cell_named(item, {"moves"});
  if (solution && cell_named(item, {"puzzleid"})) problem = puzzle_from(problem, *solution, engine);
  if (auto id = cell_named(item, {"id", "puzzleid"}); id && !id->empty()) {
    problem.id = std::move(id);
  }
  Expectation& expected = problem.expected;
  if (!expected.score) {
    expected.score = to_integer(cell_named(item, {"score", "expected"}).value_or(""));
  }
  if (expected.best_moves.empty()) {
    expected.best_moves = moves_in(cell_named(item, {"bm"}), problem, engine);
  }
  if (expected.avoided_moves.empty()) {
    expected.avoided_moves = moves_in(cell_named(item, {"am"}), problem, engine);
  }
}

}  // namespace

Problem problem_of(const Item& item, const Engine& engine) {
  Problem problem = engine.read(item.text);
  if (!item.cells.empty()) use_columns(item, problem, engine);
  if (item.context) {
    std::any_cast<Root<chess::Chess>&>(problem.state).earlier = item.context->earlier;
    problem.warnings = item.context->warnings;
    const std::string& played = item.context->played;
    problem.played =
        played == null_move ? NamedMove{played, "--"} : engine.read_move(problem, played);
  }
  return problem;
}

}  // namespace plywood::app
