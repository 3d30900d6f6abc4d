#include "library/batch/destination.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <ranges>
#include <utility>

namespace plywood {
namespace {

std::optional<struct stat> status_of_output(const std::string& path) {
  struct stat status = File::standard_output().status();
  if (path != "-" && stat(path.c_str(), &status) != 0) return std::nullopt;
  return status;
}

/// Whether or not the file exists yet.
bool is_same_path(const std::string& a, const std::string& b) {
  namespace fs = std::filesystem;
  std::error_code error;
  const auto resolved = [&](const std::string& path) {
    return fs::weakly_canonical(fs::current_path(error) / path, error);
  };
  return fs::equivalent(a, b, error) || (resolved(a) == resolved(b) && !error);
}

/// The shell may have opened a named file as standard output.
bool is_same_output(const std::string& a, const std::string& b) {
  const auto one = status_of_output(a);
  const auto other = status_of_output(b);
  return is_same_path(a, b) || (one && other && S_ISREG(one->st_mode) &&
                                one->st_dev == other->st_dev && one->st_ino == other->st_ino);
}

/// `others` are the files that the run needs beside its inputs.
void refuse_clashes(const std::vector<Output>& outputs, Inputs& inputs, const Names& others) {
  Names written;
  for (const Output& output : std::views::reverse(outputs)) written.push_back(output.path);
  if (written.back() != "-") written.push_back(ResumeFile::path_for(outputs[0].path));
  for (const std::string& path : written) {
    const std::string name = path == "-" ? "the output" : path;
    if (const auto status = status_of_output(path); status && inputs.includes(*status)) {
      throw UsageError(fmt::format("{} is also an input, and would be destroyed", name));
    }
    const auto is_it = [&](const std::string& other) { return is_same_output(other, path); };
    if (std::ranges::count_if(written, is_it) > 1 || std::ranges::any_of(others, is_it)) {
      throw UsageError(fmt::format("{} is named twice, and would be destroyed", name));
    }
  }
}

/// The records' output, and then the overviews. It locks those that exist, but makes and changes
/// none. Throws UsageError if one is in use, is an input, or has the name of another.
std::vector<Output> claim_outputs(const OutputOptions& options, const Answerer& answerer,
                                  Inputs& inputs) {
  const ReadContext& context = inputs.context();
  std::vector<Output> all;
  all.push_back({"output", options.path});
  if (options.summary)
    all.push_back(
        {"summary", *options.summary, cards_by_player(context.game, options.by), "player,games,"});
  if (options.games)
    all.push_back({"games", *options.games, cards_by_game(context.game), "game,side,"});
  if (options.report) {
    auto page = review_page(context.game, answerer.review_method(), context.player.has_value(),
                            context.warn);
    all.push_back({"report", *options.report, std::move(page), "<!doctype html>"});
  }
  if (options.puzzles) all.push_back({"puzzles", *options.puzzles, puzzle_table(), "PuzzleId,"});
  Names others;
  for (const auto& other :
       {context.game.options().book, proof_of(answerer.query()), options.retry}) {
    if (other) others.push_back(*other);
  }
  if (options.retry) others.push_back(ResumeFile::path_for(*options.retry));
  refuse_clashes(all, inputs, others);
  for (Output& output : all) {
    if (status_of_output(output.path))
      output.file.emplace(File::claim(output.path, /*may_exist=*/true));
  }
  return all;
}

bool is_pipe(const std::string& argument) {
  std::error_code not_a_file;
  return argument == "-" || std::filesystem::is_other(argument, not_a_file);
}

}  // namespace

Destination::Destination(const OutputOptions& options, const DescribeRun& describe,
                         const Answerer& answerer, RecordWriter& writer, Inputs& inputs)
    : options_(options),
      writer_(writer),
      outputs_(claim_outputs(options, answerer, inputs)),
      reads_pipe_(std::ranges::any_of(inputs.context().options.arguments, is_pipe)) {
  if (records().is_own_file()) {
    resume_file_.emplace(options.path);
    header_.run = describe();
  }
  EarlierRun earlier;
  if (options.resume && resume_file_) {
    earlier = find_earlier_run(outputs_, header_.run, writer, inputs);
  } else if (!options.force) {
    refuse_to_overwrite();
  }
  if (earlier.outcome) {
    was_finished_ = true;
    summary_ = *earlier.outcome;
    summary_.earlier_records = std::exchange(summary_.records, 0);
  } else {
    if (resume_file_) make_way_for_resume_file(inputs.context().warn);
    go_on_from(earlier);
  }
  start_ = Clock::now();
}

void Destination::refuse_to_overwrite() const {
  for (const Output& output : outputs_) {
    if (output.path == "-" || output.size() == 0) continue;
    const bool may_resume = !output.overview && ResumeFile::header_for(output.path);
    throw UsageError(fmt::format("{} exists and is not empty; add {}`force` to overwrite it",
                                 output.path, may_resume ? "`resume` to continue it or " : ""));
  }
}

void Destination::make_way_for_resume_file(const Warn& warn) const {
  const std::string path = ResumeFile::path_for(options_.path);
  if (!std::filesystem::exists(path) || std::filesystem::is_empty(path) ||
      ResumeFile::header_for(options_.path)) {
    return;
  }
  if (options_.force) return back_up(path, "is not one of Plywood's resume files", warn);
  throw UsageError(fmt::format(
      "{} is not one of Plywood's resume files, and would be overwritten; move it away", path));
}

void Destination::go_on_from(const EarlierRun& earlier) {
  for (Output& output : outputs_) {
    if (!output.file) output.file.emplace(File::claim(output.path, /*may_exist=*/false));
  }
  // The files are cut first, so that a kill never leaves old text under a new description.
  for (Output& output : outputs_) output.file->keep_only(output.overview ? 0 : earlier.kept.bytes);
  if (earlier.kept.bytes == 0) records().buffer = writer_.header();
  if (!resume_file_) return;

  records().written = WrittenText::in_file(options_.path);
  resume_file_->note_text(records().option, records().written);
  header_.first_version = earlier.first_version;
  summary_.earlier_records = earlier.caught.records;
  summary_.statuses = earlier.kept.statuses;
  summary_.has_failure = resume_file_->rewrite(
      header_, {.last_index = earlier.caught.last_index,
                .on_digest = [&](const Digest& move) { add_to_overviews(move); }});
}

void Destination::add_to_summary(const RecordText& record) {
  if (summary_.records++ == 0 && summary_.earlier_records > 0) first_share_ = record.share_read;
  summary_.share_done = (record.share_read - first_share_) / (1.000001 - first_share_);
  summary_.nodes += record.nodes;
  count_status(summary_.statuses, record.status, record.correct);
  count_grade(summary_.statuses, record.grade);
  summary_.has_failure = summary_.has_failure || record.is_failure();
  if (summary_.advice.empty()) summary_.advice = record.advice;
}

void Destination::add_to_overviews(const Digest& move) {
  for (Output& output : overviews()) output.buffer += output.overview->add(move);
}

void Destination::write(RecordText& record) {
  constexpr std::size_t buffer_bytes = 1 << 20;
  const std::scoped_lock lock(mutex_);
  if (resume_file_ && record.is_failure() && !summary_.has_failure)
    resume_file_->note_failure(record.index);
  if (record.digest && !overviews().empty()) {
    if (resume_file_) resume_file_->note_digest(record.index, *record.digest);
    add_to_overviews(*record.digest);
  }
  if (record.index > 0) add_to_summary(record);
  writer_.in_order(record);
  records().buffer += record.text;
  if (records().buffer.size() >= buffer_bytes) write_buffers();
}

void Destination::flush(const std::function<void(const Summary&)>& look) {
  const std::scoped_lock lock(mutex_);
  write_buffers();
  summary_.seconds = Seconds(Clock::now() - start_).count();
  if (look) look(summary_);
}

void Destination::flush_for_reader() {
  if (!resume_file_) flush();
}

/// Text is noted before it is written, so whatever a kill leaves of it is recognised.
void Destination::write_buffers() {
  if (std::exchange(has_failed_, true)) return;
  for (Output& output : outputs_) {
    if (!resume_file_ || output.buffer.empty()) continue;
    const std::uint64_t lines_before = output.written.lines;
    output.written.add(output.buffer);
    resume_file_->note_text(output.option,
                            output.written.with_last(output.written.lines - lines_before + 1));
  }
  if (resume_file_) resume_file_->save();
  for (Output& output : outputs_) {
    if (output.buffer.empty()) continue;
    if (options_.before_writing) options_.before_writing();
    output.file->write_text(std::exchange(output.buffer, ""));
  }
  has_failed_ = false;
}

Summary Destination::finish(bool complete) {
  if (!was_finished_) {
    for (Output& output : overviews()) output.buffer += output.overview->finish(complete);
    write_buffers();
    if (complete && resume_file_) shrink_resume_file();
  }
  summary_.seconds = Seconds(Clock::now() - start_).count();
  return summary_;
}

/// A pipe also ends when its writer is killed, so a run that reads one never counts as finished.
void Destination::shrink_resume_file() {
  for (const Output& output : outputs_) {
    fdatasync(output.file->descriptor());
    const std::uint64_t lines = output.overview && !reads_pipe_ ? 1 : WrittenText::lines_remembered;
    resume_file_->note_text(output.option, output.written.with_last(lines));
  }
  Summary whole = summary_;
  whole.records += whole.earlier_records;
  if (!reads_pipe_) resume_file_->note_outcome(whole);
  resume_file_->rewrite(header_, {.last_index = UINT64_MAX, .with_digests = reads_pipe_});
}

}  // namespace plywood
