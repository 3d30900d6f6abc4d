#include "library/batch/read/player_filter.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text/text.hpp"
#include "library/io/encoding.hpp"

namespace plywood {
namespace {

/// Sorted, so that "Réti, Richard" and "richard reti" give the same.
std::vector<std::string> words_of_name(const std::string& name) {
  const std::string plain = folded(name);
  std::vector<std::string> words;
  for (const std::string_view word : split(plain, " \t\r\n,.;:-_'`\"()[]/&+?*"))
    words.emplace_back(word);
  std::ranges::sort(words);
  return words;
}

}  // namespace

PlayerFilter::PlayerFilter(std::string wanted, Warn warn)
    : wanted_(std::move(wanted)), words_(words_of_name(wanted_)), warn_(std::move(warn)) {
  if (words_.empty()) throw UsageError(fmt::format("`player`: {} is no name", quote(wanted_)));
}

std::array<bool, 2> PlayerFilter::sides_in(const std::array<std::string, 2>& players) {
  return {takes(players[0]), takes(players[1])};
}

bool PlayerFilter::takes(const std::string& name) {
  const std::vector<std::string> words = words_of_name(name);
  if (!std::ranges::includes(words, words_)) {
    if (first_refused_.empty() && !words.empty()) first_refused_ = name;
    return false;
  }
  if (first_taken_.empty()) first_taken_ = name;
  if (!has_warned_ && words != words_of_name(first_taken_)) {
    has_warned_ = true;
    warn_(
        fmt::format("`player` takes both {} and {}; if they are two people, give more of the name",
                    quote(first_taken_), quote(name)));
  }
  return true;
}

void PlayerFilter::finish() {
  if (!first_taken_.empty() || std::exchange(has_warned_, true)) return;
  warn_(fmt::format("no game has the `player` {}: {}", quote(wanted_),
                    first_refused_.empty()
                        ? "the input names no players"
                        : "give whole words of a name, such as " + quote(first_refused_)));
}

}  // namespace plywood
