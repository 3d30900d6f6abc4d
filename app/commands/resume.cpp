#include "app/commands/resume.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <fstream>

#include "app/errors.hpp"
#include "games/bytes.hpp"

namespace plywood::app {

namespace {

std::string path_beside(const std::string& output) { return output + ".resume"; }

/// Of a file of over 256 MiB, evenly spaced blocks stand for the whole.
std::string fingerprint(const File& file) {
  constexpr off_t most_blocks = 256;
  std::string block(mebibyte, '\0');
  const off_t size = file.status().st_size;
  std::uint32_t checksum = 0;
  for (off_t offset = 0; offset < size; offset += std::max(std::ssize(block), size / most_blocks)) {
    const ssize_t count = pread(file.descriptor(), block.data(), block.size(), offset);
    if (count < 0) throw WrongCall(file.failure("read").what());
    checksum = crc32_of({block.data(), static_cast<std::size_t>(count)}, checksum);
  }
  return fmt::format(" ({} bytes, checksum {:08x})", size, checksum);
}

std::string describe_input(const std::string& argument) {
  struct stat status = {};
  if (argument == "-" || stat(argument.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) {
    return argument;
  }
  return argument + fingerprint(File::open(argument, O_RDONLY));
}

std::vector<std::string> changes_between(const Record& before, const Record& now) {
  Record both = before;
  both.update(now);
  std::vector<std::string> found;
  for (const auto& [name, ignored] : both.items()) {
    const auto shown = [&key = name](const Record& run) {
      if (!run.contains(key)) return std::string("not given");
      return run[key] == "" ? "given" : run[key].dump();
    };
    if (shown(before) != shown(now)) {
      found.push_back(fmt::format("{} was {} and is now {}", name, shown(before), shown(now)));
    }
  }
  return found;
}

}  // namespace

Record describe_run(const Options& options, OutputFormat format) {
  Record run{{"format_version", ResumeFile::format_version},
             {"command", options.command},
             {"--game", options.game},
             {"--format", name_of(format)}};
  for (const auto& [name, value] : options.given) {
    const bool is_default = name == "--threads" && options.threads == 1;
    if (is_default || name == "--jobs" || name == "--output" || name == "--force" ||
        name == "--resume") {
      continue;
    }
    const auto count = to_count(value);
    run[name] = count ? std::to_string(*count) : name == "--book" ? describe_input(value) : value;
  }
  int number = 0;
  for (const std::string& argument : options.input.arguments) {
    if (options.input.arguments.size() > 1 || argument != "-") {
      run[fmt::format("input {}", ++number)] = describe_input(argument);
    }
  }
  return Record::parse(json_line(run));  // as it will be read back, if a name is not UTF-8
}

void ResumeFile::check(const std::string& output, const Record& run) {
  const auto refusal = [&](const std::string& cause) {
    return WrongCall(
        fmt::format("cannot resume {}: {}; --force would start afresh", output, cause));
  };
  std::string line;
  std::getline(std::ifstream(path_beside(output)), line);
  const Record before = Record::parse(line, nullptr, false);
  if (!before.is_object()) {
    throw refusal(path_beside(output) + ", which says what wrote it, is missing or damaged");
  }
  if (const auto found = changes_between(before, run); !found.empty()) {
    throw refusal(fmt::to_string(fmt::join(found, "; ")));
  }
}

ResumeFile::ResumeFile(const std::string& output)
    : file_(claim_output(path_beside(output), true)) {}

void ResumeFile::start(const Record& run) const { replace_contents(file_, json_line(run)); }

void ResumeFile::resume(std::uint64_t last_index,
                        const std::function<void(const Record&)>& take_note) const {
  std::ifstream in(file_.name());
  std::string line;
  std::getline(in, line);
  std::uint64_t bytes = line.size() + 1;
  for (; std::getline(in, line) && !in.eof(); bytes += line.size() + 1) {
    const Record note = Record::parse(line, nullptr, false);
    if (!note.is_object() || note.value("index", last_index + 1) > last_index) break;
    take_note(note);
  }
  keep_only(file_, bytes);
}

}  // namespace plywood::app
