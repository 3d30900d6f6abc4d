#include "library/benchmark/results.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/text/text.hpp"
#include "library/benchmark/statistics.hpp"
#include "library/io/fields.hpp"
#include "library/io/line_reader.hpp"
#include "library/plywood/front_end.hpp"
#include "parallel/machine/system_limits.hpp"

namespace plywood {

PLYWOOD_JSON(CacheLevel, level, bytes, count)

}  // namespace plywood

namespace plywood::bench {

PLYWOOD_JSON(MachineReport::Layout, packages, numa_nodes, cores, cpus, core_kinds, caches)
PLYWOOD_JSON(MachineReport, cpu, allowed_cpus, topology, cpu_quota, instruction_set, compiler,
             huge_pages, os, memory_bytes, build)
PLYWOOD_JSON(RunResult, workload, workload_version, search, threads, unit, samples, per_second,
             made_per_second, spread, speedup, leaves_per_second, time_speedup, search_overhead,
             efficiency, time_speedup_samples, cpu_share, wait_share, signature)
PLYWOOD_JSON(Headline, workload, search, threads, per_second, made_per_second, deep_blue_share)
PLYWOOD_JSON(ScoreReport, version, per_second, uncertainty, standard)
PLYWOOD_JSON(Results::Options, seconds, repeat, full, pin, hash, score)
PLYWOOD_JSON(Results, format_version, version, signature, date, label, options, machine, headline,
             score, runs, warnings)

namespace {

Fields read_json(LineReader& lines) {
  constexpr std::size_t largest_file = 16 << 20;
  std::string text;
  for (auto line = lines.next(); line && text.size() < largest_file; line = lines.next()) {
    if (line->defect) throw InputError(*line->defect);
    text += line->text + '\n';
  }
  return parse_json(text, true);
}

bool is_rate(double rate) { return rate > 1e-9 && rate < 1e18; }

bool is_sound(const ScoreReport& score) {
  return is_rate(score.per_second) && score.uncertainty >= 0 &&
         score.uncertainty <= score.per_second;
}

bool is_sound(const RunResult& run) {
  return !run.workload.empty() && !run.search.empty() && run.threads > 0 &&
         is_rate(run.per_second) && std::ranges::all_of(run.samples, is_rate);
}

}  // namespace

MachineReport report_on(const Machine& machine) {
  const Build build = this_build();
  return {machine.model,
          machine.allowed_cpus(),
          {machine.count(&Cpu::package), machine.count(&Cpu::numa_node), machine.count(&Cpu::core),
           static_cast<int>(machine.cpus.size()), machine.count(&Cpu::kind), machine.caches},
          machine.cpu_quota,
          build.instruction_set,
          build.compiler,
          are_huge_pages_granted(),
          machine.os,
          machine.memory_bytes,
          build.name};
}

const RunResult* Results::find(std::string_view workload, std::string_view search,
                               int threads) const {
  const auto found = std::ranges::find_if(runs, [&](const RunResult& run) {
    return run.workload == workload && run.search == search && run.threads == threads;
  });
  return found == runs.end() ? nullptr : &*found;
}

std::string to_json(const Results& results) {
  Fields json = results;
  // The format has these even when they are empty.
  json.emplace("headline", nullptr);
  json.emplace("score", nullptr);
  json["machine"].emplace("cpu_quota", nullptr);
  return json_document(json);
}

std::string to_csv(const Results& results) {
  std::vector<CsvColumn> columns;
  for (const std::string_view name :
       split("label date cpu allowed_cpus memory_bytes os version signature hash workload "
             "workload_version search threads unit per_second made_per_second leaves_per_second "
             "spread speedup time_speedup search_overhead efficiency samples cpu_share "
             "uncertainty warnings")) {
    columns.emplace_back(std::string(name).c_str());
  }
  Fields setting = results;
  setting.update(Fields(results.machine));
  setting.update(Fields(results.options));
  setting.erase("runs");
  setting["warnings"] = fmt::to_string(fmt::join(results.warnings, "; "));
  std::string csv = csv_header(columns);
  for (const RunResult& run : results.runs) {
    Fields row = run;
    row.update(setting);
    row["uncertainty"] = uncertainty_of(run.samples);
    csv += csv_line(row, columns);
  }
  return csv;
}

Results load_results(const std::string& path, const std::optional<std::string>& encoding) {
  const AbortFlag never;
  LineReader lines(File::open(path), never, encoding);
  try {
    const Fields json = read_json(lines);
    if (const int version = json.at("format_version"); version != Results::current_format) {
      throw InputError(fmt::format("its format is version {}, and this program reads version {}",
                                   version, Results::current_format));
    }
    Results results = json;
    if (results.machine.allowed_cpus < 1 || !json.contains("runs"))
      throw InputError("a part is missing");
    for (const RunResult& run : results.runs) {
      if (!is_sound(run)) throw InputError("a run lacks its name or rate");
    }
    if (results.score && !is_sound(*results.score))
      throw InputError("its score lacks a rate, or has an impossible uncertainty");
    return results;
  } catch (const std::exception& error) {
    throw UsageError(
        fmt::format("{} is not a result of `bench --format json`: {}", path, error.what()));
  }
}

}  // namespace plywood::bench
