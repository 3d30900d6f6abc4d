// A benchmark's results, which the table, the report and `compare` all read. docs/formats.md
// describes them as JSON.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "parallel/machine/topology.hpp"

namespace plywood::bench {

struct MachineReport {
  struct Layout {
    int packages = 0;
    int numa_nodes = 0;
    int cores = 0;
    int cpus = 0;
    int core_kinds = 0;
    std::vector<CacheLevel> caches{};
  };

  std::string cpu{};
  int allowed_cpus = 0;
  Layout topology{};
  std::optional<double> cpu_quota{};
  std::string instruction_set{};
  std::string compiler{};
  std::optional<bool> huge_pages{};
  std::string os{};
  std::uint64_t memory_bytes = 0;
  std::string build{};
};

/// With this program's build, and whether it gets huge pages.
MachineReport report_on(const Machine& machine);

/// One search of one workload on some threads, over all its repeats.
struct RunResult {
  std::string workload{};
  int workload_version = 0;
  std::string search{};
  int threads = 0;
  std::string unit{};
  std::vector<double> samples{};
  double per_second = 0;
  std::optional<double> made_per_second{};
  double spread = 0;
  std::optional<double> speedup{};
  std::optional<double> leaves_per_second{};
  std::optional<double> time_speedup{};
  std::optional<double> search_overhead{};
  std::optional<double> efficiency{};
  std::optional<std::vector<double>> time_speedup_samples{};
  std::optional<double> cpu_share{};
  std::optional<double> wait_share{};
  std::optional<std::uint64_t> signature{};
};

struct Headline {
  std::string workload{};
  std::string search{};
  int threads = 0;
  double per_second = 0;
  std::optional<double> made_per_second{};
  double deep_blue_share = 0;
};

/// The headline's rate, as it is cited.
struct ScoreReport {
  int version = 0;
  double per_second = 0;
  double uncertainty = 0;
  bool standard = false;  ///< measured alone, at the standard length and with the usual table
};

struct Results {
  static constexpr int current_format = 1;

  struct Options {
    double seconds = 0;
    int repeat = 0;
    bool full = false;
    std::string pin{};
    std::uint64_t hash = 0;
    bool score = false;
  };

  int format_version = 0;
  std::string version{};
  std::uint64_t signature = 0;
  std::string date{};  ///< ISO 8601, in UTC
  std::string label{};
  Options options{};
  MachineReport machine{};
  std::optional<Headline> headline{};
  std::optional<ScoreReport> score{};
  std::vector<RunResult> runs{};
  std::vector<std::string> warnings{};

  bool is_standard_score() const { return score && score->standard; }
  /// Null if there is no such run.
  const RunResult* find(std::string_view workload, std::string_view search, int threads) const;
};

std::string to_json(const Results& results);
/// A row for each run, which also names the machine, so that several files can be joined.
std::string to_csv(const Results& results);
/// Throws UsageError for a file that does not hold benchmark results of a known version.
Results load_results(const std::string& path, const std::optional<std::string>& encoding = {});

}  // namespace plywood::bench
