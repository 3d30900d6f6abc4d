#include "library/benchmark/comparison.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "library/benchmark/statistics.hpp"
#include "library/benchmark/warnings.hpp"
#include "library/benchmark/workloads.hpp"
#include "library/io/fields.hpp"

namespace plywood::bench {
namespace {

/// The run of the same workload and search on the most threads, up to the machine's CPUs if any is.
const RunResult* widest_like(const Results& results, const RunResult& run) {
  const auto merit = [&](const RunResult& other) {
    return std::pair(other.threads <= results.machine.allowed_cpus, other.threads);
  };
  const RunResult* widest = nullptr;
  for (const RunResult& other : results.runs) {
    const bool alike = other.workload == run.workload && other.search == run.search;
    if (alike && (widest == nullptr || merit(other) > merit(*widest))) widest = &other;
  }
  return widest;
}

/// The base is to be of the work that most did, or else of the newest.
void mark_other_work(std::vector<Entry>& entries) {
  const auto merit = [&](const Entry& base) {
    const auto is_alike = [&](const Entry& entry) { return !other_work(entry, base); };
    return std::pair(std::ranges::count_if(entries, is_alike), base.run->workload_version);
  };
  const Entry base = std::ranges::max(entries, {}, merit);
  for (Entry& entry : entries) entry.is_other_work = other_work(entry, base).has_value();
}

std::optional<Group> group_like(const std::vector<NamedResults>& machines, const RunResult& like,
                                bool is_widest) {
  Group group{is_widest};
  for (const NamedResults& machine : machines) {
    const Results& results = machine.results;
    const RunResult* run =
        is_widest ? widest_like(results, like) : results.find(like.workload, like.search, 1);
    if (run != nullptr) group.entries.push_back({&machine, run});
  }
  const auto is_parallel = [](const Entry& entry) { return entry.run->threads > 1; };
  if (group.entries.size() < 2 || (is_widest && std::ranges::none_of(group.entries, is_parallel))) {
    return std::nullopt;
  }
  mark_other_work(group.entries);
  return group;
}

std::vector<Group> groups_among(const std::vector<NamedResults>& machines) {
  std::vector<Group> groups;
  std::set<std::pair<std::string, std::string>> seen;
  for (const NamedResults& machine : machines) {
    for (const RunResult& run : machine.results.runs) {
      if (!seen.emplace(run.workload, run.search).second) continue;
      for (const bool is_widest : {false, true}) {
        if (auto group = group_like(machines, run, is_widest)) groups.push_back(std::move(*group));
      }
    }
  }
  return groups;
}

/// Such as "seconds is 1 and 0.2".
std::vector<std::string> differing_options(const Results& a, const Results& b) {
  if (a.is_standard_score() && b.is_standard_score()) return {};  // their tables suit their CPUs
  std::vector<std::string> differences;
  const auto note = [&](std::string_view name, auto Results::Options::* option) {
    if (a.options.*option == b.options.*option) return;
    differences.push_back(
        fmt::format("{} is {} and {}", name, a.options.*option, b.options.*option));
  };
  note("seconds", &Results::Options::seconds);
  note("repeat", &Results::Options::repeat);
  note("full", &Results::Options::full);
  note("pin", &Results::Options::pin);
  note("hash", &Results::Options::hash);
  return differences;
}

void note_lacking_workloads(const std::vector<NamedResults>& machines,
                            std::vector<std::string>& warnings) {
  std::set<std::string> all;
  for (const NamedResults& machine : machines) {
    for (const RunResult& run : machine.results.runs) all.insert(run.workload);
  }
  for (const auto& [name, results] : machines) {
    std::set<std::string> lacking = all;
    for (const RunResult& run : results.runs) lacking.erase(run.workload);
    if (lacking.empty()) continue;
    warnings.push_back(fmt::format("{} did not run {}", name, fmt::join(lacking, ", ")));
  }
}

std::vector<std::string> warnings_among(const std::vector<NamedResults>& machines) {
  std::vector<std::string> warnings;
  for (const auto& [name, results] : machines) {
    for (const std::string& warning : warnings_of(results)) {
      warnings.push_back(fmt::format("{}: {}", name, warning));
    }
  }
  for (const auto& [name, results] : machines) {
    const auto differences = differing_options(machines[0].results, results);
    if (differences.empty()) continue;
    warnings.push_back(fmt::format("the options of {} and {} differ: {}", machines[0].name, name,
                                   fmt::join(differences, "; ")));
  }
  note_lacking_workloads(machines, warnings);
  return warnings;
}

Fields json_row(const Entry& first, const Entry& entry) {
  const RunResult& a = *first.run;
  const RunResult& b = *entry.run;
  Fields row{{"workload", a.workload},
             {"search", a.search},
             {"unit", a.unit},
             {"b", entry.machine - first.machine},
             {"threads_a", a.threads},
             {"threads_b", b.threads},
             {"per_second_a", a.per_second},
             {"per_second_b", b.per_second}};
  if (const auto difference = other_work(entry, first)) {
    row["other_work"] = *difference;
    return row;
  }
  const Ratio ratio(b, a);
  row["ratio"] = ratio.value;
  if (ratio.noise) {
    row["uncertainty"] = ratio.value * *ratio.noise;
    row["beyond_noise"] = ratio.is_beyond_noise();
  }
  return row;
}

}  // namespace

Ratio::Ratio(const RunResult& run, const RunResult& base)
    : value(run.per_second / base.per_second) {
  if (run.samples.size() < 2 || base.samples.size() < 2) return;
  noise = std::hypot(uncertainty_of(run.samples) / median(run.samples),
                     uncertainty_of(base.samples) / median(base.samples));
}

const Entry& Group::base() const {
  return *std::ranges::find(entries, false, &Entry::is_other_work);
}

std::vector<Entry> Group::ranking() const {
  std::vector<Entry> ranked = entries;
  std::erase_if(ranked, [](const Entry& entry) { return entry.is_other_work; });
  std::ranges::stable_sort(ranked, std::greater(),
                           [](const Entry& entry) { return entry.run->per_second; });
  return ranked;
}

bool Group::is_headline() const {
  return base().run->workload == headline_workload && base().run->search == headline_search;
}

std::optional<int> Group::score_version() const {
  const auto is_score = [](const Entry& entry) {
    return entry.machine->results.is_standard_score();
  };
  if (!std::ranges::all_of(ranking(), is_score)) return std::nullopt;
  return base().machine->results.score->version;
}

std::optional<std::string> other_work(const Entry& entry, const Entry& base) {
  const RunResult& a = *entry.run;
  const RunResult& b = *base.run;
  if (a.workload_version != b.workload_version) {
    return fmt::format("version {}, not {}", a.workload_version, b.workload_version);
  }
  // Releases 1 and 2 changed searches within a version, and kept one signature, which is of chess.
  const bool is_searched_chess = a.workload == headline_workload || a.workload == analysis_workload;
  const bool differs = a.signature || b.signature
                           ? a.signature && b.signature && a.signature != b.signature
                           : is_searched_chess && entry.machine->results.signature !=
                                                      base.machine->results.signature;
  return differs ? std::optional<std::string>("a different search") : std::nullopt;
}

const Group* Comparison::deciding() const {
  const auto merit = [](const Group& group) {
    const bool is_headline_workload = group.base().run->workload == headline_workload;
    return std::tuple(group.is_headline(), is_headline_workload, group.is_widest);
  };
  return groups.empty() ? nullptr : &*std::ranges::max_element(groups, {}, merit);
}

std::vector<std::string> Comparison::all_warnings() const {
  std::vector<std::string> all = verdict.caveats;
  all.insert(all.end(), warnings.begin(), warnings.end());
  return all;
}

std::vector<std::string> warnings_of(const Results& results) {
  std::vector<std::string> warnings = results.warnings;
  for (const std::string& warning : warnings_about(results)) {
    if (std::ranges::count(warnings, warning) == 0) warnings.push_back(warning);
  }
  return warnings;
}

Comparison compare(const std::vector<NamedResults>& machines) {
  Comparison comparison{machines, groups_among(machines), {}, warnings_among(machines)};
  comparison.verdict = verdict_on(comparison);
  return comparison;
}

std::string to_json(const Comparison& comparison) {
  const NamedResults* first = comparison.machines.data();
  Fields names = Fields::array();
  for (const NamedResults& machine : comparison.machines) names.push_back(machine.name);
  Fields rows = Fields::array();
  for (const auto& [is_widest, entries] : comparison.groups) {
    if (entries[0].machine != first) continue;
    for (const Entry& entry : std::span(entries).subspan(1)) {
      const bool is_repeat = is_widest && entries[0].run->threads == 1 && entry.run->threads == 1;
      if (!is_repeat) rows.push_back(json_row(entries[0], entry));
    }
  }
  const Verdict& verdict = comparison.verdict;
  const Fields answer{{"text", verdict.sentence},
                      {"fastest", verdict.fastest ? Fields(verdict.fastest - first) : Fields()},
                      {"beyond_noise", verdict.is_beyond_noise}};
  return json_document({{"format_version", 1},
                        {"names", names},
                        {"answer", answer},
                        {"rows", rows},
                        {"warnings", comparison.all_warnings()}});
}

}  // namespace plywood::bench
