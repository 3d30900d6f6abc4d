#include "library/batch/retry.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "core/text/text.hpp"

namespace plywood {

EarlierOutput::EarlierOutput(std::string path, RunDescription run, RecordWriter& writer)
    : path_(std::move(path)), writer_(writer) {
  if (!std::filesystem::is_regular_file(path_)) refuse("there is no such file");
  refuse_another_run(std::move(run));
  in_.emplace(path_);
  for (std::string header; header != writer.header();) {
    const auto lines = writer.next_record(*in_);
    header += lines.value_or("");
    if (!lines || !writer.header().starts_with(header)) {
      refuse("its columns are not those of this run");
    }
  }
}

std::shared_ptr<const RecordText> EarlierOutput::record_of(const Input& input,
                                                           const BuiltInGame& game) {
  while (auto text = writer_.next_record(*in_)) {
    Fields fields = writer_.read_back(*text).value_or(Fields());
    const Fields index = fields["index"];
    if (index.is_number_unsigned() && index < input.index) continue;  // this run was resumed
    if (index != input.index || !writer_.is_text_of(*text, read_record(input, game))) {
      refuse(
          fmt::format("the record of {} is missing, damaged or of another position", input.source));
    }
    RecordText kept{.index = input.index,
                    .text = std::move(*text),
                    .share_read = static_cast<float>(input.share_read),
                    .status = status_in(fields),
                    .correct = correct_in(fields)};
    return kept.status == Status::unsolved ? nullptr
                                           : std::make_shared<const RecordText>(std::move(kept));
  }
  return nullptr;
}

void EarlierOutput::refuse(std::string_view cause) const {
  throw UsageError(fmt::format("cannot retry {}: {}", printable(path_), cause));
}

void EarlierOutput::refuse_another_run(RunDescription run) const {
  auto header = ResumeFile::header_for(path_);
  if (!header)
    refuse(ResumeFile::path_for(path_) + ", which says what wrote it, is missing or damaged");
  if (header->version > ResumeFile::format_version) refuse("a later release of Plywood wrote it");
  for (const std::string_view means :
       split("--nodes --time --search --threads --hash --book --no-book --retry")) {
    header->run.erase(std::string(means));
    run.erase(std::string(means));
  }
  if (const std::string changes = header->changes_in(run); !changes.empty()) refuse(changes);
  if (std::ranges::count(split("jsonl csv tsv"), run["--format"]) == 0) {
    refuse("only JSON Lines, CSV and TSV say which rows are unsolved");
  }
  if (header->has_checksums() &&
      !ResumeFile(path_).has_written("output", WrittenText::in_file(path_))) {
    refuse("it has been edited, or saved again by another program, since its run wrote it");
  }
}

}  // namespace plywood
