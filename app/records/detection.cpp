#include "app/records/detection.hpp"

#include <fmt/core.h>

#include "app/errors.hpp"
#include "app/records/position_lines.hpp"
#include "app/records/position_table.hpp"
#include "games/input_error.hpp"
#include "games/text.hpp"

namespace plywood::app {

namespace {

constexpr std::size_t most_title_lines = 30;

bool is_position(const TextLine& line, const Engine& engine) {
  try {
    if (engine.role_of(line.text) == LineRole::position) engine.read(line.text);
    return engine.role_of(line.text) != LineRole::frame;
  } catch (const InputError&) {
    return false;
  }
}

/// A comment is no header, but a first column may be called `#`.
bool may_be_header(const TextLine& line) {
  const bool numbered =
      line.text.size() > 1 && line.text[0] == '#' && contains(",;\t", line.text[1]);
  return numbered || !is_skipped(line);
}

/// Whatever stands above a header is a title. If there is no header, every line is put back.
std::optional<TableHeader> find_header(LineReader& lines, const Engine& engine,
                                       const InputOptions& options) {
  const bool insist = options.format == InputFormat::table || options.column;
  std::vector<TextLine> seen;
  while (seen.size() < most_title_lines && (seen.empty() || insist || lines.is_ready())) {
    auto line = lines.next();
    if (!line) break;
    if (!may_be_header(*line)) continue;
    if (auto header = read_header(lines, *line, engine, options.column)) return header;
    seen.push_back(std::move(*line));
    if (!insist && !seen.back().defect && is_position(seen.back(), engine)) break;
  }
  if (insist) {
    const std::string wanted =
        options.column ? quote(*options.column) : "of positions (name it with --column)";
    throw WrongCall(fmt::format("{} has no header with a column {}", lines.file().name(), wanted));
  }
  for (; !seen.empty(); seen.pop_back()) lines.put_back(std::move(seen.back()));
  return std::nullopt;
}

}  // namespace

std::unique_ptr<ItemReader> detect_format(LineReader& lines, const Engine& engine,
                                          const InputOptions& options) {
  if (options.format != InputFormat::lines) {
    if (auto header = find_header(lines, engine, options)) {
      return std::make_unique<PositionTable>(lines, std::move(*header));
    }
  }
  return std::make_unique<PositionLines>(lines, engine);
}

}  // namespace plywood::app
