#include "app/records/encoding.hpp"

#include <bit>

namespace plywood::app {

namespace {

constexpr char32_t replacement = 0xfffd;

bool is_surrogate(char32_t code) { return code >= 0xd800 && code < 0xe000; }

void append(std::string& text, char32_t code) {
  const int more = int{code >= 0x80} + int{code >= 0x800} + int{code >= 0x10000};
  const char32_t lead = more == 0 ? 0 : 0xff80U >> more;
  text += static_cast<char>(lead | code >> 6 * more);
  for (int i = more - 1; i >= 0; --i) text += static_cast<char>(0x80 | (code >> 6 * i & 0x3f));
}

}  // namespace

bool is_utf8(std::string_view text) {
  for (std::size_t i = 0; i < text.size();) {
    const auto lead = static_cast<unsigned char>(text[i++]);
    if (lead < 0x80) continue;
    const int more = std::countl_one(lead) - 1;
    if (more < 1 || more > 3 || i + more > text.size()) return false;
    char32_t code = lead & (0x3fU >> more);
    for (const char byte : text.substr(i, more)) {
      if ((byte & 0xc0) != 0x80) return false;
      code = code << 6 | (byte & 0x3f);
    }
    const char32_t least = more == 1 ? 0x80 : 1U << (5 * more + 1);
    if (code < least || code > 0x10ffff || is_surrogate(code)) return false;
    i += more;
  }
  return true;
}

void make_utf8(std::string& text) {
  if (is_utf8(text)) return;
  // Latin-1 has only control codes at 0x80 to 0x9f; files that use them mean Windows-1252.
  constexpr std::u32string_view windows = U"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";
  std::string converted;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    append(converted, byte >= 0x80 && byte < 0xa0 ? windows[byte - 0x80] : byte);
  }
  text = std::move(converted);
}

void take_utf16(std::string& bytes, bool big_endian, std::string& text) {
  const auto unit = [&](std::size_t at) -> char32_t {
    const auto byte = [&](bool second) {
      return static_cast<unsigned char>(bytes[at + (second ? 1 : 0)]);
    };
    return byte(!big_endian) << 8 | byte(big_endian);
  };
  std::size_t at = 0;
  for (; at + 2 <= bytes.size(); at += 2) {
    char32_t code = unit(at);
    if (code >= 0xd800 && code < 0xdc00) {
      if (at + 4 > bytes.size()) break;
      if (const char32_t low = unit(at + 2); low >= 0xdc00 && low < 0xe000) {
        code = 0x10000 + ((code - 0xd800) << 10) + (low - 0xdc00);
        at += 2;
      }
    }
    append(text, is_surrogate(code) ? replacement : code);
  }
  bytes.erase(0, at);
}

}  // namespace plywood::app
