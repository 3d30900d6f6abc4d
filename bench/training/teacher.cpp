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

  std::vector<Score> scores;
  for (const chess::Position& position : positions) {
    scores.push_back(read_evaluation() * (position.side() == chess::white ? 1 : -1));
  }
  return scores;
}

/// From a line such as "NNUE evaluation        +0.48 (white side)". The final evaluation that
/// follows will not do: where material is lopsided, it is not the network's.
Score Teacher::read_evaluation() {
  constexpr std::string_view heading = "NNUE evaluation";
  std::string_view line;
  while (!line.starts_with(heading)) {
    const auto next = engine_.read_line(std::chrono::minutes(1));
    if (!next) throw std::runtime_error("the teacher has not answered `eval` for a minute");
    line = *next;
  }
  std::string_view rest = line.substr(heading.size());
  std::string digits(take_word(rest));
  const bool has_hundredths = digits.size() > 3 && digits[digits.size() - 3] == '.';
  std::erase_if(digits, [](char letter) { return letter == '.' || letter == '+'; });
  const auto centipawns = to_integer(digits);
  if (!has_hundredths || !centipawns) throw std::runtime_error("the teacher says " + quote(line));
  return *centipawns;
}

}  // namespace plywood::training
