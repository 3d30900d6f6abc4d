#include "app/benchmark/comparison.hpp"

#include <fmt/core.h>

#include <cmath>
#include <map>
#include <numeric>

#include "app/benchmark/results.hpp"
#include "games/text.hpp"

namespace plywood::app {

namespace {

/// The standard error of a run's median, as a share of it; nothing from a single sample.
std::optional<double> relative_error(const Record& run) {
  constexpr double median_over_mean = 1.25;  // how much less certain a median is, for normal noise
  const auto samples = run["samples"].get<std::vector<double>>();
  if (samples.size() < 2) return std::nullopt;
  const auto count = static_cast<double>(samples.size());
  const double mean = std::accumulate(samples.begin(), samples.end(), 0.0) / count;
  double squares = 0;
  for (const double sample : samples) squares += (sample - mean) * (sample - mean);
  return median_over_mean * std::sqrt(squares / (count - 1) / count) / mean;
}

Record compare_runs(const Record& a, const Record& b) {
  Record row{{"workload", a["workload"]},
             {"search", a["search"]},
             {"unit", a["unit"]},
             {"threads_a", a["threads"]},
             {"threads_b", b["threads"]},
             {"per_second_a", a["per_second"]},
             {"per_second_b", b["per_second"]}};
  if (a["workload_version"] != b["workload_version"]) return row;
  const double ratio = b["per_second"].get<double>() / a["per_second"].get<double>();
  row["ratio"] = ratio;
  const auto error_a = relative_error(a);
  const auto error_b = relative_error(b);
  if (error_a && error_b) row["uncertainty"] = 2 * ratio * std::hypot(*error_a, *error_b);
  return row;
}

/// The run of the same workload and search on the most threads, up to the machine's CPUs if any is.
const Record* widest_like(const Record& results, const Record& run) {
  const auto merit = [&](const Record& other) {
    return std::pair(other["threads"] <= results["machine"]["allowed_cpus"],
                     other["threads"].get<int>());
  };
  const Record* widest = nullptr;
  for (const Record& other : results["runs"]) {
    const bool alike = other["workload"] == run["workload"] && other["search"] == run["search"];
    if (alike && (widest == nullptr || merit(other) > merit(*widest))) widest = &other;
  }
  return widest;
}

Record compare_all(const Record& a, const Record& b) {
  Record rows = Record::array();
  for (const Record& run : a["runs"]) {
    const Record* single =
        find_run(b, run["workload"].get<std::string>(), run["search"].get<std::string>(), 1);
    if (run["threads"] == 1 && single != nullptr) rows.push_back(compare_runs(run, *single));
    const Record* widest = widest_like(b, run);
    if (widest_like(a, run) == &run && widest != nullptr &&
        (run["threads"] != 1 || widest != single)) {
      rows.push_back(compare_runs(run, *widest));
    }
  }
  return rows;
}

std::map<std::string, int> versions_in(const Record& results) {
  std::map<std::string, int> versions;
  for (const Record& run : results["runs"]) versions[run["workload"]] = run["workload_version"];
  return versions;
}

std::vector<std::string> differences(const Record& a, const Record& b) {
  std::vector<std::string> found;
  auto others = versions_in(b);
  for (const auto& [workload, version] : versions_in(a)) {
    const auto other = others.extract(workload);
    if (!other) {
      found.push_back(fmt::format("only A has the workload {}", quote(workload)));
    } else if (other.mapped() != version) {
      found.push_back(
          fmt::format("{} is version {} in A and {} in B: the work differs, so there is no ratio",
                      quote(workload), version, other.mapped()));
    }
  }
  for (const auto& [workload, version] : others) {
    found.push_back(fmt::format("only B has the workload {}", quote(workload)));
  }
  if (a.value("signature", Record()) != b.value("signature", Record())) {
    found.emplace_back(
        "the signatures differ: these are different searches, not only different machines");
  }
  if (a.value("options", Record()) != b.value("options", Record())) {
    found.emplace_back("the options differ");
  }
  return found;
}

}  // namespace

Record compare_results(const Record& a, const Record& b) {
  return {{"format_version", 1}, {"rows", compare_all(a, b)}, {"warnings", differences(a, b)}};
}

}  // namespace plywood::app
