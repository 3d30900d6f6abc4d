#include "app/records/position_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "app/errors.hpp"
#include "app/records/position_lines.hpp"
#include "games/text.hpp"

namespace plywood::app {

namespace {

using Names = std::vector<std::string>;

constexpr std::size_t most_columns = 4096;

/// The likeliest columns of positions.
std::vector<std::size_t> candidates(const Names& names, const Engine& engine,
                                    const std::optional<std::string>& wanted) {
  std::vector<std::size_t> found;
  int best = 1;
  for (std::size_t column = 0; column < names.size(); ++column) {
    const std::string name = to_lower(trim(names[column]));
    const int rank = wanted ? int{name == to_lower(*wanted)} : engine.position_column_rank(name);
    if (rank > best) found.clear();
    best = std::max(best, rank);
    if (rank == best) found.push_back(column);
  }
  return found;
}

/// Gives nameless and repeated columns names of their own, so that no cell is lost in a record.
Names distinct(Names names) {
  std::set<std::string> taken;
  for (std::size_t column = 0; column < names.size(); ++column) {
    std::string& name = names[column];
    if (name.empty()) name = fmt::format("column_{}", column + 1);
    while (!taken.insert(name).second) name += fmt::format("_{}", column + 1);
  }
  return names;
}

bool all_empty(Names::const_iterator first, Names::const_iterator last) {
  return std::all_of(first, last, [](const std::string& field) { return field.empty(); });
}

}  // namespace

std::optional<TableHeader> read_header(const LineReader& lines, const TextLine& line,
                                       const Engine& engine,
                                       const std::optional<std::string>& wanted) {
  std::optional<TableHeader> header;
  std::vector<std::size_t> found;
  for (const char delimiter : {',', ';', '\t'}) {
    Names names = split_csv(line.text, delimiter).fields;
    auto columns = candidates(names, engine, wanted);
    if (columns.empty() || (header && header->names.size() >= names.size())) continue;
    header = {delimiter, std::move(names), columns.front()};
    found = std::move(columns);
  }
  if (header && header->names.size() > most_columns) {
    throw WrongCall(fmt::format("{}:{}: the table has {} columns, and at most {} are allowed",
                                lines.file().name(), line.number, header->names.size(),
                                most_columns));
  }
  if (header && found.size() > 1) {
    throw WrongCall(
        fmt::format("{}:{}: the positions could be in column {} or {}; choose with --column",
                    lines.file().name(), line.number, quote(header->names[found[0]]),
                    quote(header->names[found[1]])));
  }
  return header;
}

PositionTable::PositionTable(LineReader& lines, TableHeader header)
    : lines_(lines), header_(std::move(header)) {
  Names others = distinct(header_.names);
  others.erase(others.begin() + static_cast<std::ptrdiff_t>(header_.position));
  others_ = std::make_shared<const Names>(std::move(others));
}

std::optional<Item> PositionTable::next() {
  while (const auto line = lines_.next()) {
    if (is_skipped(*line)) continue;
    Item item = item_at(lines_, *line);
    if (item.error) return item;
    CsvRow row = read_row(*line);
    const bool empty = row.fields.size() > 1 && all_empty(row.fields.begin(), row.fields.end());
    if (empty || row.fields == header_.names) continue;  // joined files repeat the header
    fill(item, std::move(row));
    return item;
  }
  return std::nullopt;
}

/// A quoted field may span lines. If it is never properly closed, those lines are left to be rows.
CsvRow PositionTable::read_row(const TextLine& first) {
  constexpr std::size_t most_lines = 1000;
  // A lone column has no delimiter: `4,4,5,3` is one position.
  const char delimiter = header_.names.size() == 1 ? '\0' : header_.delimiter;
  CsvRow row = split_csv(first.text, delimiter);
  if (row.quoting != CsvRow::Quoting::open) return row;

  std::string text = first.text;
  std::vector<TextLine> more;
  CsvRow joined = row;
  while (joined.quoting == CsvRow::Quoting::open && more.size() < most_lines &&
         text.size() < longest_line) {
    auto line = lines_.next();
    if (!line) break;
    text += '\n' + line->text;
    if (contains(line->text, '"')) joined = split_csv(text, delimiter);
    more.push_back(std::move(*line));
  }
  if (joined.quoting == CsvRow::Quoting::closed) return joined;
  lines_.put_back(std::move(more));
  return row;
}

void PositionTable::fill(Item& item, CsvRow row) const {
  Names& fields = row.fields;
  const std::size_t width = header_.names.size();
  if (row.quoting == CsvRow::Quoting::open) {
    item.error = "a quoted field is never closed";
  } else if (fields.size() <= header_.position ||
             (fields.size() > width &&
              !all_empty(fields.begin() + static_cast<std::ptrdiff_t>(width), fields.end()))) {
    item.error = fmt::format("the row has {} fields, but the header has {}", fields.size(), width);
  } else {
    fields.resize(width);
    item.text = std::move(fields[header_.position]);
    fields.erase(fields.begin() + static_cast<std::ptrdiff_t>(header_.position));
    item.columns = others_;
    item.cells = std::move(fields);
  }
}

}  // namespace plywood::app
