#include "app/records/line_reader.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/records/encoding.hpp"

namespace plywood::app {

namespace {

/// A line that is too long is skipped, but a device or a pipe may never end it.
constexpr std::uint64_t longest_skip = std::uint64_t{1} << 30;

/// What editors and web pages slip into text: a byte-order mark (also in the middle of joined
/// files) and DOS's end-of-file mark.
void remove_invisible_marks(std::string& text) {
  if (text.starts_with("\xef\xbb\xbf")) text.erase(0, 3);
  if (text.ends_with('\x1a')) text.pop_back();
}

}  // namespace

std::uint64_t LineReader::offset() const {
  const std::uint64_t span = source_.offset() - buffer_offset_;
  return buffer_offset_ + (buffer_.empty() ? span : span * taken_ / buffer_.size());
}

bool LineReader::is_ready() const {
  const std::size_t pending_newline = after_carriage_return_ ? 1 : 0;
  return !returned_.empty() || taken_ + pending_newline < buffer_.size() ||
         source_.is_ready(std::chrono::milliseconds(300));
}

void LineReader::detect_encoding() {
  while (undecoded_.size() < 2 && undecoded_ != "\n" && source_.read(undecoded_)) {
  }
  encoding_ = Encoding::bytes;
  if (undecoded_.starts_with("\xff\xfe")) encoding_ = Encoding::utf16_little;
  if (undecoded_.starts_with("\xfe\xff")) encoding_ = Encoding::utf16_big;
}

bool LineReader::refill() {
  buffer_.clear();
  taken_ = 0;
  buffer_offset_ = source_.offset();
  if (encoding_ == Encoding::unknown) detect_encoding();
  for (;;) {
    if (encoding_ == Encoding::bytes) {
      buffer_.swap(undecoded_);
    } else {
      take_utf16(undecoded_, encoding_ == Encoding::utf16_big, buffer_);
    }
    if (!buffer_.empty()) return true;
    if (source_.read(undecoded_)) continue;
    if (undecoded_.empty()) return false;
    throw std::runtime_error(
        fmt::format("cannot read {}: it ends in the middle of a UTF-16 character", file().name()));
  }
}

std::optional<TextLine> LineReader::next() {
  if (!returned_.empty()) {
    TextLine line = std::move(returned_.front());
    returned_.pop_front();
    return line;
  }
  std::string text;
  std::uint64_t length = 0;
  while (taken_ < buffer_.size() || refill()) {
    if (std::exchange(after_carriage_return_, false) && buffer_[taken_] == '\n') ++taken_;
    const std::string_view rest = std::string_view(buffer_).substr(taken_);
    const std::size_t end = std::min(rest.find('\n'), rest.size());
    const std::string_view part = rest.substr(0, std::min(end, rest.substr(0, end).find('\r')));
    if (text.size() <= longest_) text += part;
    taken_ += part.size();
    length += part.size();
    if (length > longest_skip) {
      throw std::runtime_error(fmt::format("cannot read {}: line {} has not ended after 1 GiB",
                                           file().name(), line_count_ + 1));
    }
    if (taken_ == buffer_.size()) continue;
    after_carriage_return_ = buffer_[taken_++] == '\r';
    return finish(std::move(text));
  }
  if (text.empty()) return std::nullopt;
  return finish(std::move(text));
}

TextLine LineReader::finish(std::string text) {
  TextLine line{++line_count_};
  if (text.size() > longest_) {
    line.defect = fmt::format("the line is longer than {} bytes", longest_);
  } else if (text.find('\0') != std::string::npos) {
    line.defect = "this is not text: it has zero bytes (UTF-16 needs a byte-order mark)";
  } else {
    remove_invisible_marks(text);
    make_utf8(text);
    line.text = std::move(text);
  }
  return line;
}

}  // namespace plywood::app
