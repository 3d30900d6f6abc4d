// The fields of a record, which every format for programs shares.
#pragma once

#include <string>
#include <vector>

#include "app/commands/record_writer.hpp"

namespace plywood::app {

/// Moves from `answer.fields`.
Record answer_record(const Item& item, const Problem& problem, Answer& answer);
Record error_record(const Item& item, const std::string& error);

/// Every field that a record of this run can have, flattened.
std::vector<CsvColumn> record_columns(const Work& work, const Layout& layout);

/// As much of a bad input as helps to find it.
std::string excerpt(const Item& item);

}  // namespace plywood::app
