#include "games/chess/pgn/writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "core/text/text.hpp"
#include "games/chess/notation/glyphs.hpp"
#include "games/chess/notation/moves.hpp"
#include "games/chess/notation/typography.hpp"
#include "games/chess/pgn/comments.hpp"

namespace plywood::chess {

namespace {

using Kind = PgnToken::Kind;
using Tokens = std::span<const PgnToken>;

/// Words, in lines of at most 79 characters where the words allow.
class Paragraph {
 public:
  /// It goes on from `text`, which ends in a line break.
  explicit Paragraph(std::string text) : text_(std::move(text)), line_start_(text_.size()) {}

  void add(std::string_view word) {
    constexpr std::size_t widest = 79;
    const std::size_t column = text_.size() - line_start_;
    // At the start of a line these would hide it, or start another game.
    const bool hides_line = word.starts_with('%') || word.starts_with('#');
    const bool may_lead = !hides_line && word != "1.";
    const std::size_t end = text_.size();
    if (column > 0 || hides_line) {
      text_ += column + 1 + word.size() > widest && may_lead ? '\n' : ' ';
    }
    text_ += word;
    const std::size_t last_break = std::string_view(text_).substr(end).rfind('\n');
    if (last_break != std::string_view::npos) line_start_ = end + last_break + 1;
  }
  void add_line(std::string_view line) {
    if (text_.size() > line_start_) text_ += '\n';
    (text_ += line) += '\n';
    line_start_ = text_.size();
  }
  std::string text() && { return std::move(text_); }

 private:
  std::string text_;
  std::size_t line_start_;
};

std::string clock_command(double seconds) {
  const auto hundredths = std::llround(100 * seconds);
  const auto whole = hundredths / 100;
  return fmt::format("[%clk {}:{:02}:{:02}{}] ", whole / 3600, whole / 60 % 60, whole % 60,
                     hundredths % 100 == 0 ? "" : fmt::format(".{:02}", hundredths % 100));
}

/// Programs read these two tags, and know only ASCII in them.
std::string plain_value(std::string_view name, const std::string& value) {
  if (name == "Result") return std::string(result_named(value).value_or(value));
  if (name != "FEN" || is_ascii(value)) return value;
  std::string plain;
  for (std::string_view rest = after_space(value); !rest.empty(); rest = after_space(rest)) {
    plain += (plain.empty() ? "" : " ") + plain_spelling(take_until_space(rest));
  }
  return plain;
}

std::string without_evaluations(std::string_view comment) {
  std::string kept;
  while (true) {
    const std::size_t begin = comment.find("[%eval");
    const std::size_t end = comment.find(']', begin);
    if (end == std::string_view::npos) return kept += comment;
    kept += comment.substr(0, begin);
    comment.remove_prefix(std::min(comment.find_first_not_of(' ', end + 1), comment.size()));
  }
}

/// Signs that judge a move, as the standard writes them.
struct Signs {
  /// `text` is in plain spelling.
  explicit Signs(std::string_view text) {
    while (const auto glyph = take_glyph(text)) {
      if (*glyph > 0) glyphs.push_back(*glyph);
    }
    unknown = trim(text, ")");
  }
  static bool judges_move(int glyph) { return glyph <= last_move_glyph; }
  bool mark_the_move() const { return std::ranges::any_of(glyphs, judges_move); }

