// A generated set as a file, which can be resumed.
#include <fmt/format.h>

#include <filesystem>

#include "core/text/text.hpp"
#include "library/batch/resume_file.hpp"
#include "library/generate/generation.hpp"

namespace plywood {
namespace {

/// The count is left out, so that a set can be made larger later.
RunDescription describe_set(const Position& start, const GenerateOptions& options) {
  const GenerateRequest& request = options.request;
  const GameOptions& game = start.game().options();
  const GameProperties& properties = start.game().properties();
  RunDescription run{{"command", "generate"},
                     {"--game", game.name},
                     {"--plies", fmt::format("{}-{}", request.least_plies, request.most_plies)},
                     {"--seed", std::to_string(request.seed)},
                     {"--hash", std::to_string(request.table_bytes / mebibyte)},
                     {"--shard", fmt::format("{}/{}", options.shard.first, options.shard.count)},
                     {"the start", start.text()}};
  if (request.level) run["--level"] = std::to_string(*request.level);
  if (!properties.size.empty()) run["--size"] = properties.size;
  if (!properties.rules.empty()) run["--rules"] = properties.rules;
  if (properties.moves_are_columns) run["--inarow"] = std::to_string(properties.in_a_row);
  if (game.zero_based) run["--zero-based"] = "";
  if (game.chess960) run["--chess960"] = "";
  return run;
}

class SetFile {
 public:
  /// Throws UsageError, and changes nothing, if the file may not be written or resumed.
  SetFile(const GenerateOptions& options, RunDescription run, Generation& generation)
      : options_(options), generation_(generation), file_(claim(options)) {
    if (!file_.is_own_regular_file()) return;
    if (options.resume && file_.status().st_size > 0) {
      check_header(run);
      take_kept_lines();
    }
    if (kept_lines_ > 0) return;
    file_.keep_only(0);
    ResumeFile(options.path).rewrite({std::move(run)}, {});
  }

  /// Hears of each position that the generation finds.
  void add(const std::string& text) {
    constexpr std::size_t buffer_bytes = 1 << 16;
    constexpr Seconds between_writes{0.25};
    if (options_.shard.holds(generation_.found())) add_own(text);
    if (buffer_.size() < buffer_bytes && Clock::now() - last_write_ < between_writes) return;
    flush();
    if (options_.on_progress) options_.on_progress(generation_.found());
  }

  void flush() {
    file_.write(std::exchange(buffer_, ""));
    last_write_ = Clock::now();
  }

 private:
  static File claim(const GenerateOptions& options) {
    const std::string notes = ResumeFile::path_for(options.path);
    const bool has_notes = options.path != "-" && ResumeFile::header_for(options.path);
    std::error_code absent;
    if (options.path != "-" && !has_notes && std::filesystem::file_size(notes, absent) > 0 &&
        !absent) {
      throw UsageError(fmt::format(
          "{} is not one of Plywood's resume files, and would be overwritten; move it away",
          notes));
    }
    return File::claim(options.path, options.force || options.resume,
                       has_notes ? "add `resume` to continue it or `force` to overwrite it"
                                 : "add `force` to overwrite it");
  }

  [[noreturn]] void refuse(std::string_view cause) const {
    throw UsageError(
        fmt::format("cannot resume {}: {}; `force` would start afresh", options_.path, cause));
  }

  void check_header(const RunDescription& run) const {
    const auto header = ResumeFile::header_for(options_.path);
    if (!header)
      refuse(ResumeFile::path_for(options_.path) + ", which says what wrote it, is missing");
    if (const std::string changes = header->changes_in(run); !changes.empty()) refuse(changes);
  }

  /// The last line is left to be found again, which shows that the file fits this run. A shard
  /// lacks the other shards' positions, so it must find all of its lines again.
  void take_kept_lines() try {
    ExactReader in(options_.path);
    while (const auto line = in.line()) {
      if (kept_lines_++ > 0 && options_.shard.count == 1) {
        generation_.recall(last_kept_);
        ++lines_;
      }
      last_kept_ = trim(*line);
      kept_bytes_ += line->size();
    }
    const std::uint64_t last = (kept_lines_ - 1) * options_.shard.count + options_.shard.first;
    if (kept_lines_ > 0 && last > options_.count) refuse("it has more positions than `count`");
  } catch (const InputError& error) {
    refuse(fmt::format("line {}: {}", kept_lines_ - 1, error.what()));
  }

  void add_own(const std::string& text) {
    if (++lines_ > kept_lines_) (buffer_ += text) += '\n';
    if (lines_ != kept_lines_) return;
    if (text != last_kept_) refuse("it has been changed since it was written");
    file_.keep_only(kept_bytes_);  // a torn line may follow
  }

  const GenerateOptions& options_;
  Generation& generation_;
  File file_;
  std::string buffer_;
  Clock::time_point last_write_ = Clock::now();
  std::uint64_t lines_ = 0;  ///< of this shard that have been found
  std::uint64_t kept_lines_ = 0;
  std::uint64_t kept_bytes_ = 0;
  std::string last_kept_;
};

}  // namespace

std::optional<std::uint64_t> generate_file(const Position& start, const GenerateOptions& options) {
  if (options.resume && options.path == "-") check_options(start.game(), {"resume"});
  if (options.resume && options.force) check_options(start.game(), {"output", "resume", "force"});
  Generation generation(start, options.request);
  generation.check_room(options.count);
  Cluster* const cluster = options.cluster;
  if (cluster != nullptr) cluster->enlist(generation.jobs());
  std::optional<ThreadAllowance> allowance;
  if (options.owns_machine)
    allowance.emplace(generation.jobs() + (cluster != nullptr ? cluster->remote_jobs() : 0));
  if (cluster != nullptr && !cluster->leads()) {
    generation.follow(*cluster, options.stop);
    return std::nullopt;
  }
  SetFile file(options, describe_set(start, options), generation);
  generation.find(
      options.count, [&](const std::string& text) { file.add(text); }, options.stop, cluster);
  file.flush();
  return generation.found();
}

}  // namespace plywood
