// Several results side by side: which did the same work, and their ratios.
#pragma once

#include <cmath>

#include "library/benchmark/results.hpp"

namespace plywood::bench {

struct NamedResults {
  std::string name;
  Results results;
};

/// One machine's run.
struct Entry {
  const NamedResults* machine;
  const RunResult* run;
  bool is_other_work = false;  ///< than its group's base did
};

/// Of two runs' rates.
struct Ratio {
  Ratio(const RunResult& run, const RunResult& base);

  /// The ends of what the noise allows. Noise multiplies a rate, so they are a factor away.
  double least() const { return value * std::exp(-noise.value_or(0)); }
  double most() const { return value * std::exp(noise.value_or(0)); }
  bool is_beyond_noise() const { return noise && (least() > 1 || most() < 1); }

  double value;
  std::optional<double> noise{};  ///< as a share of it; unknown from a single sample
};

/// One search of one workload, on two machines or more.
struct Group {
  /// The first of those that did the work that most did.
  const Entry& base() const;
  /// Those that did that work, the fastest first.
  std::vector<Entry> ranking() const;
  bool is_headline() const;
  /// If all of the ranking are standard scores.
  std::optional<int> score_version() const;

  bool is_widest;  ///< on each machine's most threads; otherwise on one
  std::vector<Entry> entries{};
};

/// How the work of `entry` differs from that of `base`, such as "version 1, not 2", if it does.
std::optional<std::string> other_work(const Entry& entry, const Entry& base);

/// The answer to which machine is fastest.
struct Verdict {
  std::string sentence;
  const NamedResults* fastest = nullptr;  ///< as measured; null if no two can be compared
  bool is_beyond_noise = false;
  /// What it goes by, and what cannot be compared, in whole sentences.
  std::string basis{};
  std::vector<std::string> caveats{};
};

struct Comparison {
  /// The group that the verdict goes by: the headline if there is one. Null if there is no group.
  const Group* deciding() const;
  /// The caveats, and then the warnings.
  std::vector<std::string> all_warnings() const;

  const std::vector<NamedResults>& machines;
  std::vector<Group> groups{};
  Verdict verdict{};
  /// Each file's own, and then the lesser differences among them.
  std::vector<std::string> warnings{};
};

Comparison compare(const std::vector<NamedResults>& machines);
std::string to_json(const Comparison& comparison);

/// Those that it has stored, and those that an earlier release did not know to give.
std::vector<std::string> warnings_of(const Results& results);

// In verdict.cpp

/// It needs only the machines and the groups.
Verdict verdict_on(const Comparison& comparison);

/// Both have no more digits than the noise allows: "1.52", and "1.31 to 1.76" or "one sample".
std::string ratio_text(const Ratio& ratio);
std::string range_text(const Ratio& ratio);

}  // namespace plywood::bench
