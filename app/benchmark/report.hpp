#pragma once

#include <string>

#include "app/records/record.hpp"

namespace plywood::app {

/// One self-contained HTML page of benchmark results, with scaling charts.
std::string html_report(const Record& results);

}  // namespace plywood::app
