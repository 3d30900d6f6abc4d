#include "app/records/output.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>

#include "app/errors.hpp"
#include "games/text.hpp"

namespace plywood::app {

std::string_view name_of(OutputFormat format) {
  switch (format) {
    case OutputFormat::table: return "table";
    case OutputFormat::jsonl: return "jsonl";
    case OutputFormat::csv: return "csv";
    case OutputFormat::plain: return "plain";
    case OutputFormat::json: return "json";
    case OutputFormat::pgn: return "pgn";
    case OutputFormat::dot: return "dot";
  }
  return "";
}

OutputFormat OutputOptions::chosen_format() const {
  if (format) return *format;
  const std::string name = to_lower(path.value_or(""));
  if (name.ends_with(".csv")) return OutputFormat::csv;
  if (name.ends_with(".jsonl") || name.ends_with(".ndjson") || name.ends_with(".json")) {
    return OutputFormat::jsonl;
  }
  return OutputFormat::table;
}

File claim_output(const std::string& path, bool may_exist, std::string_view remedy) {
  if (path == "-") return File::standard_output();
  File file = File::open(path, O_WRONLY | O_CREAT | O_APPEND);
  if (!file.is_regular()) return file;
  if (flock(file.descriptor(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw WrongCall(fmt::format("another run is writing {}", path));
  }
  if (file.status().st_size > 0 && !may_exist) {
    throw WrongCall(fmt::format("{} exists and is not empty; {}", path, remedy));
  }
  return file;
}

void keep_only(const File& file, std::uint64_t bytes) {
  if (!file.is_own_regular_file()) return;
  if (ftruncate(file.descriptor(), static_cast<off_t>(bytes)) != 0) throw file.failure("shorten");
}

void Output::write(std::string_view text) {
  constexpr std::size_t buffer_bytes = 1 << 16;
  const std::scoped_lock lock(mutex_);
  buffer_ += text;
  if (buffer_.size() >= buffer_bytes) flush_locked();
}

void Output::flush() {
  const std::scoped_lock lock(mutex_);
  flush_locked();
}

void Output::flush_locked() {
  const std::string pending =
      std::exchange(buffer_, "");  // never written twice, even after a failure
  file_.write(pending);
}

}  // namespace plywood::app
