// Numbers and results in words, for people.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "app/engine/engine.hpp"

namespace plywood::app {

/// "win", "draw" or "loss".
std::string_view name_of(Outcome outcome);
std::string_view name_of(Origin origin);

/// "1 position", "1,000 positions".
std::string counted(std::uint64_t count, std::string_view singular, std::string_view plural = "");
std::string with_commas(std::uint64_t count);
/// Three digits and a prefix: "12.5 M".
std::string abbreviated(double count);
/// "340 ms", "12.3 s", "1 h 05 min".
std::string duration_text(double seconds);
/// "+3", "0", "-3".
std::string signed_text(Score score);

/// "first player wins in 41 plies". The outcome is for `mover`.
std::string result_in_words(const Engine& engine, Side mover, Outcome outcome,
                            std::optional<int> plies);

/// Writes a line to standard error, after the program's name.
void warn(std::string_view message);

/// The text on one line and without control characters, which could drive a terminal.
std::string printable(std::string text);

}  // namespace plywood::app
