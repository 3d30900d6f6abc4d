#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace plywood {

enum class Algorithm : std::uint8_t { minimax, alphabeta, lazy_smp, ybw, mcts, textbook };

inline constexpr std::array<std::string_view, 6> algorithm_names{
    "minimax", "alphabeta", "lazy-smp", "ybw", "mcts", "textbook"};

constexpr std::optional<Algorithm> algorithm_named(std::string_view name) {
  for (std::size_t index = 0; index < algorithm_names.size(); ++index) {
    if (algorithm_names[index] == name) return static_cast<Algorithm>(index);
  }
  return std::nullopt;
}

/// How MCTS values a leaf: by random games, or by what the game knows, which also gives priors.
enum class Leaves : std::uint8_t { playout, evaluate };

inline constexpr std::array<std::string_view, 2> leaves_names{"playout", "evaluate"};

/// What the textbook's alpha-beta adds to its bare form.
struct TextbookOptions {
  bool ordering = false;        ///< the likeliest moves are tried first
  bool transpositions = false;  ///< a table remembers the positions that have been searched
};

/// These two give minimax's own value: no quiescence, extension or proof looks past their depth.
constexpr bool is_plain(Algorithm algorithm) {
  return algorithm == Algorithm::minimax || algorithm == Algorithm::textbook;
}

constexpr bool is_serial(Algorithm algorithm) {
  return is_plain(algorithm) || algorithm == Algorithm::alphabeta;
}

}  // namespace plywood
