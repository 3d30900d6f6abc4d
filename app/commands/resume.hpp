// The file beside an output that says which run wrote it. docs/formats.md has its layout.
#pragma once

#include <functional>
#include <string>

#include "app/commands/options.hpp"
#include "app/records/record.hpp"

namespace plywood::app {

/// Everything that decides what a run writes.
Record describe_run(const Options& options, OutputFormat format);

/// The first line describes the run. Each further line is a note about one record: what the end of
/// the run needs and the output does not tell.
class ResumeFile {
 public:
  static constexpr int format_version = 1;

  /// Throws WrongCall, naming what differs, unless `output` was written by `run`.
  static void check(const std::string& output, const Record& run);

  /// Leaves what the file holds.
  explicit ResumeFile(const std::string& output);

  void start(const Record& run) const;
  /// Hands over the notes on the records up to `last_index`, and drops the others.
  void resume(std::uint64_t last_index, const std::function<void(const Record&)>& take_note) const;
  /// It has an `index`. Add it before its record is written.
  void add(const Record& note) const { file_.write(json_line(note)); }

 private:
  File file_;
};

}  // namespace plywood::app
