#include "library/batch/read/position_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace plywood {

namespace {

bool all_empty(Names::const_iterator first, Names::const_iterator last) {
  return std::all_of(first, last, [](const std::string& field) { return field.empty(); });
}

}  // namespace

std::optional<TableHeader> read_header(const LineReader& lines, const TextLine& line,
                                       const BuiltInGame& game,
                                       const std::optional<std::string>& wanted) {
  std::optional<TableHeader> header;
  std::vector<std::size_t> found;
  for (const char delimiter : {',', ';', '\t'}) {
    Names names = split_csv(line.text, delimiter).fields;
    auto columns = position_columns(names, game, wanted);
    if (columns.empty() || (header && header->names.size() >= names.size())) continue;
    header = {delimiter, std::move(names), columns.front()};
    found = std::move(columns);
  }
  if (header && header->names.size() > most_columns) {
    throw UsageError(fmt::format("{}:{}: the table has {} columns, and at most {} are allowed",
                                 lines.file().name(), line.number, header->names.size(),
                                 most_columns));
  }
  if (header && found.size() > 1) {
    throw UsageError(fmt::format("{}:{}: {}", lines.file().name(), line.number,
                                 ambiguity(header->names, found)));
  }
  return header;
}

PositionTable::PositionTable(LineReader& lines, TableHeader header, ReadContext& context)
    : lines_(lines), header_(std::move(header)), context_(context) {}

std::optional<Input> PositionTable::next() {
  while (const auto line = lines_.next()) {
    if (is_blank(*line)) continue;
    Input input = input_at(lines_, *line);
    if (input.error) return input;
    auto [row, more_lines] = read_row(*line);
    if (row.fields == header_.names) continue;  // joined files repeat the header
    if (is_comment(*line) && !is_row_despite_hash_sign(row, input)) continue;
    lines_.skip(more_lines);
    if (row.fields.size() > 1 && all_empty(row.fields.begin(), row.fields.end())) continue;
    if (std::exchange(header_.is_guessed, false) && !context_.options.column) {
      context_.warn(
          fmt::format("{} has no header, so positions are read from its column {}; --column takes "
                      "another number",
                      lines_.file().name(), header_.position + 1));
    }
    fill(input, std::move(row));
    return input;
  }
  return std::nullopt;
}

/// The row, and how many more lines its quoted fields span. If one is never properly closed, those
/// lines are left to be rows.
std::pair<CsvRow, std::size_t> PositionTable::read_row(const TextLine& first) {
  constexpr std::size_t most_lines = 1000;
  // A lone column has no delimiter: `4,4,5,3` is one position.
  const char delimiter = header_.names.size() == 1 ? '\0' : header_.delimiter;
  CsvRow row = split_csv(first.text, delimiter);
  if (!row.is_open) return {std::move(row), 0};

  // Giving up at the first sign of a stray quote keeps a file full of them from being read again
  // from every line.
  CsvRow joined = row;
  for (std::size_t more = 0; more < most_lines && joined.fields.size() <= header_.names.size();) {
    const TextLine* line = lines_.peek(more++);
    if (line == nullptr) break;
    continue_csv(joined, line->text, delimiter);
    if (joined.is_malformed) break;
    if (!joined.is_open) return {std::move(joined), more};
  }
  return {std::move(row), 0};
}

bool PositionTable::is_row_despite_hash_sign(const CsvRow& row, Input& input) {
  if (!row.is_open && row.fields.size() == header_.names.size() &&
      try_to_read(context_.game, row.fields[header_.position], roles_.form)) {
    input.warnings.emplace_back(
        "the line starts with #, but is read as a row since it fits the table");
    return context_.takes_newer_input(input.source);
  }
  if (!std::exchange(has_skipped_comment_, true)) {
    context_.warn(input.source +
                  " starts with # and is no good row, so it is skipped as a comment");
  }
  return false;
}

void PositionTable::fill(Input& input, CsvRow row) const {
  Names& fields = row.fields;
  const std::size_t width = header_.names.size();
  if (row.is_open) {
    input.error = "a quoted field is never closed";
  } else if (fields.size() <= header_.position ||
             (fields.size() > width &&
              !all_empty(fields.begin() + static_cast<std::ptrdiff_t>(width), fields.end()))) {
    input.error = fmt::format("the row has {} fields, but the header has {}", fields.size(), width);
  } else {
    input.text = std::move(fields[header_.position]);
    fields.erase(fields.begin() + static_cast<std::ptrdiff_t>(header_.position));
    fields.resize(width - 1);
    fields.shrink_to_fit();
    input.form = roles_.form;
    input.columns = others_;
    input.cells = std::move(fields);
    input.rival_cell = roles_.rival_cell;
  }
}

}  // namespace plywood
