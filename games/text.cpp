#include "games/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace plywood {

namespace {

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xc0) == 0x80; }

std::size_t end_of_character(std::string_view text, std::size_t index) {
  while (index < text.size() && continues_character(text[index])) ++index;
  return std::min(index, text.size());
}

}  // namespace

std::string to_lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = to_lower(c);
  return lower;
}

std::string_view trim(std::string_view text, std::string_view unwanted) {
  const std::size_t first = text.find_first_not_of(unwanted);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(unwanted) - first + 1);
}

std::string_view take_word(std::string_view& text, std::string_view separators) {
  text.remove_prefix(std::min(text.find_first_not_of(separators), text.size()));
  const std::string_view word = text.substr(0, text.find_first_of(separators));
  text.remove_prefix(word.size());
  return word;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> words;
  for (auto word = take_word(text, separators); !word.empty(); word = take_word(text, separators)) {
    words.push_back(word);
  }
  return words;
}

std::string quote(std::string_view text) {
  constexpr std::size_t longest = 100;
  const std::string_view shown = text.substr(0, end_of_character(text, longest));
  std::string quoted = "'";
  for (const char c : shown) {
    const auto byte = static_cast<unsigned char>(c);
    quoted += byte < ' ' || byte == 0x7f ? fmt::format("\\x{:02x}", byte) : std::string(1, c);
  }
  return quoted + (shown.size() < text.size() ? "...'" : "'");
}

std::string quote_character(std::string_view text, std::size_t index) {
  return quote(text.substr(index, end_of_character(text, index + 1) - index));
}

}  // namespace plywood
