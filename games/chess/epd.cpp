#include "games/chess/epd.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "games/chess/notation.hpp"
#include "games/input_error.hpp"
#include "games/text.hpp"

namespace plywood::chess {

namespace {

using Words = std::vector<std::string>;

/// `text` starts just after the opening quote.
std::string take_quoted(std::string_view& text) {
  std::string word;
  while (!text.empty() && text[0] != '"') {
    if (text.starts_with("\\\"") || text.starts_with("\\\\")) text.remove_prefix(1);
    word += text[0];
    text.remove_prefix(1);
  }
  if (!text.empty()) text.remove_prefix(1);
  return word;
}

/// The opcode and operands up to the next semicolon outside quotes.
Words take_operation(std::string_view& text) {
  Words words;
  while (!(text = trim(text)).empty()) {
    const char first = text[0];
    if (first == ';' || first == '"') text.remove_prefix(1);
    if (first == ';') break;
    words.emplace_back(first == '"' ? take_quoted(text) : take_word(text, " \t\r\n\f\v;"));
  }
  return words;
}

int read_number(std::string_view text) {
  constexpr int largest = 1'000'000;
  const auto number = to_integer(text);
  if (!number || *number < -largest || *number > largest) {
    throw InputError(fmt::format("{} is not a count", quote(text)));
  }
  return *number;
}

void read_moves(std::span<const std::string> operands, Epd& epd, std::vector<Move>& moves) {
  for (const std::string& operand : operands) {
    for (const std::string_view word : split(operand, " ,")) {
      if (word.starts_with('#')) {
        epd.mate = read_number(word.substr(1));
      } else {
        moves.push_back(read_move(epd.setup.position, word));
      }
    }
  }
}

void apply(std::string_view opcode, std::span<const std::string> operands, Epd& epd) {
  Position& position = epd.setup.position;
  if (opcode == "bm") read_moves(operands, epd, epd.best_moves);
  if (opcode == "am") read_moves(operands, epd, epd.avoided_moves);
  if (opcode == "dm") epd.mate = read_number(operands[0]);
  if (opcode == "hmvc") position.set_turn(position.side(), std::max(0, read_number(operands[0])));
  if (opcode == "fmvn") epd.setup.move_number = std::max(1, read_number(operands[0]));
  if (opcode == "id") {
    epd.id = operands[0];
    for (const std::string& more : operands.subspan(1)) *epd.id += ' ' + more;
  }
}

}  // namespace

Epd read_epd(std::string_view line, bool chess960) {
  Epd epd{take_fen(line, chess960)};
  while (!trim(line).empty()) {
    const Words words = take_operation(line);
    if (words.size() < 2) continue;
    if (words[0] == "moves") {
      throw InputError("moves after a FEN are not played: give the position that they lead to");
    }
    try {
      apply(words[0], std::span(words).subspan(1), epd);
    } catch (const InputError& error) {
      epd.setup.warnings.push_back(fmt::format("{} ignored: {}", words[0], error.what()));
    }
  }
  return epd;
}

}  // namespace plywood::chess
