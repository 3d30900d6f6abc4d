// Puts an item and its answer together, as text in the chosen format.
#pragma once

#include <string>
#include <vector>

#include "app/commands/batch.hpp"

namespace plywood::app {

class RecordWriter {
 public:
  /// `as_page` shows one position at length in place of a table's row.
  RecordWriter(OutputFormat format, const Work& work, const std::vector<std::string>& input_columns,
               bool as_page);

  Job::Showing showing() const;
  std::string header() const;

  Finished write(const Item& item, const Problem& problem, Answer answer) const;
  Finished write_error(const Item& item, const std::string& error) const;

 private:
  std::string for_programs(const Item& item, Record record) const;
  std::string for_people(const Item& item, const Problem& problem, const Answer& answer) const;

  OutputFormat format_;
  std::string heading_;
  bool as_page_;
  std::vector<CsvColumn> columns_;
};

}  // namespace plywood::app
