#include "app/commands/destination.hpp"

#include <fmt/core.h>

#include "app/errors.hpp"
#include "app/words.hpp"

namespace plywood::app {

namespace {

File open_output(const Options& options, const Inputs& inputs) {
  const OutputOptions& wanted = options.output;
  const std::string path = wanted.path.value_or("-");
  if (path == "-") options.refuse({"--resume"}, "without -o FILE");
  if (!wanted.path && !options.summary_path) options.refuse({"--force"}, "without -o FILE");
  if (wanted.resume) options.refuse({"--force"}, "with --resume");
  refuse_if_input(path, inputs);
  for (const auto& other : {options.game_options.book, options.summary_path}) {
    if (other && is_same_path(*other, path)) {
      throw WrongCall(fmt::format("{} is named twice, and would be destroyed", path));
    }
  }
  return claim_output(path, wanted.force || wanted.resume,
                      "add --resume to continue it or --force to overwrite it");
}

}  // namespace

void refuse_if_input(const std::string& path, const Inputs& inputs) {
  struct stat existing = File::standard_output().status();
  if ((path == "-" || stat(path.c_str(), &existing) == 0) && inputs.includes(existing)) {
    throw WrongCall(fmt::format("{} is also an input, and would be destroyed",
                                path == "-" ? "the output" : path));
  }
}

Destination::Destination(const Options& options, OutputFormat format, const std::string& header,
                         const Inputs& inputs)
    : output_(open_output(options, inputs)), counts_games_(format == OutputFormat::pgn) {
  const File& file = output_.file();
  if (file.is_own_regular_file()) {
    const Record run = describe_run(options, format);
    if (options.output.resume && file.status().st_size > 0) {
      ResumeFile::check(file.name(), run);
      kept_ = find_kept_records(file.name(), format, header);
    }
    resume_file_.emplace(file.name());
    // In this order, so that a kill never leaves old records under a new description.
    keep_only(file, kept_.bytes);
    if (kept_.count == 0) resume_file_->start(run);
  }
  if (kept_.bytes == 0) output_.write(header);
}

Summary Destination::catch_up(Inputs& inputs, const std::function<void(const Record&)>& take_note) {
  if (kept_.count == 0 || !resume_file_) return {};
  std::uint64_t records = 0;
  std::uint64_t last_index = 0;
  for (std::uint64_t passed = 0; passed < kept_.count;) {
    const auto item = inputs.next();
    if (!item) {
      throw WrongCall(fmt::format("cannot resume {}: it has more records than there are inputs",
                                  output_.file().name()));
    }
    records += item->is_input() ? 1 : 0;
    last_index = std::max(last_index, item->index);
    passed += (counts_games_ ? item->ended_game != nullptr : item->is_input()) ? 1 : 0;
  }
  bool failed = false;
  resume_file_->resume(last_index, [&](const Record& note) {
    failed = failed || note.contains("failed");
    if (take_note && !note.contains("failed")) take_note(note);
  });
  warn(fmt::format("resuming after {}", counted(records, "position")));
  return {records, kept_, failed};
}

void Destination::keep(const Record& note) const {
  if (resume_file_) resume_file_->add(note);
}

}  // namespace plywood::app