  std::vector<int> glyphs;
  std::string unknown;
};

std::string number_text(int move_number, Colour side) {
  return fmt::format("{}{}", move_number, side == white ? "." : "...");
}

void add_numbered(Paragraph& out, Colour side, int move_number,
                  const std::vector<std::string>& moves) {
  for (const std::string& move : moves) {
    if (side == white || &move == moves.data()) out.add(number_text(move_number, side));
    out.add(move);
    move_number += side == black ? 1 : 0;
    side = ~side;
  }
}

/// One sentence: "Qd2 loses a bishop to hxg5 (6...hxg5 7.Nf3)." Only its last word ends in a full
/// stop, by which a later review finds its end.
std::string verdict_on(const Ply& ply, std::string_view san, const Remark& remark) {
  if (remark.harm.empty()) return "";
  std::string line;
  Colour side = ply.before.side();
  for (int move_number = ply.move_number; const std::string& move : remark.refutation) {
    move_number += side == black ? 1 : 0;
    side = ~side;
    const bool is_numbered = side == white || line.empty();
    line += line.empty() ? " (" : " ";
    line += (is_numbered ? number_text(move_number, side) : "") + move;
  }
  return fmt::format("{} {}{}{}.", san, remark.harm, line, line.empty() ? "" : ")");
}

class GameWriter {
 public:
  GameWriter(const PgnGame& game, std::string header) : game_(game), out_(std::move(header)) {}

  void copy(Tokens tokens) {
    for (const PgnToken& token : tokens) {
      const std::string_view text = game_.text_of(token);
      if (is_comment(token)) {
        add_comment(text);
      } else if (token.kind == Kind::escape) {
        out_.add_line(text);
      } else if (token.kind == Kind::glyph) {
        add_glyphs(Signs(plain_spelling(text)).glyphs);
      } else if (token.kind == Kind::move && token.depth > 0) {
        copy_variation_move(text);
      } else if (token.depth > 0) {
        out_.add(plain_spelling(text));
      }
      interrupted_ = interrupted_ || token.depth > 0;
    }
  }

  /// `tokens` are the move and all that follows it, up to the next one of the main line.
  void write_move(const Ply& ply, Tokens tokens, const Remark& remark) {
    if (!tokens[0].is_main_move()) tokens = tokens.subspan(1);  // the N of `N f6`
    const std::string written = plain_spelling(game_.text_of(tokens[0]));
    const std::string san = ply.move ? write_san(ply.before, *ply.move) : "--";
    std::string_view suffix =
        ply.move ? std::string_view(written).substr(without_glyphs(written).size()) : "";
    if (san.ends_with('+') && suffix.starts_with("+=")) suffix.remove_prefix(1);
    const Signs signs(suffix);
    const bool numbered = std::exchange(interrupted_, false) || ply.before.side() == white;
    add_move(numbered ? number_text(ply.move_number, ply.before.side()) + ' ' + san : san,
             signs.glyphs);

    tokens = tokens.subspan(1);
    if (remark.glyph != 0 && !signs.mark_the_move() && !is_marked(tokens))
      add_glyphs({&remark.glyph, 1});
    for (; !tokens.empty() && tokens[0].kind == Kind::glyph; tokens = tokens.subspan(1)) {
      copy(tokens.first(1));
    }
    copy_with_commands(tokens, remark, signs.unknown, verdict_on(ply, san, remark));
    if (!remark.better.empty() && !has_variation(tokens, ply.before, remark.better[0])) {
      add_variation(ply, remark.better);
    }
  }

  /// `rest` is the text from an error on.
  std::string finish(std::string_view rest) && {
    const std::string_view result =
        game_.has_result() ? game_.text_of(game_.tokens.back()) : game_.tag("Result").value_or("");
    const bool is_in_rest = !rest.empty() && (game_.has_result() || game_.defect);
    if (!rest.empty()) out_.add(std::string(rest) + (is_in_rest ? "" : "\n"));
    if (!is_in_rest) out_.add(result_named(result).value_or("*"));
    return std::move(out_).text() + "\n\n";
  }

 private:
  static bool is_comment(const PgnToken& token) {
    return token.kind == Kind::comment || token.kind == Kind::stray;
  }

  void add_comment(std::string_view text) {
    out_.add(contains(text, '}') ? fmt::format(";{}\n", text) : fmt::format("{{{}}}", text));
    interrupted_ = true;
  }

