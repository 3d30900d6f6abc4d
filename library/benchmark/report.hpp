// Results for people, in the terminal and as HTML pages, alone or side by side.
#pragma once

#include "library/benchmark/chart.hpp"
#include "library/benchmark/comparison.hpp"

namespace plywood::bench {

// What both show, in wording.cpp

using TableRow = std::vector<std::string>;

struct Table {
  TableRow headings;
  /// So many columns at the left are the same in all rows of a section. The next names the row.
  std::size_t section_columns;
  std::vector<std::vector<TableRow>> sections{};
  std::vector<std::string> legend{};  ///< what the less obvious headings mean
};

/// "Plywood score 1: 33100000 +/- 400000 positions a second"
std::string score_text(const ScoreReport& score);
/// The machine, the program and the date.
std::vector<std::string> setting_lines(const Results& results);
/// Empty if the headline was not measured.
std::vector<std::string> headline_lines(const Results& results);
/// To fewer digits if the run has only one sample.
std::string rate_text(const RunResult& run, double rate);
/// "16.6% of Deep Blue's 200 M". Every ratio to Deep Blue is this one, of the headline's median.
std::string deep_blue_share_text(double headline_rate);
extern const std::string_view about_deep_blue;
/// Names the machines that have warnings of their own. Empty if none has.
std::string doubt_text(const Comparison& comparison);

Table table_of(const Results& results);
Table table_of(const Comparison& comparison);

// The charts of results, in figures.cpp

/// With Deep Blue's line, or nothing if there is no line to draw.
std::optional<LineChart> headline_chart(const Results& results);
std::vector<LineChart> other_charts(const Results& results);
/// Of the runs that the verdict goes by.
std::optional<BarChart> headline_chart(const Comparison& comparison);
std::vector<BarChart> other_charts(const Comparison& comparison);

// For a terminal, in terminal.cpp

std::string to_table(const Results& results);
std::string to_table(const Comparison& comparison);

// Pages, in report.cpp

/// How one machine scales.
std::string html_report(const Results& results);
/// Several machines side by side.
std::string html_report(const Comparison& comparison);

}  // namespace plywood::bench
