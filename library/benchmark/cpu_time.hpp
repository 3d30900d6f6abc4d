// How much of the CPUs the process got, which shows whether others were using them.
#pragma once

namespace plywood::bench {

/// In seconds. The first two are summed over the process's threads.
struct CpuTime {
  double running = 0;
  double waiting = 0;  ///< ready to run, for a CPU that was taken; 0 where the system does not tell
  double wall = 0;

  /// Only the difference of two means anything.
  static CpuTime now();

  CpuTime operator-(const CpuTime& earlier) const {
    return {running - earlier.running, waiting - earlier.waiting, wall - earlier.wall};
  }
  CpuTime& operator+=(const CpuTime& more) {
    return *this = {running + more.running, waiting + more.waiting, wall + more.wall};
  }
};

}  // namespace plywood::bench
