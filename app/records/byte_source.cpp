#include "app/records/byte_source.hpp"

#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>

#include "app/records/decompressor.hpp"

namespace plywood::app {

namespace {
constexpr std::size_t chunk_bytes = 1 << 16;
constexpr std::chrono::milliseconds between_looks_at_stop{50};
}  // namespace

ByteSource::ByteSource(File file, const AbortFlag& stop) : file_(std::move(file)), stop_(stop) {}
ByteSource::~ByteSource() = default;

bool ByteSource::is_ready(std::chrono::milliseconds within) const {
  pollfd request{file_.descriptor(), POLLIN, 0};
  return ended_ || poll(&request, 1, static_cast<int>(within.count())) > 0;
}

bool ByteSource::read_raw() {
  std::array<char, chunk_bytes> chunk;
  while (!ended_) {
    if (stop_.raised()) throw ReadStopped();
    if (!is_ready(between_looks_at_stop)) continue;
    const ssize_t count = ::read(file_.descriptor(), chunk.data(), chunk.size());
    if (count < 0 && errno != EINTR && errno != EAGAIN) throw file_.failure("read");
    ended_ = count == 0;
    if (count <= 0) continue;
    raw_.append(chunk.data(), static_cast<std::size_t>(count));
    bytes_read_ += static_cast<std::uint64_t>(count);
    return true;
  }
  return false;
}

void ByteSource::detect_compression() {
  // A short first line that is typed must not wait for more.
  while (raw_.size() < Decompressor::magic_bytes && raw_.find('\n') == std::string::npos &&
         read_raw()) {
  }
  decompressor_ = Decompressor::for_data(raw_);
  detected_ = true;
}

bool ByteSource::read(std::string& bytes) {
  try {
    if (!detected_) detect_compression();
    if (!decompressor_) {
      if (raw_.empty() && !read_raw()) return false;
      bytes += raw_;
      raw_.clear();
      return true;
    }
    while (!decompressor_->expand(raw_, bytes)) {
      if (read_raw()) continue;
      if (!decompressor_->is_between_streams()) {
        throw BadCompression("its compressed data is cut short");
      }
      return false;
    }
    return true;
  } catch (const BadCompression& error) {
    throw std::runtime_error(fmt::format("cannot read {}: {}", file_.name(), error.what()));
  }
}

}  // namespace plywood::app
