#include "library/io/byte_source.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "core/text/text.hpp"
#include "library/io/unpacking.hpp"

namespace plywood {
namespace {

constexpr std::size_t magic_bytes = 4;
constexpr std::size_t tar_magic_offset = 257;

/// Plain text is handed back as it is, because a library would read ahead, and so hold up a
/// conversation over a pipe.
ByteStream decompressed(ByteStream bytes) {
  const std::string_view start = bytes.start(magic_bytes);
  if (start.starts_with("\x1f\x8b")) return unpack_gzip(std::move(bytes));
  const bool is_skippable_frame =
      start.size() >= magic_bytes && (start[0] & 0xf0) == 0x50 && start.substr(1, 3) == "*M\x18";
  if (is_skippable_frame || starts_like(start, {"\x28\xb5\x2f\xfd", "BZh", "\xfd\x37zX"}))
    return unpack_other(std::move(bytes));
  return bytes;
}

bool is_archive(ByteStream& bytes) {
  const std::string_view start = bytes.start(tar_magic_offset + 5);
  // Text has no zero byte, which ends the field before tar's magic.
  return starts_like(start, {"PK\x03\x04", "PK\x05\x06"}) ||
         (start.size() > tar_magic_offset && start[tar_magic_offset - 1] == '\0' &&
          start.substr(tar_magic_offset).starts_with("ustar"));
}

/// Such as "a Parquet file", for a well-known format that is not text.
std::optional<std::string_view> binary_format(ByteStream& bytes) {
  static constexpr auto formats = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"PAR1\x15", "a Parquet file"},
      {"ARROW1", "an Arrow or Feather file"},
      {"\xff\xff\xff\xff", "an Arrow stream or other binary data"},
      {"Obj\x01", "an Avro file"},
      {"\x93NUMPY", "a NumPy file"},
      {"\x80\x04\x95", "a Python pickle"},
      {"\x80\x05\x95", "a Python pickle"},
      {"\x89HDF", "an HDF5 file"},
      {"SQLite format 3", "an SQLite database"},
      {"\xd0\xcf\x11\xe0", "a spreadsheet or a document"},
      {"%PDF-", "a PDF document"},
      {"\x89PNG", "a PNG image"},
      {"\xff\xd8\xff", "a JPEG image"},
      {"7z\xbc\xaf", "a 7-Zip archive"},
      {"Rar!\x1a", "a RAR archive"},
      {"\x04\x22\x4d\x18", "an LZ4 archive"},
  });
  if (is_archive(bytes)) return "an archive within an archive";
  for (const auto& [magic, name] : formats) {
    if (bytes.start(magic.size()).starts_with(magic)) return name;
  }
  return std::nullopt;
}

}  // namespace

std::string_view ByteStream::start(std::size_t bytes) {
  while (start_.size() < bytes && start_.find_first_of("\r\n") == std::string::npos) {
    const std::string_view more = chunks_();
    if (more.empty()) break;
    start_ += more;
  }
  return start_;
}

std::string_view ByteStream::read() {
  return std::exchange(has_begun_, true) || start_.empty() ? chunks_() : start_;
}

bool ByteSource::is_ready(std::chrono::milliseconds within) const {
  return ended_ || !file_ || file_->has_input(within);
}

std::string_view ByteSource::read_raw() {
  if (!file_) return std::exchange(ended_, true) ? std::string_view() : raw_;
  raw_.resize(1 << 16);
  while (!ended_) {
    if (!file_->wait_for_input(stop_)) throw ReadStopped();
    const ssize_t count = ::read(file_->descriptor(), raw_.data(), raw_.size());
    if (count < 0 && errno != EINTR && errno != EAGAIN) throw file_->failure("read");
    ended_ = count == 0;
    if (count <= 0) continue;
    offset_ += static_cast<std::uint64_t>(count);
    return {raw_.data(), static_cast<std::size_t>(count)};
  }
  return {};
}

void ByteSource::open() {
  contents_ = decompressed(ByteStream([this] { return read_raw(); }));
  if (!plywood::is_archive(*contents_)) return;
  members_ = members_of(std::exchange(*contents_, ByteStream()));
  next_member();
}

bool ByteSource::next_member() try {
  name_ = file_name_;
  auto member = members_ ? members_() : std::nullopt;
  if (!member) return false;
  name_ += '/' + member->name;
  contents_ = decompressed(std::move(member->bytes));
  is_known_text_ = false;
  return true;
} catch (const BadCompression& error) {
  throw failure(error);
}

std::string_view ByteSource::read() try {
  if (stop_.raised()) throw ReadStopped();  // one read of the file may unpack to gigabytes
  if (!contents_) open();
  if (const auto format = is_known_text_ ? std::nullopt : binary_format(*contents_)) {
    throw NotText(fmt::format("cannot read {}: it is {}; unpack it, or save it as CSV, JSON or PGN",
                              name_, *format));
  }
  is_known_text_ = true;
  return contents_->read();
} catch (const BadCompression& error) {
  throw failure(error);
}

std::runtime_error ByteSource::failure(const BadCompression& error) const {
  return std::runtime_error(fmt::format("cannot read {}: {}", name_, error.what()));
}

ExactReader::ExactReader(const std::string& path, std::uint64_t offset) : offset_(offset) {
  std::error_code absent;
  if (std::filesystem::file_size(path, absent) > 0 && !absent) file_.emplace(File::open(path));
}

std::string ExactReader::block() {
  std::string bytes = file_ ? file_->read_at(offset_, 1 << 16) : "";
  offset_ += bytes.size();
  return bytes;
}

std::optional<std::string> ExactReader::line() {
  std::size_t end = buffer_.find('\n', taken_);
  while (end == std::string::npos) {
    const std::string more = block();
    if (more.empty()) return std::nullopt;
    buffer_.erase(0, std::exchange(taken_, 0)) += more;
    end = buffer_.find('\n', buffer_.size() - more.size());
  }
  const std::size_t start = std::exchange(taken_, end + 1);
  return buffer_.substr(start, taken_ - start);
}

}  // namespace plywood
