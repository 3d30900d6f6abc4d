// Tells a file's format from its first lines.
#include <fmt/format.h>

#include <algorithm>

#include "core/text/text.hpp"
#include "library/batch/read/pdn.hpp"
#include "library/batch/read/pgn.hpp"
#include "library/batch/read/rows.hpp"
#include "library/io/json_items.hpp"

namespace plywood {
namespace {

constexpr std::size_t most_title_lines = 30;

bool is_position(const TextLine& line, const BuiltInGame& game) {
  if (line.defect) return false;
  const LineRole role = file_notation(game).role_of(line.text);
  if (role != LineRole::position && role != LineRole::digit_row && role != LineRole::digit_board)
    return role != LineRole::frame;
  return try_to_read(game, line.text).has_value();
}

/// A comment is no header, but a first column may be called `#` or `#id`.
bool may_be_header(const TextLine& line) {
  const bool is_prose =
      line.text.starts_with("# ") || line.text.find_first_of(",;\t") == std::string::npos;
  return !is_blank(line) && !(is_comment(line) && is_prose);
}

/// Where lines of positions are of no use, text that is nothing else is PGN.
bool wants_pgn(const ReadContext& context) {
  return context.options.by_game && has_pgn(context.game) &&
         context.options.format == InputFormat::detect;
}

/// The UCI data set's rows are positions as they stand, and end in the outcome to expect.
bool heads_whole_positions(LineReader& lines, std::size_t ahead, const BuiltInGame& game) {
  if (file_notation(game).role_of(lines.peek(ahead)->text) != LineRole::heading) return false;
  const TextLine* row = lines.peek(ahead + 1);
  return row == nullptr || try_to_read(game, row->text);
}

/// If there is no header, nothing that matters is taken.
std::optional<TableHeader> find_header(LineReader& lines, const ReadContext& context) {
  const std::optional<std::string>& column = context.options.column;
  const bool insist = context.options.format == InputFormat::table || column;
  while (lines.peek() != nullptr && !may_be_header(*lines.peek())) lines.skip(1);
  std::vector<TextLine> above;
  for (std::size_t ahead = 0; above.size() < most_title_lines; ++ahead) {
    const TextLine* line = lines.peek(ahead, insist ? Wait::for_ever : Wait::briefly);
    if (line == nullptr) break;
    if (!may_be_header(*line)) continue;
    if (!insist && heads_whole_positions(lines, ahead, context.game)) break;
    if (auto header = read_header(lines, *line, context)) {
      header->lines_above = std::move(above);
      lines.skip(ahead + 1);
      return header;
    }
    if (is_comment(*line)) continue;
    if (!insist && is_position(*line, context.game)) break;
    above.push_back(*line);
  }
  if (!insist && wants_pgn(context)) return std::nullopt;
  if (auto bare = find_bare_table(lines, context); bare || !insist) return bare;
  throw UsageError(fmt::format("{} has no header with a column {}", lines.name(),
                               column ? quote(*column) : "of positions (name it with `column`)"));
}

/// Or PDN, which begins alike. A game may have titles above it too.
bool is_pgn(LineReader& lines, const ReadContext& context) {
  for (std::size_t ahead = 0, titles = 0; titles < most_title_lines; ++ahead) {
    const TextLine* line = lines.peek(ahead, titles == 0 ? Wait::for_ever : Wait::briefly);
    if (line == nullptr) break;
    if (is_skipped(*line)) continue;
    const std::string_view text = line->text;
    if (titles++ == 0 ? chess::looks_like_pgn(text)
                      : chess::starts_with_tag(text) || text.starts_with("1.")) {
      return true;
    }
    if (is_position(*line, context.game) || read_header(lines, *line, context)) break;
  }
  return false;
}

/// The first line from `ahead` on that is neither blank nor a comment, which `ahead` then follows.
const TextLine* next_text(LineReader& lines, std::size_t& ahead, Wait wait) {
  const TextLine* line = lines.peek(ahead++, wait);
  while (line != nullptr && (is_skipped(*line) || line->text.starts_with("// ")))
    line = lines.peek(ahead++, wait);
  return line;
}

bool is_json(LineReader& lines, const BuiltInGame& game) {
  std::size_t ahead = 0;
  const TextLine* first = next_text(lines, ahead, Wait::for_ever);
  if (first == nullptr) return false;
  const std::string_view text = trim(first->text);
  if (text == "[" || text == "{") {
    const TextLine* second = next_text(lines, ahead, Wait::for_ever);
    return second != nullptr && starts_like_json(first->text + '\n' + second->text);
  }
  // A board may be drawn with each row in brackets of its own.
  if (starts_like_json(text))
    return std::ranges::count(text, '[') != 1 ||
           file_notation(game).role_of(text) != LineRole::digit_row || !text.ends_with(']');
  // JSON Lines may begin with a damaged record.
  const TextLine* second =
      first->defect || text.ends_with('}') ? next_text(lines, ahead, Wait::no) : nullptr;
  return second != nullptr && second->text.starts_with("{\"") &&
         second->text.find("\":") != std::string::npos;
}

/// Nothing for PGN or PDN.
std::optional<RowFormat> row_format(LineReader& lines, const ReadContext& context) {
  const InputFormat format = context.options.format;
  const std::optional<std::string>& column = context.options.column;
  const bool may_be_json = format == InputFormat::detect && !context.numbers_as_release_1;
  if (format == InputFormat::json || (may_be_json && starts_like_json(lines.upcoming())))
    lines.cut_long_lines();
  while (lines.peek() != nullptr && !lines.peek()->defect && lines.peek()->text.empty())
    lines.skip(1);
  if (format == InputFormat::json || (may_be_json && is_json(lines, context.game)))
    return RowFormat{json_records, column, true};
  const bool may_be_pgn =
      has_tagged_games(context.game) && format == InputFormat::detect && !column;
  if (format == InputFormat::pgn || format == InputFormat::pdn ||
      (may_be_pgn && is_pgn(lines, context)))
    return std::nullopt;
  if (const auto header =
          format == InputFormat::lines ? std::nullopt : find_header(lines, context)) {
    const auto make_reader = [shape = *header](LineReader& rest, ReadContext& shared) {
      return table_rows(rest, shape, shared);
    };
    return RowFormat{make_reader, header->is_guessed ? header->names[header->position] : column};
  }
  return wants_pgn(context) ? std::nullopt : std::optional(RowFormat{position_lines});
}

}  // namespace

std::unique_ptr<InputReader> detect_format(LineReader& lines, ReadContext& context) {
  if (const auto format = row_format(lines, context))
    return inputs_of_rows(lines, *format, context);
  return has_pdn(context.game) ? pdn_games(lines, context) : pgn_games(lines, context);
}

}  // namespace plywood
