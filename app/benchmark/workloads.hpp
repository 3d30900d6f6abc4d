// What the benchmark runs.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "app/engine/engine.hpp"

namespace plywood::app {

enum class Activity : std::uint8_t { search, solve, mcts, perft };

/// A position that every run must get right before it is timed.
struct KnownAnswer {
  std::string_view position;
  std::string_view best;
};

struct Workload {
  std::string_view name;
  /// Goes up whenever the work changes so that rates can no longer be compared.
  int version;
  std::string_view game;
  Activity activity;
  std::string_view positions;  ///< one a line
  KnownAnswer check{};
  Evaluation evaluation = Evaluation::strong;
  bool full_width = false;

  std::string_view unit() const;
  /// What one thread runs, as the base of every speed-up.
  std::string_view serial_search() const;
  /// Those that apply, the default first.
  std::span<const std::string_view> parallel_searches() const;
};

inline constexpr std::string_view headline_workload = "chess-full-width";
inline constexpr std::string_view headline_search = "lazy-smp";
/// One serial search on each thread, sharing nothing: as fast as the machine can go.
inline constexpr std::string_view independent = "independent";
inline constexpr double deep_blue_rate = 200e6;

std::span<const Workload> all_workloads();

std::string_view chess_positions();
/// With their exact scores.
std::string_view connect4_positions();

}  // namespace plywood::app
