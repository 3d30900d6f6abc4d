// What a program around an `Engine` needs: which options go together, how many threads and how much
// memory to take, and words for its results. Plywood's own front ends all use these.
#pragma once

#include "core/search/clock.hpp"
#include "engine.hpp"
#include "parallel/runtime.hpp"

namespace plywood {

// Options
//
// An option has the name of its member, such as `table_bytes`, and a keyword for users, such as
// `hash`. Most are the same in both.

/// Throws UsageError if one of the `given` options, by either name, does not go with the game or
/// with another of them, or would do nothing in any of the `searches`. An empty search stands for
/// the default one. Name `threads` only if there is more than one; unknown names pass. For a call
/// that reviews games, give the format that it writes.
PLYWOOD_PUBLIC void check_options(const BuiltInGame& game, const std::vector<std::string>& given,
                                  const std::vector<std::optional<Algorithm>>& searches = {},
                                  std::optional<std::string_view> review_format = {});

/// How a front end writes an option, given its keyword and perhaps a value.
using Spelling = std::string (*)(std::string_view keyword, std::string_view value);

/// An error's or a warning's message, with the options in it as `spelling` writes them. A null
/// spelling leaves them as C++ has them.
PLYWOOD_PUBLIC std::string respelled(std::string_view message, Spelling spelling);

/// The member that an error is about, or the first of several. Empty if it is about none.
PLYWOOD_PUBLIC std::string_view option_of(const std::exception& error);

// Threads and memory

/// For a program's `main`, before it opens a file or starts a thread. It guards the standard
/// streams' descriptors, tunes the allocator, and starts hwloc without its slow plug-ins.
PLYWOOD_PUBLIC void set_up_process();

inline constexpr int most_threads = 4096;

inline int total_threads(const EngineOptions& options) {
  return options.jobs.value_or(1) * options.threads.value_or(1);
}

/// What a run's memory depends on.
struct Footprint {
  int jobs = 1;
  int threads = 1;              ///< of each job
  std::size_t table_bytes = 0;  ///< of each job

  bool operator==(const Footprint&) const = default;
};

/// As much of `wanted` as fits in the memory that this process may use. It gives up jobs, then
/// threads and then bytes, each down to `least`. Throws UsageError if even that does not fit.
PLYWOOD_PUBLIC Footprint fit_to_memory(Footprint wanted, Footprint least);

/// The same where nothing can be given up.
inline void require_memory(Footprint needed) { fit_to_memory(needed, needed); }

/// Hears what does not stop a run, but what its user should know.
using Warn = std::function<void(const std::string&)>;

// These two fill in the threads and jobs that `wanted` leaves open, to use all allowed CPUs. They
// throw UsageError if the run does not fit in memory.

/// For solves and counts: a job for each CPU, and those that are idle help.
PLYWOOD_PUBLIC EngineOptions plan_solving(EngineOptions wanted, bool one_position,
                                          const Warn& warn);
/// A thread for each position, and a table that follows from `limits` alone, so that results are
/// the same on every machine.
PLYWOOD_PUBLIC EngineOptions plan_analysis(EngineOptions wanted, const Limits& limits,
                                           bool one_position, const Warn& warn);

/// Of the engine's longest call, if one is running. Unlike `Engine::longest_call`, it never asks
/// the solver anything, so it can be called often. Its `made_nodes` are not known until the end.
PLYWOOD_PUBLIC std::optional<Effort> effort_so_far(Engine& engine);

// Words for people

/// "win", "draw" or "loss".
PLYWOOD_PUBLIC std::string_view name_of(Outcome outcome);
/// "search", "book", "tablebase" or "engine".
PLYWOOD_PUBLIC std::string_view name_of(Origin origin);
/// "opening", "middlegame" or "endgame".
PLYWOOD_PUBLIC std::string_view name_of(Phase phase);
/// The side to move, with how its pieces are drawn if its name does not tell: "first player (x)".
PLYWOOD_PUBLIC std::string mover_in_words(const Position& position);
/// "first player wins in 41 plies". The outcome is for the side to move.
PLYWOOD_PUBLIC std::string result_in_words(const Position& position, Outcome outcome,
                                           std::optional<int> plies = {});
/// "+0.35", "mate 3" or "56.1%".
PLYWOOD_PUBLIC std::string value_in_words(const AnalysedLine& line);

// This build

struct Build {
  std::string version;          ///< such as "1.1.0"
  std::string name;             ///< such as "native" or "baseline"
  std::string instruction_set;  ///< such as "x86_64 avx2 pext"
  std::string compiler;
};

PLYWOOD_PUBLIC Build this_build();

}  // namespace plywood
