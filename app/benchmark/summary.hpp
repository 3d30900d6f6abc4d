// Results in words and cells, the same in the terminal and in the report.
#pragma once

#include <string>
#include <vector>

#include "app/records/record.hpp"

namespace plywood::app {

using Cells = std::vector<std::string>;

std::vector<std::string> machine_lines(const Record& machine);
/// Empty if the headline was not measured.
std::vector<std::string> headline_lines(const Record& results);

Cells run_headings();
Cells run_cells(const Record& run);
/// What the less obvious headings mean.
std::vector<std::string> legend_lines();

/// All of the above, for a terminal.
std::string results_table(const Record& results);

/// Aligns the first `left_columns` to the left and the others to the right.
std::string aligned(const std::vector<Cells>& rows, std::size_t left_columns);

}  // namespace plywood::app
