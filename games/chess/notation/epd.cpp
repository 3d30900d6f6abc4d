#include "games/chess/notation/epd.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/text/errors.hpp"
#include "core/text/text.hpp"
#include "games/chess/notation/moves.hpp"
#include "games/chess/notation/typography.hpp"

namespace plywood::chess {

namespace {

struct Operand {
  std::string text;
  bool is_quoted = false;
};

/// None at a semicolon, or at the end.
std::optional<Operand> take_operand(std::string_view& text) {
  text = after_space(text);
  if (text.empty() || text[0] == ';') return std::nullopt;
  if (quote_size(text) == 0) return Operand{std::string(take_until_space(text, ";"))};
  const bool is_straight = text[0] == '"';
  Operand operand{"", true};
  text.remove_prefix(quote_size(text));
  while (!text.empty() && (is_straight ? text[0] != '"' : quote_size(text) == 0)) {
    if (text.starts_with("\\\"") || text.starts_with("\\\\")) text.remove_prefix(1);
    operand.text += text[0];
    text.remove_prefix(1);
  }
  text.remove_prefix(quote_size(text));
  return operand;
}

bool is_comment_opcode(std::string_view word) {
  return word.size() == 2 && contains("cv", word[0]) && is_digit(word[1]);
}

/// Those of the standard whose operands are not free text.
bool is_strict_opcode(std::string_view word) {
  constexpr auto opcodes = std::to_array<std::string_view>(
      {"acd",         "acn",        "acs",        "am",          "bm",     "ce",   "dm",
       "draw_accept", "draw_claim", "draw_offer", "draw_reject", "fmvn",   "hmvc", "moves",
       "noop",        "pm",         "pv",         "rc",          "resign", "sm"});
  return std::ranges::find(opcodes, word) != opcodes.end();
}

/// Does the word start an operation, though no semicolon comes before it? `rest` follows the word.
/// In free text only an operand of the right kind shows that, since `am` is also an English word.
bool starts_operation(std::string_view word, std::string_view rest, bool in_free_text,
                      const Position& position) {
  const bool takes_text = word == "id" || word == "eco" || word == "nic" || is_comment_opcode(word);
  if (!takes_text && !is_strict_opcode(word)) return false;
  const bool may_be_move = square_named(word).has_value();  // c1 to c8
  if (!in_free_text && !may_be_move) return true;
  const auto next = take_operand(rest);
  if (!next) return false;
  if (takes_text) return next->is_quoted;
  const std::string_view first = trim(next->text, ",");
  return word == "bm" || word == "am" ? find_move(position, first).has_value()
                                      : to_integer(first).has_value();
}

/// Takes the operands of `opcode` off `text`, up to a semicolon or the next opcode.
std::string_view take_operands(std::string_view opcode, std::string_view& text, Setup& setup) {
  const std::string_view start = text;
  bool in_free_text = !is_strict_opcode(opcode);
  bool is_prose = false;
  std::string_view rest = text;
  for (int count = 0; const auto operand = take_operand(rest); ++count, text = rest) {
    const bool must_be_operand = count == 0 && (opcode == "bm" || opcode == "am" || opcode == "id");
    if (operand->is_quoted) {
      in_free_text = false;
    } else if (!must_be_operand && !is_prose &&
               starts_operation(operand->text, rest, in_free_text, setup.position)) {
      is_prose = in_free_text && is_comment_opcode(opcode) && count > 1;
      if (!is_prose) break;
      setup.warnings.push_back(
          fmt::format("{} is read as a word of the comment {}: if it is an operation, put a "
                      "semicolon before it",
                      quote(operand->text), opcode));
    }
  }
  return start.substr(0, start.size() - text.size());
}

int read_number(std::string_view text) {
  constexpr int largest = 1'000'000;
  const auto number = to_integer(trim(text, ","));
  if (!number || *number < -largest || *number > largest) {
    throw InputError(fmt::format("{} is not a count", quote(text)));
  }
  return *number;
}

void read_moves(std::string_view operands, Epd& epd, std::vector<Move>& moves) {
  while (const auto operand = take_operand(operands)) {
    std::string_view words = operand->text;
    for (auto word = take_word(words, " ,"); !word.empty(); word = take_word(words, " ,")) {
      if (word.starts_with('#')) {
        epd.mate = read_number(word.substr(1));
      } else {
        moves.push_back(read_move(epd.setup.position, word));
      }
    }
  }
}

void apply(std::string_view opcode, std::string_view operands, Epd& epd) {
  Position& position = epd.setup.position;
  if (opcode == "bm") return read_moves(operands, epd, epd.best_moves);
  if (opcode == "am") return read_moves(operands, epd, epd.avoided_moves);
  const std::string first = take_operand(operands).value_or(Operand{}).text;
  if (opcode == "dm") epd.mate = read_number(first);
  if (opcode == "hmvc") position.set_turn(position.side(), std::max(0, read_number(first)));
  if (opcode == "fmvn") epd.setup.move_number = std::max(1, read_number(first));
  if (opcode == "id") {
    std::string& id = epd.id.emplace(first);
    while (const auto more = take_operand(operands)) id += ' ' + more->text;
  }
}

/// The operands of the comments `c0` to `c9`, without their quotes.
using Comments = std::array<std::string, 10>;

std::string text_of_operands(std::string_view operands) {
  std::string text;
  while (const auto operand = take_operand(operands)) (text += operand->text) += ' ';
  return text;
}

using Words = std::vector<std::string_view>;

/// A comment may hold anything, so it gives points only if it has a legal move and a number.
void add_points(const Words& moves, const Words& numbers, std::string_view opcodes, Epd& epd) {
  const Position& position = epd.setup.position;
  const auto is_move = [&](std::string_view word) { return find_move(position, word).has_value(); };
  const auto is_number = [](std::string_view word) { return to_integer(word).has_value(); };
  if (std::ranges::none_of(moves, is_move) || std::ranges::none_of(numbers, is_number)) return;
  try {
    if (moves.size() != numbers.size()) throw InputError("each move needs one number");
    for (std::size_t index = 0; index < moves.size(); ++index) {
      const int points = read_number(numbers[index]);
      if (points < 0) throw InputError(quote(numbers[index]) + " is below 0");
      epd.points.emplace_back(read_move(position, moves[index]), points);
    }
  } catch (const InputError& error) {
    epd.points.clear();
    epd.setup.warnings.push_back(fmt::format("points in {} ignored: {}", opcodes, error.what()));
  }
}

void read_points(const Comments& comments, Epd& epd) {
  add_points(split(comments[9], " ,"), split(comments[8], " ,"), "c8 and c9", epd);
  if (!epd.points.empty()) return;
  Words moves;
  Words numbers;
  for (std::string_view rest = comments[0]; contains(rest, '=');) {
    std::size_t equals = rest.find('=');
    const bool is_promotion = equals + 1 < rest.size() && piece_named(rest[equals + 1]);
    if (is_promotion) equals = rest.find('=', equals + 1);  // as in e8=Q=10
    if (equals == std::string_view::npos) break;
    moves.push_back(trim(rest.substr(0, equals), " ,;"));
    rest.remove_prefix(equals + 1);
    numbers.push_back(take_word(rest, " ,;"));
  }
  add_points(moves, numbers, "c0", epd);
}

}  // namespace

Epd read_epd(std::string_view line, bool chess960) {
  constexpr std::size_t most_warnings = 20;
  Epd epd{take_fen(line, chess960 ? Variant::chess960 : Variant::unnamed)};
  std::vector<std::string>& warnings = epd.setup.warnings;
  Comments comments;
  while (!(line = after_space(line)).empty()) {
    const auto opcode = take_operand(line);
    if (!opcode) {
      line.remove_prefix(1);
      continue;
    }
    const std::string_view operands = take_operands(opcode->text, line, epd.setup);
    if (after_space(operands).empty()) continue;
    if (opcode->text == "moves") {
      throw InputError("moves after a FEN are not played: give the position that they lead to");
    }
    if (is_comment_opcode(opcode->text) && opcode->text[0] == 'c')
      comments.at(opcode->text[1] - '0') = text_of_operands(operands);
    const std::size_t moves = epd.best_moves.size() + epd.avoided_moves.size();
    try {
      apply(opcode->text, operands, epd);
    } catch (const InputError& error) {
      const bool read_some = epd.best_moves.size() + epd.avoided_moves.size() > moves;
      warnings.push_back(fmt::format("{}{} ignored: {}", read_some ? "the rest of " : "",
                                     opcode->text, error.what()));
    }
    warnings.resize(std::min(warnings.size(), most_warnings));
  }
  read_points(comments, epd);
  return epd;
}

}  // namespace plywood::chess
