// Puts an item and its answer together as text. Each output format is a class in the .cpp.
#pragma once

#include <memory>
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
  virtual ~RecordWriter() = default;

  /// What `Answer::shown` should hold.
  virtual Job::Showing showing() const { return Job::Showing::nothing; }
  /// Is the text made of whole games, by `Work::in_order`, and not of records?
  virtual bool writes_games() const { return false; }

  // Each text ends in a line break, unless it is empty.
  virtual std::string header() const { return ""; }
  /// May move from `answer.fields`.
  virtual std::string answer_text(const Item& item, const Problem& problem,
                                  Answer& answer) const = 0;
  virtual std::string error_text(const Item& item, const std::string& error) const = 0;
};

std::unique_ptr<RecordWriter> make_writer(OutputFormat format, const Work& work,
                                          const Layout& layout);

}  // namespace plywood::app
