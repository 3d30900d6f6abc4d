#include <fmt/format.h>

#include <algorithm>

#include "core/text/text.hpp"
#include "core/text/words.hpp"
#include "library/benchmark/report.hpp"

namespace plywood::bench {
namespace {

using Lines = std::vector<std::string>;

/// With an empty line between each two that have any text.
std::string paragraphs(const std::vector<Lines>& all) {
  std::string text;
  for (const Lines& lines : all) {
    std::string paragraph;
    for (const std::string& line : lines) paragraph += line.empty() ? "" : printable(line) + '\n';
    text += text.empty() || paragraph.empty() ? paragraph : '\n' + paragraph;
  }
  return text;
}

Lines as_warnings(Lines warnings) {
  for (std::string& warning : warnings) warning.insert(0, "Warning: ");
  return warnings;
}

/// Aligns the first `left_columns` to the left and the others to the right.
Lines aligned(std::vector<TableRow> rows, std::size_t left_columns) {
  std::vector<std::size_t> widths;
  for (TableRow& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) {
      row[i] = printable(row[i]);
      widths[i] = std::max(widths[i], row[i].size());
    }
  }
  Lines lines;
  for (const TableRow& row : rows) {
    std::string& line = lines.emplace_back();
    for (std::size_t i = 0; i < row.size(); ++i) {
      line +=
          fmt::format(fmt::runtime(i < left_columns ? "{:<{}}  " : "{:>{}}  "), row[i], widths[i]);
    }
    line.erase(line.find_last_not_of(' ') + 1);
  }
  return lines;
}

Lines lines_of(const Table& table) {
  if (table.sections.empty()) return {};
  std::vector<TableRow> rows{table.headings};
  for (const auto& section : table.sections)
    rows.insert(rows.end(), section.begin(), section.end());
  return aligned(rows, table.section_columns + 1);
}

Lines lines_of(const BarChart& chart) {
  constexpr double longest_bar = 30;
  double highest = 0;
  for (const BarChart::Bar& bar : chart.bars) highest = std::max(highest, bar.length.value);
  std::vector<TableRow> rows;
  for (const BarChart::Bar& bar : chart.bars) {
    const long length = std::lround(longest_bar * bar.length.value / highest);
    rows.push_back({bar.name, bar.detail, std::string(length, bar.ink == Ink::pale ? '.' : '#'),
                    bar.length_text});
  }
  Lines lines = aligned(rows, 4);
  lines.insert(lines.begin(), chart.title);
  return lines;
}

Lines lines_of(const Landmark& deep_blue) {
  Lines lines = wrapped(about_deep_blue, 100);
  lines.insert(lines.begin(), deep_blue.caption);
  return lines;
}

}  // namespace

std::string to_table(const Results& results) {
  if (results.options.score) {
    Lines lines = as_warnings(results.warnings);
    lines.insert(lines.begin(), score_text(results.score.value()));
    return paragraphs({lines});
  }
  Lines setting = setting_lines(results);
  setting.insert(setting.begin(), results.label);
  const Table table = table_of(results);
  return paragraphs({setting, lines_of(table), table.legend, headline_lines(results),
                     as_warnings(results.warnings)});
}

std::string to_table(const Comparison& comparison) {
  const Verdict& verdict = comparison.verdict;
  Lines answer{verdict.sentence, verdict.basis};
  answer.insert(answer.end(), verdict.caveats.begin(), verdict.caveats.end());
  answer.push_back(doubt_text(comparison));
  Lines machines;
  for (const auto& [name, results] : comparison.machines) {
    machines.push_back(fmt::format("{}: {}, {}", name, results.machine.cpu,
                                   counted(results.machine.allowed_cpus, "CPU")));
  }
  const std::optional<BarChart> chart = headline_chart(comparison);
  const Table table = table_of(comparison);
  return paragraphs({answer, chart ? lines_of(*chart) : Lines(),
                     chart && chart->landmark ? lines_of(*chart->landmark) : Lines(),
                     as_warnings(comparison.warnings), machines, lines_of(table), table.legend});
}

}  // namespace plywood::bench
