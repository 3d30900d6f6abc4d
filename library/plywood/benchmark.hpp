// The benchmark of `plywood bench`, which docs/benchmark.md describes.
#pragma once

#include "engine.hpp"
#include "parallel/machine/placement.hpp"

namespace plywood::bench {

/// Stands for all allowed CPUs in a list of thread counts.
inline constexpr int max_threads = 0;

/// In the order of `Pinning`.
inline constexpr std::array<std::string_view, 4> pinning_names{"none", "cores", "compact",
                                                               "spread"};

struct BenchOptions {
  std::vector<std::string> workloads{};  ///< all if empty
  std::vector<std::string> searches{};   ///< the serial one always runs
  std::vector<int> threads{};
  bool full = false;            ///< every search at 1, 2, 4… threads
  double seconds = 1;           ///< of each timed run
  std::optional<int> repeat{};  ///< timed runs for each median; by default 3, or 48 for a score
  std::optional<Pinning> pinning{};
  std::optional<std::size_t> table_bytes{};
  std::string label{};  ///< a name for this machine
  /// Runs the headline alone, for long enough to cite. Only `seconds`, `repeat` and `label` go with
  /// it.
  bool score = false;
};

/// Results in each format. docs/formats.md describes the JSON.
struct Report {
  std::string table;  ///< with the warnings; of a score, only its line and those
  std::string json;
  std::string csv;  ///< empty for a comparison
  std::string html;
  std::vector<std::string> warnings;
  std::string score_line{};  ///< if the options asked for a score
};

class Measurement;

class PLYWOOD_PUBLIC Benchmark {
 public:
  /// Hears of each timed run before it begins.
  using Listener =
      std::function<void(std::string_view workload, std::string_view search, int threads)>;

  /// Throws UsageError if nothing is left to run, or the runs do not fit in memory.
  explicit Benchmark(BenchOptions options);
  ~Benchmark();

  static std::vector<std::string_view> workloads();

  /// What a `ThreadAllowance` must allow.
  int most_threads() const;
  double seconds_left() const;
  /// The workloads that were finished before any stop, or nothing if none was. Throws
  /// std::runtime_error if a search gives a wrong answer, or the headline has another signature.
  std::optional<Report> run(const AbortFlag* stop = nullptr, const Listener& listener = {});

 private:
  std::unique_ptr<Measurement> measurement_;
};

/// Files that hold a `Report::json`, side by side. Throws UsageError for any other file.
PLYWOOD_PUBLIC Report compare_files(const std::vector<std::string>& paths,
                                    const std::optional<std::string>& encoding = {});

/// The nodes of a fixed serial search, which change with any change to what the search does.
PLYWOOD_PUBLIC std::uint64_t search_signature();

/// The chess positions of that search, and of the workloads.
PLYWOOD_PUBLIC std::vector<std::string> signature_positions();

}  // namespace plywood::bench
