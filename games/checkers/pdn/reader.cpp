#include "games/checkers/pdn/reader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text/text.hpp"
#include "games/chess/notation/typography.hpp"
#include "games/chess/pgn/replay.hpp"

// PDN has its tags from PGN, and it is kept within the same limits.

namespace plywood::checkers {
namespace {

using chess::after_space;

/// Draughts on the large board counts two points for a game. `0-0` is a loss for both.
std::optional<std::string_view> pdn_result_named(std::string_view word) {
  const std::string plain = chess::plain_spelling(word);
  if (plain == "2-0") return "1-0";
  if (plain == "0-2") return "0-1";
  if (plain == "1-1") return "1/2-1/2";
  return plain == "0-0" ? "*" : chess::result_named(word);
}

std::size_t digits_at(std::string_view text) {
  return std::min(text.find_first_not_of("0123456789"), text.size());
}

/// Of `11` or `c3`.
std::size_t square_size(std::string_view text) {
  const bool is_lettered = text.size() > 1 && text[0] >= 'a' && text[0] <= 'l' && is_digit(text[1]);
  return is_lettered ? 1 + digits_at(text.substr(1)) : digits_at(text);
}

/// Of a dash or a cross of any kind, or the colon that Russian books put for a capture.
std::size_t separator_size(std::string_view text) {
  if (text.empty()) return 0;
  if (chess::is_ascii(text[0])) return contains("-xX:", text[0]) ? 1 : 0;
  const std::string_view character = first_bytes(text, 1);
  const std::string plain = chess::plain_spelling(character);
  return plain == "-" || plain == "x" ? character.size() : 0;
}

/// Of two or more squares with separators between, as in `11-15` or `9 x 18 x 27`; else 0.
std::size_t move_size(std::string_view text) {
  std::size_t size = square_size(text);
  int squares = size > 0 ? 1 : 0;
  for (; squares > 0; ++squares) {
    const std::string_view separator = after_space(text.substr(size));
    const std::string_view square = after_space(separator.substr(separator_size(separator)));
    if (separator_size(separator) == 0 || square_size(square) == 0) break;
    size = text.size() - square.size() + square_size(square);
  }
  return squares > 1 ? size : 0;
}

/// Of `12.`, `12...`, `...`, or a number that stands alone; else 0.
std::size_t number_size(std::string_view text) {
  constexpr std::string_view ellipsis = "…";
  const std::size_t digits = digits_at(text);
  std::size_t size = std::min(text.find_first_not_of('.', digits), text.size());
  if (text.substr(size).starts_with(ellipsis)) size += ellipsis.size();
  const bool is_alone =
      digits < 4 && (size == text.size() || chess::space_size(text.substr(size)) > 0);
  return size > digits || is_alone ? size : 0;
}

/// Of `!?`, `(!)` or `$2`; else 0. A `*` right after a move says that it is the only good one.
std::size_t signs_size(std::string_view text, bool follows_move) {
  if (text.starts_with('$'))
    return text.size() > 1 && is_digit(text[1]) ? 1 + digits_at(text.substr(1)) : 0;
  if (text.starts_with('(')) {
    const std::size_t end = text.find_first_not_of("!?", 1);
    return end > 1 && end != std::string_view::npos && text[end] == ')' ? end + 1 : 0;
  }
  return std::min(text.find_first_not_of(follows_move ? "!?*" : "!?"), text.size());
}

bool is_same_tag(std::string_view one, std::string_view other) {
  return std::ranges::equal(one, other, [](char a, char b) { return to_lower(a) == to_lower(b); });
}

}  // namespace

std::string_view PdnGame::tag(std::string_view name) const {
  const auto found =
      std::ranges::find_if(tags, [&](const auto& own) { return is_same_tag(own.first, name); });
  return found == tags.end() ? "" : trim(found->second);
}

/// PDN 3.0 ends every game with `*`, and leaves the result to the tag.
std::string_view PdnGame::result() const {
  const std::string_view stated = pdn_result_named(terminator).value_or("*");
  return stated != "*" ? stated : pdn_result_named(tag("Result")).value_or("*");
}

bool PdnParser::feed(std::string_view& line) {
  line_ = line;
  has_gap_ = has_gap_ || after_space(line).empty();
  if (is_in_comment()) {
    continue_comment(line);
  } else if (line.starts_with('#')) {
    line = {};
  }
  bool has_ended = false;
  while (!(line = after_space(line)).empty() && !has_ended) has_ended = take_token(line);

  const std::string_view used = line_.substr(0, line_.size() - line.size());
  if (is_blank() && after_space(used).empty()) return has_ended;
  if (game_.text.size() + used.size() < chess::longest_game_text) {
    (game_.text += used) += '\n';
  } else {
    fail(fmt::format("the game is longer than {} bytes", chess::longest_game_text));
    // The places of notes on this line would lie beyond the text.
    while (!game_.moves.empty() && game_.moves.back().notes_end > game_.text.size())
      game_.moves.pop_back();
    if (is_blank()) game_.text = "\n";
  }
  ++line_number_;
  return has_ended;
}

void PdnParser::fail(std::string cause) {
  if (game_.defect) return;
  game_.defect = std::move(cause);
  game_.defect_line = line_number_;
}

PdnGame PdnParser::finish() && {
  line_number_ = game_.moves.empty() ? 0 : game_.moves.back().line;
  if (is_in_comment()) fail("a comment is never closed");
  if (depth_ > 0) fail("a variation is never closed");
  return std::move(game_);
}

bool PdnParser::take_token(std::string_view& rest) {
  if (const auto markup = chess::markup_at(rest)) {
    rest.remove_prefix(markup->size);
    if (rest.starts_with("pdn")) rest.remove_prefix(3);  // the language of a block of Markdown
    return false;
  }
  if (const std::size_t size = signs_size(rest, /*follows_move=*/false)) {
    take_signs(rest, size);
    return false;
  }
  switch (rest[0]) {
    case '[': return take_tag(rest);
    case '/': take_setup(rest); return false;
    case '%': rest = {}; return false;
    case '*': rest.remove_prefix(1); return end_with("*");
    case ',':
    case ';': rest.remove_prefix(1); return false;
    case '{':
      rest.remove_prefix(1);
      comment_.emplace();
      continue_comment(rest);
      return false;
    case '(':
      rest.remove_prefix(1);
      if (depth_++ == 0) awaits_alternative_ = true;
      return false;
    case ')':
    case '}':
      if (depth_ == 0 || rest[0] == '}') fail(fmt::format("a {} closes nothing", rest[0]));
      depth_ -= depth_ > 0 ? 1 : 0;
      rest.remove_prefix(1);
      extend_notes(rest);
      return false;
    default:
      if (const std::size_t size = move_size(rest)) return take_squares(rest, size);
      const std::size_t size = rest.starts_with("0.5") ? 0 : number_size(rest);
      return size > 0 ? take_number(rest, size) : take_word(rest);
  }
}

bool PdnParser::take_tag(std::string_view& rest) {
  const bool has_moves = has_number_ || !game_.moves.empty();
  std::string_view text = rest;
  const auto name = chess::take_tag_name(text, !game_.tags.empty() && !has_moves);
  // Among moves, `[White resigns]` is an aside.
  const bool is_aside =
      has_moves && !starts_line(rest) && chess::quote_size(after_space(text)) == 0;
  if (name && !is_aside && (has_moves || starts_next_game(*name))) return true;
  if (name && !has_begun()) forget_titles();
  auto value = name && !is_aside ? chess::take_tag_value(text) : std::nullopt;
  if (!value) {
    fail(quote(rest) + " is not a tag");
    // A game with a damaged first tag has begun all the same, or the tag would pass for a title.
    if (name && !has_begun()) game_.tags.emplace_back(*name, "");
    rest = {};
    return false;
  }
  if (game_.tags.size() < chess::most_game_tags && offset_of(text) < chess::longest_game_text) {
    game_.tags.emplace_back(*name, std::move(*value));
  } else {
    fail("the game has too many tags");
  }
  has_gap_ = false;
  rest = text;
  return false;
}

/// After a game with neither moves nor a terminator, only a tag that comes again shows the seam.
/// But the standard's own example has two events in one header.
bool PdnParser::starts_next_game(std::string_view tag_name) const {
  const auto is_it = [&](const auto& own) { return is_same_tag(own.first, tag_name); };
  if (std::ranges::none_of(game_.tags, is_it)) return false;
  return has_gap_ || (is_it(game_.tags[0]) && !game_.tag("FEN").empty());
}

/// What stands above a game is no part of it.
void PdnParser::forget_titles() {
  game_.defect.reset();
  depth_ = 0;
}

bool PdnParser::take_number(std::string_view& rest, std::size_t size) {
  const bool is_first = rest.substr(0, size) == "1." && starts_line(rest);
  // With neither a terminator nor tags between two games, only the numbering shows the seam.
  if (is_first && depth_ == 0 && has_number_ && game_.moves.size() > 1) return true;
  if (is_first && !has_begun()) forget_titles();
  has_number_ = has_number_ || (depth_ == 0 && (is_first || has_begun()));
  rest.remove_prefix(size);
  return false;
}

/// They are a move, or a result such as `1-0`, which no move looks like.
bool PdnParser::take_squares(std::string_view& rest, std::size_t size) {
  std::string text = chess::plain_spelling(rest.substr(0, size));
  rest.remove_prefix(size);
  if (pdn_result_named(text)) return end_with(text);
  if (depth_ > 0) {
    PdnMove* const move = noted_move();
    if (std::exchange(awaits_alternative_, false) && move != nullptr)
      move->alternatives.push_back(std::move(text));
  } else if (game_.moves.size() == chess::longest_game) {
    fail(fmt::format("the game is longer than {} plies", chess::longest_game));
  } else if (!game_.defect) {
    game_.moves.push_back({std::move(text), line_number_});
  }
  take_signs(rest, rest.starts_with('$') ? 0 : signs_size(rest, /*follows_move=*/true));
  if (depth_ == 0 && !game_.defect) game_.moves.back().end = offset_of(rest);
  return false;
}

void PdnParser::take_signs(std::string_view& rest, std::size_t size) {
  constexpr int last_move_glyph = 6;
  const std::string_view signs = rest.substr(0, size);
  rest.remove_prefix(size);
  const bool judges = signs.starts_with('$')
                          ? to_integer(signs.substr(1)).value_or(INT32_MAX) <= last_move_glyph
                          : contains(signs, '!') || contains(signs, '?');
  if (PdnMove* const move = noted_move(); move != nullptr && depth_ == 0 && judges)
    move->is_marked = true;
  extend_notes(rest);
}

/// A word with no letter or digit is a sign such as `+-`, but a lone dash is a move that is not
/// known. Variations are not played, so they may hold anything.
bool PdnParser::take_word(std::string_view& rest) {
  for (const std::string_view spaced : {"1/2 - 1/2", "½ - ½"}) {
    if (!rest.starts_with(spaced)) continue;
    rest.remove_prefix(spaced.size());
    return end_with(spaced);
  }
  std::string_view word = chess::take_until_space(rest, "{}()[*,");
  if (pdn_result_named(word)) return end_with(word);
  const auto is_sign = [](char c) { return contains("+-=/~#", c); };
  const bool is_judgement = word == "±" || word == "∓" || word == "∞" ||
                            (std::ranges::all_of(word, is_sign) && word != "-" && word != "--");
  if (is_judgement) extend_notes(rest);
  if (depth_ == 0 && !is_judgement) fail(quote(word) + " is not a move");
  return false;
}

/// `/FEN "…"/` sets up a position, even in the middle of a game.
void PdnParser::take_setup(std::string_view& rest) {
  const std::size_t end = rest.find('/', 1);
  const std::string_view inside = trim(rest.substr(1, end - 1));
  if (end == std::string_view::npos || !contains(inside, ':')) {
    if (depth_ == 0) fail(quote(rest) + " is not a move");
    return rest.remove_prefix(1);
  }
  rest.remove_prefix(end + 1);
  if (depth_ > 0) return;
  if (game_.moves.empty()) {
    game_.setup = trim(inside.substr(inside.starts_with("FEN") ? 3 : 0), " \"");
  } else {
    fail("a new position is set up here, so what follows is another game");
  }
}

void PdnParser::continue_comment(std::string_view& rest) {
  const std::size_t end = std::min(rest.find('}'), rest.size());
  if (offset_of(rest) + end < chess::longest_game_text && !game_.defect)
    (comment_.value() += rest.substr(0, end)) += ' ';
  rest.remove_prefix(end);
  if (rest.empty()) return;
  rest.remove_prefix(1);
  if (PdnMove* const move = noted_move(); move != nullptr && depth_ == 0)
    move->comments += comment_.value();
  if (game_.moves.empty() && depth_ == 0) game_.introduction += comment_.value();
  comment_.reset();
  extend_notes(rest);
}

void PdnParser::extend_notes(std::string_view rest) {
  if (PdnMove* const move = noted_move(); move != nullptr && depth_ == 0)
    move->notes_end = offset_of(rest);
}

/// A result in a variation ends only that, and one in a title ends nothing.
bool PdnParser::end_with(std::string_view terminator) {
  if (depth_ > 0 || (game_.defect && !has_begun())) return false;
  game_.terminator = terminator;
  return true;
}

bool PdnParser::starts_line(std::string_view rest) const {
  return after_space(line_).size() == rest.size();
}

PdnGame read_one_game(std::string_view text) {
  PdnParser parser;
  bool has_ended = false;
  for (std::string_view line : split(text, "\r\n")) {
    has_ended = has_ended || parser.feed(line);
    if (has_ended && !trim(line).empty()) parser.fail("there is more than one game");
  }
  return std::move(parser).finish();
}

}  // namespace plywood::checkers
