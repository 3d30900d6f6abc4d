#include "library/io/encoding.hpp"

#include <fmt/format.h>
#include <iconv.h>
#include <utf8.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <clocale>
#include <cstdint>
#include <cwctype>
#include <set>

#include "core/text/errors.hpp"
#include "core/text/text.hpp"

namespace plywood {

namespace {

bool is_all_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](char c) { return (c & 0x80) == 0; });
}

std::string converted(std::string bytes, Decoder decoder) {
  std::string text;
  decoder.decode(bytes, text);
  decoder.finish(text);
  return text;
}

/// The character for each byte. The five bytes that Windows-1252 leaves out stand for Latin-1's
/// control characters, as in web browsers, so that no two bytes become the same.
const std::array<std::string, 256>& windows_1252() {
  static const auto characters = [] {
    std::array<std::string, 256> all;
    for (std::size_t code = 0; code < all.size(); ++code) {
      const char byte = static_cast<char>(code);
      const bool is_left_out = contains("\x81\x8d\x8f\x90\x9d", byte);
      all[code] = converted({byte}, Decoder(is_left_out ? "ISO-8859-1" : "WINDOWS-1252"));
    }
    return all;
  }();
  return characters;
}

void append_as_windows_1252(std::string_view text, std::string& bytes) {
  while (!text.empty()) {
    const std::string_view character = first_bytes(text, 1);
    const auto code = std::ranges::find(windows_1252(), character) - windows_1252().begin();
    bytes += code < 256 ? std::string{static_cast<char>(code)} : std::string(character);
    text.remove_prefix(character.size());
  }
}

}  // namespace

Decoder::Decoder(const std::string& encoding, const std::string& target)
    : unit_bytes_(encoding.find("16") != std::string::npos && to_lower(encoding[0]) == 'u' ? 2
                                                                                           : 1) {
  iconv_t converter = iconv_open(target.c_str(), encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    throw UsageError(
        fmt::format("`encoding`: {} is not known; `iconv -l` lists the names", quote(encoding)));
  }
  converter_.reset(converter, iconv_close);
}

bool Decoder::decode(std::string& bytes, std::string& text) {
  char* input = bytes.data();
  std::size_t left = bytes.size();
  bool is_valid = true;
  for (int fault = 0; left > 0 && fault != EINVAL;) {  // which is a character cut in two
    std::array<char, 4096> block;
    char* output = block.data();
    std::size_t room = block.size();
    fault = iconv(converter_.get(), &input, &left, &output, &room) == SIZE_MAX ? errno : 0;
    text.append(block.data(), output);
    if (fault != EILSEQ) continue;
    text += "\ufffd";
    input += std::min(unit_bytes_, left);
    left -= std::min(unit_bytes_, left);
    is_valid = false;
  }
  bytes.erase(0, bytes.size() - left);
  return is_valid;
}

void Decoder::finish(std::string& text) {
  std::array<char, 16> block;
  char* output = block.data();
  std::size_t room = block.size();
  iconv(converter_.get(), nullptr, nullptr, &output, &room);
  text.append(block.data(), output);
}

bool make_utf8(std::string& text) {
  if (utf8::is_valid(text.begin(), text.end())) return true;
  std::string decoded;
  for (const char byte : text) decoded += windows_1252()[static_cast<unsigned char>(byte)];
  text = std::move(decoded);
  return false;
}

std::string folded(std::string text) {
  if (is_all_ascii(text)) return to_lower(text);
  make_utf8(text);
  const Decoder to_ascii("UTF-8", "ASCII//TRANSLIT");
  // Both iconv and towlower take their tables from the thread's locale.
  static const locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const std::shared_ptr<void> restores(nullptr,
                                       [own = uselocale(unicode)](void*) { uselocale(own); });
  std::string plain;
  for (auto next = text.begin(); next != text.end();) {
    std::string letter;
    utf8::append(std::towlower(utf8::next(next, text.end())), std::back_inserter(letter));
    const std::string ascii = converted(letter, to_ascii);
    plain += ascii == "?" || !is_all_ascii(ascii) ? letter : to_lower(ascii);
  }
  return plain;
}

void SavedForm::add(std::string_view line, bool was_utf8) {
  constexpr std::size_t most_bytes = 1 << 16;
  is_utf8_ = is_utf8_ && was_utf8;
  if (was_utf8 && utf8_lines_.size() < most_bytes && !is_all_ascii(line))
    (utf8_lines_ += line.substr(0, most_bytes)) += '\n';
}

std::string SavedForm::restored(std::string text) const {
  if (encoding_) {
    const auto encoded = [&](std::string utf8) {
      return converted(std::move(utf8), Decoder("UTF-8", *encoding_ + "//TRANSLIT"));
    };
    return encoded("[") == "[" ? encoded(std::move(text)) : text;
  }
  if (is_utf8_) return text;
  constexpr std::string_view gaps = " \t\n\"{}()[];";
  const auto words = split(utf8_lines_, gaps);
  const std::set<std::string_view> utf8_words(words.begin(), words.end());
  std::string bytes;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view word =
        rest.substr(0, std::max<std::size_t>(1, rest.find_first_of(gaps)));
    if (is_all_ascii(word) || utf8_words.contains(word)) {
      bytes += word;
    } else {
      append_as_windows_1252(word, bytes);
    }
    rest.remove_prefix(word.size());
  }
  return bytes;
}

}  // namespace plywood
