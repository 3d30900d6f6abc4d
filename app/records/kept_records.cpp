#include "app/records/kept_records.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <fstream>

#include "app/errors.hpp"
#include "app/records/csv.hpp"
#include "app/records/pgn_games.hpp"
#include "app/records/record.hpp"
#include "games/text.hpp"

namespace plywood::app {

namespace {

/// Only whole lines, with their breaks.
bool append_line(std::istream& in, std::string& text) {
  std::string line;
  if (!std::getline(in, line) || in.eof()) return false;
  (text += line) += '\n';
  return true;
}

/// A line, or in CSV as many as a quoted field spans.
std::optional<std::string> next_row(std::istream& in, OutputFormat format) {
  std::string row;
  while (append_line(in, row)) {
    if (format != OutputFormat::csv || std::count(row.begin(), row.end(), '"') % 2 == 0) return row;
  }
  return std::nullopt;
}

void tally(KeptRecords& kept, std::string_view status, std::string_view correct) {
  kept.errors += status == "error" ? 1 : 0;
  kept.unsolved += status == "unsolved" ? 1 : 0;
  kept.checked += correct == "true" || correct == "false" ? 1 : 0;
  kept.correct += correct == "true" ? 1 : 0;
}

/// False if the row is damaged.
bool take_row(KeptRecords& kept, const std::string& row, OutputFormat format,
              const std::vector<std::string>& columns) {
  if (format == OutputFormat::jsonl) {
    const Record record = Record::parse(row, nullptr, false);
    if (!record.is_object() || !record.contains("status") || !record["status"].is_string()) {
      return false;
    }
    tally(kept, record["status"].get<std::string>(), record.value("correct", Record()).dump());
  } else if (format == OutputFormat::csv) {
    const auto fields = split_csv(row, ',').fields;
    if (fields.size() != columns.size()) return false;
    const auto field = [&](std::string_view name) {
      return fields.at(std::find(columns.begin(), columns.end(), name) - columns.begin());
    };
    tally(kept, field("status"), field("correct"));
  }
  return !contains(row, '\0');
}

/// A table's warnings stand below their row, so its last row may not be whole, and is done again.
KeptRecords kept_table_rows(std::istream& in, std::uint64_t offset) {
  KeptRecords kept{offset};
  for (std::uint64_t rows = 0; const auto line = next_row(in, OutputFormat::table);) {
    if (!trim(*line).starts_with("warning:")) kept = {offset, rows++};
    offset += line->size();
  }
  return kept;
}

/// The last game is always done again: nothing marks the end of one that had an error.
KeptRecords kept_games(const std::string& path) {
  const AbortFlag never;
  LineReader lines(File::open(path, O_RDONLY), never);
  GameSplitter splitter(lines);
  KeptRecords kept;
  std::uint64_t last_start = 1;
  for (std::uint64_t games = 0; splitter.next(); ++games) {
    kept.count = games;
    last_start = splitter.first_line();
  }
  std::ifstream in(path, std::ios::binary);
  for (std::string line; kept.count > 0 && --last_start > 0 && std::getline(in, line);) {
    kept.bytes += line.size() + 1;
  }
  return kept;
}

}  // namespace

KeptRecords find_kept_records(const std::string& path, OutputFormat format,
                              const std::string& header) {
  if (format == OutputFormat::pgn) return kept_games(path);
  std::ifstream in(path, std::ios::binary);
  if (!in) throw WrongCall(fmt::format("cannot read {}", path));
  if (!header.empty()) {
    const auto first = next_row(in, format);
    if (!first) return {};
    if (*first != header) {
      throw WrongCall(fmt::format("cannot resume {}: its columns are not those of this run", path));
    }
  }
  if (format == OutputFormat::table) {
    return header.empty() ? KeptRecords{} : kept_table_rows(in, header.size());
  }

  const auto columns = split_csv(header, ',').fields;
  KeptRecords kept{header.size()};
  for (; const auto row = next_row(in, format); ++kept.count) {
    if (!take_row(kept, *row, format, columns)) {
      if (!next_row(in, format)) break;
      throw WrongCall(fmt::format("cannot resume {}: record {} is damaged", path, kept.count + 1));
    }
    kept.bytes += row->size();
  }
  return kept;
}

}  // namespace plywood::app
