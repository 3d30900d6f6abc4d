// Puts an item and its answer together, as text in the chosen format.
#pragma once

#include <string>
#include <vector>

#include "app/commands/work.hpp"

namespace plywood::app {

/// What the inputs decide about the shape of the output.
struct Layout {
  std::vector<std::string> input_columns{};
  bool has_games = false;
  bool one_position = false;  ///< typed, and so shown at length in place of a table's row
};

class RecordWriter {
 public:
  RecordWriter(OutputFormat format, const Work& work, const Layout& layout);

  OutputFormat format() const { return format_; }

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
