// What the benchmark can run, and which of those runs a call makes.
#pragma once

#include <array>
#include <span>

#include "library/plywood/benchmark.hpp"

namespace plywood::bench {

enum class Activity : std::uint8_t { search, solve, mcts, perft };

/// A position that every run must get right once it has been timed.
struct KnownAnswer {
  std::string_view position;
  std::string_view best;
};

struct RunSpec {
  std::string_view search;
  int threads;

  bool operator==(const RunSpec&) const = default;
};

struct Workload {
  std::string_view name;
  /// Goes up whenever the work or its search changes, since rates can then no longer be compared.
  int version;
  std::string_view game;
  Activity activity;
  /// Those that apply, the default first.
  std::span<const std::string_view> parallel_searches;
  std::string_view positions{};  ///< one a line
  KnownAnswer check{};
  Limits signature_limits{};  ///< for each position
  std::optional<Evaluation> evaluation{};
  bool full_width = false;
  std::optional<std::uint64_t> signature{};  ///< that every timed run must find

  EngineOptions engine_options(const RunSpec& run, std::size_t table_bytes) const;
  bool counts_nodes() const { return activity == Activity::search || activity == Activity::solve; }
  std::string_view unit() const;
  /// What one thread runs, as the base of every speed-up.
  std::string_view serial_search() const {
    return counts_nodes() ? "alphabeta" : parallel_searches[0];
  }
};

inline constexpr std::string_view headline_workload = "chess-full-width";
inline constexpr std::string_view analysis_workload = "chess";
inline constexpr std::string_view headline_search = "lazy-smp";
/// One serial search on each thread, sharing nothing: as fast as the machine can go.
inline constexpr std::string_view independent = "independent";
inline constexpr double deep_blue_rate = 200e6;

/// The headline's signature in each version of the score. A change to its search adds an entry.
inline constexpr auto score_signatures = std::to_array<std::uint64_t>({530890});
inline constexpr int score_version = score_signatures.size();
inline constexpr int score_repeat = 48;
inline constexpr double score_seconds = 1;

/// For the runs of a benchmark that has up to so many threads, if memory allows.
std::size_t usual_table_bytes(int threads);

struct KnownPathCount {
  std::string_view position;
  Depth depth;
  std::uint64_t paths;  ///< as published
};

inline constexpr auto known_path_counts = std::to_array<KnownPathCount>({
    {"start", 6, 119'060'324},
    {"r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", 5, 193'690'690},
});

std::span<const Workload> all_workloads();

std::string_view chess_positions();
/// With their exact scores.
std::string_view connect4_positions();

struct WorkloadPlan {
  const Workload* workload;
  std::vector<RunSpec> runs;  ///< the serial search first, except for a score
};

struct Plan {
  std::vector<WorkloadPlan> workloads;
  std::vector<std::string> warnings;  ///< about what was asked for and does not apply
};

/// Throws UsageError if the options leave nothing to run.
Plan plan_runs(const BenchOptions& options, const Machine& machine);

}  // namespace plywood::bench
