// A file as lines of UTF-8, whatever its encoding and line endings.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "app/records/byte_source.hpp"

namespace plywood::app {

inline constexpr std::size_t longest_line = std::size_t{1} << 20;

struct TextLine {
  std::uint64_t number = 0;
  std::string text{};
  std::optional<std::string> defect{};  ///< why it is not a line of text; `text` is then empty
};

class LineReader {
 public:
  LineReader(File file, const AbortFlag& stop, std::size_t longest = longest_line)
      : source_(std::move(file), stop), longest_(longest) {}

  const File& file() const { return source_.file(); }
  /// Roughly how far into the file the reader is.
  std::uint64_t offset() const;

  std::optional<TextLine> next();
  /// Makes `line` the next one again.
  void put_back(TextLine line) { returned_.push_front(std::move(line)); }
  void put_back(std::vector<TextLine> lines) {
    for (; !lines.empty(); lines.pop_back()) put_back(std::move(lines.back()));
  }
  /// Is there more to read, or an end, without waiting long for someone to type it?
  bool is_ready() const;

 private:
  enum class Encoding : std::uint8_t { unknown, bytes, utf16_little, utf16_big };

  bool refill();
  void detect_encoding();
  TextLine finish(std::string text);

  ByteSource source_;
  std::size_t longest_;
  Encoding encoding_ = Encoding::unknown;
  std::string undecoded_;
  std::string buffer_;
  std::size_t taken_ = 0;  ///< of the buffer
  std::uint64_t buffer_offset_ = 0;
  bool after_carriage_return_ = false;
  std::uint64_t line_count_ = 0;
  std::deque<TextLine> returned_;
};

}  // namespace plywood::app