  void add_verdict(std::string_view verdict) {
    if (verdict.empty()) return;
    out_.add(fmt::format("{{ {}", own_verdict));
    const auto words = split(verdict);
    for (const std::string_view& word : words)
      out_.add(fmt::format("{}{}", word, &word == &words.back() ? " }" : ""));
    interrupted_ = true;
  }

  void add_glyphs(std::span<const int> glyphs) {
    for (const int glyph : glyphs) out_.add(fmt::format("${}", glyph));
  }

  void add_move(std::string move, std::span<const int> glyphs) {
    const bool is_marked = !glyphs.empty() && Signs::judges_move(glyphs[0]);
    out_.add(is_marked ? move += sign_of(glyphs[0]) : move);
    add_glyphs(glyphs.subspan(is_marked ? 1 : 0));
  }

  /// Variations are not played, so a move is only respelled, and other words are left as they are.
  void copy_variation_move(std::string_view text) {
    const std::string plain = plain_spelling(text);
    std::string_view move = without_glyphs(plain);
    std::string_view suffix = std::string_view(plain).substr(move.size());
    const bool is_move = move.find_first_of("12345678-") != std::string_view::npos &&
                         is_ascii(move) && !contains("$.`", move[0]);
    std::string_view after = suffix;
    const bool checks = take_glyph(after) == 0 && contains("+#", suffix[0]);
    const Signs signs(suffix);
    if (!is_move || !signs.unknown.empty()) return out_.add(text);
    if (!text.starts_with('P') && move.starts_with('P') && move.size() > 2 && move[1] != 'x')
      move.remove_prefix(1);
    add_move(fmt::format("{}{}", move, suffix.substr(0, checks ? 1 : 0)), signs.glyphs);
  }

  /// The evaluation and the clock join the move's first comment, where programs look for them. So
  /// do `signs` of unknown meaning. The `verdict` follows that comment.
  void copy_with_commands(Tokens tokens, const Remark& remark, const std::string& signs,
                          std::string verdict) {
    std::string pending;
    if (!remark.evaluation.empty()) pending = fmt::format("[%eval {}] ", remark.evaluation);
    if (remark.clock) pending += clock_command(*remark.clock);
    if (!signs.empty()) pending += signs + ' ';
    const auto flush = [&] {
      if (!pending.empty()) add_comment(' ' + std::exchange(pending, ""));
      add_verdict(std::exchange(verdict, ""));
    };
    for (const PgnToken& token : tokens) {
      if (token.kind == Kind::number && token.depth == 0) continue;
      if (!is_comment(token) || token.depth > 0) {
        flush();
        copy({&token, 1});
        continue;
      }
      const std::string rest = without_own_verdict(without_evaluations(game_.text_of(token)));
      if (trim(rest).empty() && rest.size() < token.size) continue;
      add_comment(pending.empty() ? rest
                                  : fmt::format(" {}{} ", std::exchange(pending, ""), trim(rest)));
      flush();
    }
    flush();
  }

  bool is_marked(Tokens tokens) const {
    return std::ranges::any_of(tokens, [&](const PgnToken& token) {
      return token.kind == Kind::glyph && token.depth == 0 &&
             Signs(plain_spelling(game_.text_of(token))).mark_the_move();
    });
  }

  bool has_variation(Tokens tokens, const Position& position, std::string_view first) const {
    bool at_start = false;
    for (const PgnToken& token : tokens) {
      at_start = at_start || (token.kind == Kind::open && token.depth == 1);
      if (token.kind != Kind::move || !std::exchange(at_start, false)) continue;
      const auto move = find_move(position, game_.text_of(token));
      if (move && write_san(position, *move) == first) return true;
    }
    return false;
  }

  /// Word by word as `copy` would write it, so that a second pass wraps it the same.
  void add_variation(const Ply& ply, const std::vector<std::string>& moves) {
    out_.add("(");
    add_numbered(out_, ply.before.side(), ply.move_number, moves);
    out_.add(")");
    interrupted_ = true;
  }

