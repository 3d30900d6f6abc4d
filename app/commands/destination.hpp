// The output of a batch: opened safely, and continued if the run resumes.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "app/commands/resume.hpp"
#include "app/commands/summary.hpp"

namespace plywood::app {

class Destination {
 public:
  /// Throws WrongCall, and changes nothing, if the output may not be written or resumed.
  Destination(const Options& options, OutputFormat format, const std::string& header,
              const Inputs& inputs);

  /// Reads past the inputs whose records are kept, and returns the summary of those.
  Summary catch_up(Inputs& inputs, const std::function<void(const Record&)>& take_note);

  Output& output() { return output_; }
  /// Keeps a note for a run that resumes this one.
  void keep(const Record& note) const;

 private:
  Output output_;
  KeptRecords kept_;
  bool counts_games_;
  std::optional<ResumeFile> resume_file_;
};

/// Throws WrongCall if writing `path` would destroy an input.
void refuse_if_input(const std::string& path, const Inputs& inputs);

}  // namespace plywood::app
