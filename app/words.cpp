#include "app/words.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <cstdio>

namespace plywood::app {

std::string_view name_of(Outcome outcome) {
  constexpr std::array<std::string_view, 3> names{"loss", "draw", "win"};
  return names.at(static_cast<int>(outcome) + 1);
}

std::string_view name_of(Origin origin) {
  constexpr std::array<std::string_view, 3> names{"search", "book", "tablebase"};
  return names.at(static_cast<std::size_t>(origin));
}

std::string with_commas(std::uint64_t count) {
  if (count < 1000) return std::to_string(count);
  return fmt::format("{},{:03}", with_commas(count / 1000), count % 1000);
}

std::string counted(std::uint64_t count, std::string_view singular, std::string_view plural) {
  if (count != 1 && !plural.empty()) return fmt::format("{} {}", with_commas(count), plural);
  return fmt::format("{} {}{}", with_commas(count), singular, count == 1 ? "" : "s");
}

std::string abbreviated(double count) {
  constexpr std::array<std::string_view, 5> prefixes{"", " k", " M", " G", " T"};
  std::size_t step = 0;
  for (; count >= 999.5 && step + 1 < prefixes.size(); ++step) count /= 1000;
  const int decimals = step == 0 ? 0 : int{count < 99.95} + int{count < 9.995};
  return fmt::format("{:.{}f}{}", count, decimals, prefixes.at(step));
}

std::string duration_text(double seconds) {
  if (seconds < 0.9995) return fmt::format("{:.0f} ms", 1000 * seconds);
  if (seconds < 59.95) return fmt::format("{:.1f} s", seconds);
  const auto whole = std::llround(seconds);
  if (whole < 3600) return fmt::format("{} min {:02} s", whole / 60, whole % 60);
  return fmt::format("{} h {:02} min", whole / 3600, whole / 60 % 60);
}

std::string signed_text(Score score) { return score == 0 ? "0" : fmt::format("{:+}", score); }

std::string result_in_words(const Engine& engine, Side mover, Outcome outcome,
                            std::optional<int> plies) {
  const std::string winner = engine.player_name(outcome == Outcome::win ? mover : opposite(mover));
  if (plies == 0) {
    return outcome == Outcome::draw ? "game over: a draw"
                                    : fmt::format("game over: {} won", winner);
  }
  if (outcome == Outcome::draw) return "draw";
  if (!plies) return winner + " wins";
  return fmt::format("{} wins in {}", winner,
                     counted(static_cast<std::uint64_t>(*plies), "ply", "plies"));
}

void warn(std::string_view message) {
  std::fputs(fmt::format("plywood: {}\n", message).c_str(), stderr);
}

std::string printable(std::string text) {
  for (char& c : text) c = static_cast<unsigned char>(c) < ' ' || c == '\x7f' ? ' ' : c;
  return text;
}

}  // namespace plywood::app
