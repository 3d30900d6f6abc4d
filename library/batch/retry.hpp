// The output of an earlier solve, which a run with a larger budget reads beside its inputs.
#pragma once

#include "library/batch/resume_file.hpp"

namespace plywood {

class EarlierOutput {
 public:
  /// Throws UsageError unless a run that differs from `run` only in its means wrote the file.
  EarlierOutput(std::string path, RunDescription run, RecordWriter& writer);

  /// Null if that run left the input unsolved, or stopped before it. The inputs come in order.
  /// Throws UsageError if the record is damaged, or is another input's.
  std::shared_ptr<const RecordText> record_of(const Input& input, const BuiltInGame& game);

 private:
  [[noreturn]] void refuse(std::string_view cause) const;
  void refuse_another_run(RunDescription run) const;

  std::string path_;
  RecordWriter& writer_;
  std::optional<ExactReader> in_;
};

}  // namespace plywood