  const PgnGame& game_;
  Paragraph out_;
  bool interrupted_ = true;  ///< so a move of Black's needs its number
};

/// Where the game's text stops making sense: at a bad move or its number, or at a fault of syntax.
std::size_t start_of_error(const PgnGame& game, const Ply& last) {
  const Tokens tokens = Tokens(game.tokens).subspan(last.token);
  auto token = std::ranges::find_if(tokens, &PgnToken::is_main_move) + 1;
  while (token != tokens.end() && !token->is_main_move() && token->begin < game.sound_size) ++token;
  std::size_t start =
      token != tokens.end() && token->is_main_move() ? token->begin : game.sound_size;
  while ((--token)->kind == Kind::number) start = token->begin;
  return start;
}

/// For a game with no move to remark on.
std::string as_it_is(const PgnGame& game) {
  std::string text;
  for (const auto& [name, value] : std::span(game.tags).last(game.added_tags)) {
    text += tag_line(name, value);
  }
  const bool has_own_tags = game.tags.size() > game.added_tags;
  if (!text.empty() && !has_own_tags) text += '\n';
  text += trim(game.text, "\n");
  // With no result, the next game would seem to go on with this one.
  if (!game.has_result() && game.added_tags > 0)
    (text += '\n') += result_named(game.tag("Result").value_or("")).value_or("*");
  return text + "\n\n";
}

}  // namespace

/// In Shift JIS and GBK, the byte of a backslash may be the second half of a character.
std::string tag_line(std::string_view name, std::string_view value, bool is_unicode) {
  std::string line = fmt::format("[{} \"", name);
  for (const char c : value) {
    if (c == '"' || (c == '\\' && (is_unicode || is_ascii(line.back())))) line += '\\';
    line += c;
  }
  return line + "\"]\n";
}

std::string write_pgn(const PgnGame& game, const Replay& replay, const std::vector<Remark>& remarks,
                      bool is_unicode) {
  const std::vector<Ply>& plies = replay.plies;
  if (plies.empty()) return as_it_is(game);
  std::string header = game.text.substr(0, game.preamble_size);
  if (trim(header).empty()) header.clear();
  for (const auto& [name, value] : game.tags) {
    header += tag_line(name, plain_value(name, value), is_unicode);
  }
  if (!game.tags.empty()) header += '\n';

  const std::size_t sound = replay.error ? start_of_error(game, plies.back()) : game.text.size();
  const auto end =
      std::ranges::find_if(game.tokens, [&](auto token) { return token.begin >= sound; });
  const auto start_of = [&](std::size_t index) {
    return index < plies.size() ? game.tokens.begin() + plies[index].token : end;
  };
  GameWriter writer(game, std::move(header));
  writer.copy({game.tokens.begin(), start_of(0)});
  for (std::size_t index = 0; index < plies.size(); ++index) {
    writer.write_move(plies[index], {start_of(index), start_of(index + 1)}, remarks.at(index));
  }
  return std::move(writer).finish(
      trim(std::string_view(game.text).substr(std::min(sound, game.text.size()))));
}

std::string write_pgn(NewGame game) {
  const Setup start = read_fen(game.fen, game.chess960);
  const std::string result = game.tags.back().second;
  if (game.fen != start_fen) game.tags.insert(game.tags.end(), {{"SetUp", "1"}, {"FEN", game.fen}});
  if (game.chess960 || needs_chess960(start.position))
    game.tags.emplace_back("Variant", "Chess960");
  std::string header;
  for (const auto& [name, value] : game.tags) header += tag_line(name, value);
  Paragraph out(header + '\n');
  add_numbered(out, start.position.side(), start.move_number, game.moves);
  out.add(result);
  return std::move(out).text() + "\n\n";
}

}  // namespace plywood::chess
