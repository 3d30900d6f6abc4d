// Turns text as it was saved into UTF-8 and back, by iconv.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace plywood {

class Decoder {
 public:
  /// Throws UsageError for a name that iconv does not know.
  explicit Decoder(const std::string& encoding, const std::string& target = "UTF-8");

  /// Moves the whole characters at the front of `bytes` to `text`. What is no character becomes
  /// U+FFFD, and then the result is false.
  bool decode(std::string& bytes, std::string& text);
  /// Adds a last letter that was held back in case an accent followed.
  void finish(std::string& text);

 private:
  std::shared_ptr<void> converter_;
  std::size_t unit_bytes_;
};

/// Leaves UTF-8 alone, and reads anything else as Windows-1252, which includes Latin-1. Returns
/// whether it was UTF-8.
bool make_utf8(std::string& text);

/// In lower case, and with Latin letters as plain ASCII: "Réti" gives "reti". For comparing names.
std::string folded(std::string text);

/// How some lines were saved, so that text made of them can go back in the same bytes.
class SavedForm {
 public:
  /// `encoding` is the one that the user named. With none, the lines went through `make_utf8`.
  explicit SavedForm(std::optional<std::string> encoding = {}) : encoding_(std::move(encoding)) {}

  void add(std::string_view line, bool was_utf8);
  /// False if some letters were only taken for Windows-1252.
  bool is_known() const { return is_utf8_; }
  /// UTF-16 and its like are left as UTF-8, since other text could not share their file.
  std::string restored(std::string text) const;

 private:
  std::optional<std::string> encoding_;
  bool is_utf8_ = true;
  std::string utf8_lines_;  ///< whose words stay UTF-8 even if other lines were not
};

}  // namespace plywood
