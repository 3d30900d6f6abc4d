#include "bench/training/teacher.hpp"

#include <cassert>
#include <stdexcept>

#include "core/text/text.hpp"
#include "games/chess/notation/fen.hpp"

namespace plywood::training {

std::vector<Score> Teacher::evaluate(std::span<const chess::Position> positions) {
  assert(positions.size() <= most_positions);
  std::string commands;
  for (const chess::Position& position : positions) {
    commands.append("position fen ").append(write_fen(position)).append("\neval\n");
  }
  engine_.write(commands);

  std::vector<Score> scores(positions.size());
  for (Score& score : scores) score = read_evaluation();
  return scores;
}

/// From a line such as "NNUE evaluation   -60 (side to move, internal units)". The lines that
/// follow it are rounded, and scaled by the material.
Score Teacher::read_evaluation() {
  constexpr int most_other_lines = 200;
  constexpr std::string_view heading = "NNUE evaluation";
  constexpr std::string_view unit = "(side to move, internal units)";
  for (int others = 0; others < most_other_lines; ++others) {
    const auto line = engine_.read_line(std::chrono::minutes(1));
    if (!line) throw std::runtime_error("the teacher has not answered `eval` for a minute");
    if (!line->starts_with(heading) || !line->ends_with(unit)) continue;
    std::string_view rest = line->substr(heading.size());
    std::string_view number = take_word(rest);
    if (number.starts_with('+')) number.remove_prefix(1);
    if (const auto value = to_integer(number)) return *value;
    throw std::runtime_error("the teacher says " + quote(*line));
  }
  throw std::runtime_error("the teacher does not answer `eval` as Stockfish 19 does");
}

}  // namespace plywood::training
