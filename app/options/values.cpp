#include "app/options/values.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "core/text/errors.hpp"
#include "core/text/text.hpp"

namespace plywood::app {

std::optional<double> to_real(std::string_view text) {
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size() || !std::isfinite(value)) {
    return std::nullopt;
  }
  return value;
}

std::optional<std::uint64_t> to_count(std::string_view text) {
  if (const auto whole = to_integer<std::uint64_t>(text)) return whole;
  const std::size_t suffix =
      text.empty() ? std::string_view::npos : std::string_view("kmg").find(to_lower(text.back()));
  double scale = 1;
  if (suffix != std::string_view::npos) {
    scale = std::pow(1000, suffix + 1);
    text.remove_suffix(1);
  }
  const double count = to_real(text).value_or(-1) * scale;
  if (count < 0 || count > 1e18 || std::abs(count - std::round(count)) > 1e-3) return std::nullopt;
  return static_cast<std::uint64_t>(std::round(count));
}

std::uint64_t read_count(std::string_view text, std::uint64_t least, std::uint64_t most) {
  const auto count = to_count(text);
  if (!count || *count < least || *count > most) {
    throw InputError(
        fmt::format("{} is not a whole number from {} to {}", quote(text), least, most));
  }
  return *count;
}

std::size_t read_mebibytes(std::string_view text) {
  return read_count(text, 1, 1ULL << 32) * mebibyte;
}

int read_int(std::string_view text, int least, int most) {
  return static_cast<int>(
      read_count(text, static_cast<std::uint64_t>(least), static_cast<std::uint64_t>(most)));
}

double read_real(std::string_view text, double least, double most) {
  const auto value = to_real(text);
  if (!value || *value < least || *value > most) {
    throw InputError(fmt::format("{} is not a number from {} to {}", quote(text), least, most));
  }
  return *value;
}

std::size_t read_choice(std::string_view text, const std::vector<std::string_view>& choices) {
  const auto found = std::ranges::find(choices, text);
  if (found == choices.end()) {
    throw InputError(fmt::format("{} is not one of {}", quote(text), fmt::join(choices, ", ")));
  }
  return static_cast<std::size_t>(found - choices.begin());
}

Shard read_shard(std::string_view text) {
  const auto parts = split(text, "/");
  if (parts.size() != 2) throw InputError(quote(text) + " is not I/N, such as 1/4");
  const std::uint64_t count = read_count(parts[1], 1, largest_count);
  return {read_count(parts[0], 1, count), count};
}

Algorithm read_algorithm(std::string_view text) {
  return static_cast<Algorithm>(
      read_choice(text, {algorithm_names.begin(), algorithm_names.end()}));
}

Leaves read_leaves(std::string_view text) {
  return static_cast<Leaves>(read_choice(text, {leaves_names.begin(), leaves_names.end()}));
}

Evaluation read_evaluation(std::string_view text) {
  return static_cast<Evaluation>(read_choice(text, {"fast", "strong"}));
}

}  // namespace plywood::app
