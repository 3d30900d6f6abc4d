#include "library/batch/resume_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "core/text/bytes.hpp"
#include "core/text/text.hpp"

namespace plywood {

PLYWOOD_JSON(WrittenText, bytes, lines, opening, checksums)
PLYWOOD_JSON(StatusCounts, errors, unsolved, checked, correct, points, most_points, played,
             lossless, loss)
PLYWOOD_JSON(Summary, records, statuses, has_failure)

namespace {

/// Of a file of over 256 MiB, evenly spaced blocks stand for the whole.
std::string fingerprint(const File& file) {
  constexpr off_t most_blocks = 256;
  constexpr off_t block = 1 << 20;
  const off_t size = file.status().st_size;
  std::uint32_t checksum = 0;
  for (off_t offset = 0; offset < size; offset += std::max(block, size / most_blocks))
    checksum = crc32_of(file.read_at(offset, block), checksum);
  return fmt::format(" ({} bytes, checksum {:08x})", size, checksum);
}

Digest digest_of_release_1(const Fields& note) {
  return {.player = note.at("player"),
          .is_first_move = note.at("first"),
          .judgement = Judgement{note.at("loss"), note.at("accuracy"), note.at("mark")}};
}

/// Releases 1 and 2 took options that did nothing, and more names for the formats of input. Their
/// runs go on under the call that means the same today.
void migrate_options(RunDescription& run) {
  const auto is = [&](const char* option, std::string_view values) {
    return run.contains(option) && std::ranges::count(split(values), run.at(option)) > 0;
  };
  if (!is("--game", "connect4")) run.erase("--no-book");
  if (!is("--game", "chess pentago") || is("--search", "minimax")) run.erase("--full-width");
  if (is("--search", "minimax")) run.erase("--hash");
  if (is("command", "annotate") && is("--format", "pgn table")) {
    run.erase("--pov");
    run.erase("--multipv");
  }
  if (is("--input-format", "auto")) run.erase("--input-format");
  if (is("--input-format", "fen epd moves grid uci")) run["--input-format"] = "lines";
  if (is("--input-format", "csv tsv")) run["--input-format"] = "table";
  if (is("--input-format", "jsonl")) run["--input-format"] = "json";
}

std::string file_key(std::string_view option) { return fmt::format("--{}", option); }

constexpr std::size_t opening_bytes = 16;
constexpr std::size_t checksum_digits = 8;

/// Lines count from 1. Empty if that one is not remembered.
std::string_view checksum_after(const WrittenText& text, std::uint64_t line) {
  const std::string_view all = text.checksums;
  if (line > text.lines || text.lines - line >= all.size() / checksum_digits) return {};
  return all.substr(all.size() - (text.lines - line + 1) * checksum_digits, checksum_digits);
}

}  // namespace

WrittenText WrittenText::in_file(const std::string& path) {
  WrittenText text;
  ExactReader in(path);
  for (std::string block; !(block = in.block()).empty();) text.add(block);
  return text;
}

void WrittenText::add(std::string_view text) {
  *this = with_last(lines_remembered);
  for (const unsigned char byte : text.substr(0, opening_bytes - opening.size() / 2)) {
    opening += fmt::format("{:02x}", byte);
  }
  bytes += text.size();
  for (std::size_t end = 0; (end = text.find('\n')) != std::string_view::npos; ++lines) {
    running_checksum = crc32_of(text.substr(0, end + 1), running_checksum);
    checksums += fmt::format("{:08x}", running_checksum);
    text.remove_prefix(end + 1);
  }
  running_checksum = crc32_of(text, running_checksum);
}

WrittenText WrittenText::with_last(std::uint64_t count) const {
  const std::size_t digits = std::min<std::size_t>(count * checksum_digits, checksums.size());
  return {bytes, lines, opening, checksums.substr(checksums.size() - digits), running_checksum};
}

/// A torn last line has no checksum. It passes if this text is long enough to have held it.
bool WrittenText::starts_with(const WrittenText& start) const {
  return start.bytes <= bytes && opening.starts_with(start.opening) &&
         (start.lines == 0 ||
          checksum_after(*this, start.lines) == checksum_after(start, start.lines));
}

std::string describe_input(const std::string& argument) {
  struct stat status = {};
  if (argument == "-" || stat(argument.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) {
    return argument;
  }
  return argument + fingerprint(File::open(argument));
}

std::string unused_name(const std::string& wanted) {
  std::string name = wanted;
  for (int number = 2; exists(std::filesystem::symlink_status(name)); ++number) {
    name = fmt::format("{}.{}", wanted, number);
  }
  return name;
}

std::string ResumeFile::Header::changes_in(const RunDescription& other) const {
  RunDescription both = run;
  both.insert(other.begin(), other.end());
  std::vector<std::string> found;
  for (const auto& [name, value] : both) {
    const auto shown = [&key = name](const RunDescription& in) -> std::string {
      if (!in.contains(key)) return "not given";
      // As the file would hold it, if a name is not UTF-8.
      return in.at(key).empty() ? "given" : parse_json(json_line(in.at(key))).dump();
    };
    if (shown(run) != shown(other)) {
      found.push_back(fmt::format("{} was {} and is now {}", name, shown(run), shown(other)));
    }
  }
  return fmt::to_string(fmt::join(found, "; "));
}

std::optional<ResumeFile::Header> ResumeFile::header_for(const std::string& output) try {
  Fields fields = parse_json(ExactReader(path_for(output)).line().value_or(""));
  if (!fields.contains("command")) return std::nullopt;
  const int version = fields.at("format_version");
  const int first_version = fields.value("first_version", version);
  fields.erase("format_version");
  fields.erase("first_version");
  Header header{fields, version, first_version};
  if (version < 3) migrate_options(header.run);
  return header;
} catch (const Fields::exception&) {
  return std::nullopt;
}

void ResumeFile::for_each_note(std::string_view key,
                               const std::function<void(const Fields&)>& take) const try {
  const std::string member = fmt::format("\"{}\":", key);
  ExactReader in(path_);
  while (const auto line = in.line()) {
    if (line->find(member) == std::string::npos) continue;  // which saves parsing it
    if (const Fields note = parse_json(*line); note.contains(key)) take(note);
  }
} catch (const Fields::exception&) {
  throw UsageError(fmt::format("{} is damaged; `force` would start afresh", path_));
}

bool ResumeFile::has_written(std::string_view option, const WrittenText& text) const {
  bool is_found = false;
  for_each_note("file", [&](const Fields& note) {
    if (!is_found && note["file"] == file_key(option))
      is_found = note.get<WrittenText>().starts_with(text);
  });
  return is_found;
}

std::optional<Summary> ResumeFile::outcome() const {
  std::optional<Summary> summary;
  for_each_note("finished",
                [&](const Fields& note) { note["finished"].get_to(summary.emplace()); });
  return summary;
}

std::uint64_t ResumeFile::size_of(std::string_view option) const {
  std::uint64_t bytes = 0;
  for_each_note("file", [&](const Fields& note) {
    if (note["file"] == file_key(option)) bytes = note.at("bytes");
  });
  return bytes;
}

void ResumeFile::note_failure(std::uint64_t index) {
  waiting_ += json_line({{"index", index}, {"failed", true}});
}

void ResumeFile::note_digest(std::uint64_t index, const Digest& digest) {
  Fields note{{"index", index}, {"digest", digest}};
  note["digest"].erase("remark");  // the output has it
  waiting_ += json_line(note);
}

void ResumeFile::note_text(std::string_view option, const WrittenText& text) {
  Fields note{{"file", file_key(option)}};
  note.update(Fields(text));
  waiting_ += json_line(note);
}

void ResumeFile::note_outcome(const Summary& summary) {
  waiting_ += json_line({{"finished", summary}});
}

bool ResumeFile::rewrite(const Header& header, const Carried& carried) {
  const File draft = File::open(unused_name(path_ + ".new"), O_WRONLY | O_CREAT | O_EXCL);
  Fields first_line{{"format_version", format_version}, {"first_version", header.first_version}};
  first_line.update(header.run);
  draft.write(json_line(first_line));

  bool has_failure = false;
  const auto carry = [&](const Fields& note) {
    const bool is_failure = note.contains("failed");
    if (note["index"] > carried.last_index || !(is_failure || carried.with_digests)) return;
    has_failure = has_failure || is_failure;
    if (!is_failure && carried.on_digest) {
      carried.on_digest(note.contains("digest") ? note["digest"].get<Digest>()
                                                : digest_of_release_1(note));
    }
    draft.write(json_line(note));
  };
  if (carried.last_index > 0) for_each_note("index", carry);

  draft.write(std::exchange(waiting_, ""));
  fdatasync(draft.descriptor());
  std::filesystem::rename(draft.name(), path_);
  file_.emplace(File::open(path_, O_WRONLY | O_APPEND));
  return has_failure;
}

void ResumeFile::save() {
  if (waiting_.empty()) return;
  file_->write(std::exchange(waiting_, ""));
  fdatasync(file_->descriptor());
}

}  // namespace plywood
