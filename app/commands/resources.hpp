// How many threads and how much memory a run gets.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "app/commands/options.hpp"
#include "parallel/runtime.hpp"

namespace plywood::app {

struct Staffing {
  int jobs = 1;
  int threads = 1;  ///< for each job
  /// The jobs' threads are one pool: those without a position help with the others'.
  bool pooled = false;
  /// Of a cluster's other processes; each has a thread here that waits for it.
  int remote_jobs = 0;

  int total() const { return jobs * threads; }
};

/// What a command does when neither --threads nor --jobs is given.
enum class Habit : std::uint8_t {
  thread_each,  ///< one thread a position
  pool,
};

struct Situation {
  int cpus;
  bool one_position;    ///< typed on the command line
  bool wants_all_cpus;  ///< if it is one position
  Habit habit;
};

/// Throws WrongCall for threads that a serial search cannot use.
Staffing plan_staffing(const Options& options, const Situation& situation);

/// What a run needs beside its tables.
std::uint64_t overhead_bytes(int threads);

/// Throws WrongCall unless the tables and threads fit in `usable` bytes.
void require_memory(std::uint64_t table_bytes, int threads, std::uint64_t usable);

/// The search and table for solving. Throws WrongCall if the table does not fit.
SolverSettings solver_settings(const Options& options, const Staffing& staffing);

/// The teams of a run.
class Staff {
 public:
  explicit Staff(const Staffing& staffing);

  const Staffing& staffing() const { return staffing_; }
  /// Its threads take one position each, and their numbers are the jobs'.
  Team& dispatchers() { return dispatchers_; }
  Team& team_of(int job) {
    return staffing_.pooled ? dispatchers_ : *teams_[static_cast<std::size_t>(job)];
  }
  std::vector<Team*> teams();

 private:
  Staffing staffing_;
  Runtime runtime_;
  Team dispatchers_;
  std::vector<std::unique_ptr<Team>> teams_;
};

}  // namespace plywood::app
