// The sentences and tables that the terminal and the pages share.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "core/table/huge_buffer.hpp"
#include "core/text/words.hpp"
#include "library/benchmark/report.hpp"
#include "library/benchmark/workloads.hpp"

namespace plywood::bench {
namespace {

std::string cache_text(const std::vector<CacheLevel>& caches) {
  std::vector<std::string> parts;
  for (const auto& [level, bytes, count] : caches) {
    const double kibibytes = static_cast<double>(bytes) / 1024;
    parts.push_back(kibibytes < 1024
                        ? fmt::format("L{} {} x {:g} KiB", level, count, kibibytes)
                        : fmt::format("L{} {} x {:g} MiB", level, count, kibibytes / 1024));
  }
  return parts.empty() ? "caches unknown" : fmt::format("{}", fmt::join(parts, ", "));
}

std::string percent_text(std::optional<double> share, std::string_view plus = "") {
  if (!share) return "";
  const long percent = std::lround(100 * *share);
  return fmt::format("{}{}%", percent > 0 ? plus : "", percent);
}

TableRow run_cells(const RunResult& run) {
  const bool is_repeated = run.samples.size() > 1;
  const auto part = [&](std::optional<double> rate, std::string_view name) {
    return rate && rate != run.per_second ? fmt::format(" ({} {})", rate_text(run, *rate), name)
                                          : "";
  };
  const auto times = [&](std::optional<double> ratio) {
    return ratio ? fmt::format("{:.{}f}x", *ratio, is_repeated ? 2 : 1) : "";
  };
  return {run.workload,
          run.search,
          std::to_string(run.threads),
          fmt::format("{} {}{}{}", rate_text(run, run.per_second), run.unit,
                      part(run.made_per_second, "made"), part(run.leaves_per_second, "leaves")),
          is_repeated ? percent_text(run.spread) : "-",
          times(run.speedup),
          times(run.time_speedup),
          percent_text(run.search_overhead, "+"),
          percent_text(run.efficiency),
          percent_text(run.cpu_share)};
}

TableRow entry_cells(const Entry& entry, const Entry& base) {
  const RunResult& run = *entry.run;
  TableRow row{run.workload, run.search, entry.machine->name, std::to_string(run.threads),
               rate_text(run, run.per_second)};
  if (entry.is_other_work || &entry == &base) {
    row.insert(row.end(), {entry.is_other_work ? "other work" : "base", ""});
  } else {
    const Ratio ratio(run, *base.run);
    row.insert(row.end(), {ratio_text(ratio), range_text(ratio)});
  }
  return row;
}

}  // namespace

const std::string_view about_deep_blue =
    "Deep Blue is the IBM computer that beat Garry Kasparov in 1997, with chess chips made for it. "
    "IBM gave its speed as 200 million positions a second (Tom Halfhill, “Searching for Deep "
    "Blue”, Byte, July 1997). Plywood's headline also searches every move, but with a far simpler "
    "evaluation, so this compares rates and not strength.";

// The rate has three digits, or four if it is that sure. The uncertainty is rounded up.
std::string score_text(const ScoreReport& score) {
  double step = std::pow(10, std::floor(std::log10(score.per_second)) - 2);
  if (score.uncertainty < 2 * step) step /= 10;
  step = std::max(step, 1.0);
  const double rate = step * std::round(score.per_second / step);
  return fmt::format("Plywood score {}: {:.0f} +/- {:.0f} positions a second", score.version, rate,
                     std::min(rate, step * std::ceil(score.uncertainty / step)));
}

std::vector<std::string> setting_lines(const Results& results) {
  const MachineReport& machine = results.machine;
  const MachineReport::Layout& layout = machine.topology;
  std::string cpus =
      fmt::format("{} on {}, {}, {}", counted(layout.cpus, "CPU"), counted(layout.cores, "core"),
                  counted(layout.packages, "package"), counted(layout.numa_nodes, "NUMA node"));
  if (layout.core_kinds > 1) cpus += fmt::format(", {} kinds of core", layout.core_kinds);
  if (machine.cpu_quota) cpus += fmt::format("; a quota of {:g} CPUs", *machine.cpu_quota);
  std::vector<std::string> lines{machine.cpu, cpus, cache_text(layout.caches)};
  if (machine.memory_bytes > 0) {  // release 1 noted neither
    lines.push_back(fmt::format("{:.3g} GiB of memory; {}",
                                static_cast<double>(machine.memory_bytes) / (1024 * mebibyte),
                                machine.os));
  }
  lines.push_back(fmt::format("{}{}, {}; a table of {} MiB, huge pages {}",
                              machine.build.empty() ? "" : machine.build + " build: ",
                              machine.instruction_set, machine.compiler, results.options.hash,
                              machine.huge_pages.value_or(false) ? "granted" : "not granted"));
  lines.push_back(fmt::format("Plywood {}, signature {}{}{}", results.version, results.signature,
                              results.date.empty() ? "" : "; ", results.date));
  return lines;
}

std::vector<std::string> headline_lines(const Results& results) {
  if (!results.headline) return {};
  const Headline& headline = *results.headline;
  std::vector<std::string> lines{
      fmt::format("{} chess positions a second on {}: {}.", abbreviated(headline.per_second),
                  counted(headline.threads, "CPU"), deep_blue_share_text(headline.per_second)),
      fmt::format(
          "Of those, {} are made, as other engines count them; the rest are scored in place.",
          abbreviated(headline.made_per_second.value_or(0)))};
  if (const RunResult* analysis =
          results.find(analysis_workload, headline.search, headline.threads)) {
    lines.push_back(fmt::format(
        "The default analysis, which prunes, knows more and plays better, does {} a second.",
        abbreviated(analysis->per_second)));
  }
  return lines;
}

std::string rate_text(const RunResult& run, double rate) {
  return abbreviated(rate, run.samples.size() > 1 ? 3 : 2);
}

std::string deep_blue_share_text(double headline_rate) {
  return fmt::format("{:.1f}% of Deep Blue's {}", 100 * headline_rate / deep_blue_rate,
                     abbreviated(deep_blue_rate));
}

std::string doubt_text(const Comparison& comparison) {
  std::vector<std::string> names;
  for (const auto& [name, results] : comparison.machines) {
    if (!warnings_of(results).empty()) names.push_back(name);
  }
  if (names.empty()) return "";
  if (names.size() == comparison.machines.size()) names = {"every result"};
  return fmt::format("Take care: there are warnings below about {}.", fmt::join(names, "; "));
}

Table table_of(const Results& results) {
  Table table{{"workload", "search", "threads", "a second", "spread", "rate", "time", "overhead",
               "efficiency", "CPU"},
              1};
  for (const RunResult& run : results.runs) {
    if (table.sections.empty() || table.sections.back()[0][0] != run.workload) {
      table.sections.emplace_back();
    }
    table.sections.back().push_back(run_cells(run));
  }
  table.legend = {"spread: the fastest repeat less the slowest, as a share of their median.",
                  "CPU: the share of the time that the threads were running."};
  if (results.options.score) return table;
  table.legend.insert(
      table.legend.begin() + 1,
      {"rate, time: speed-up over the serial search, of the rate and to the same depth or proof.",
       "overhead: extra nodes for that depth or proof.",
       "efficiency: the rate as a share of that of independent searches, one on each thread."});
  return table;
}

Table table_of(const Comparison& comparison) {
  Table table{{"workload", "search", "machine", "threads", "a second", "ratio", "noise allows"}, 2};
  for (const Group& group : comparison.groups) {
    auto& section = table.sections.emplace_back();
    for (const Entry& entry : group.entries) section.push_back(entry_cells(entry, group.base()));
    table.legend = {
        "ratio: the rate over that of the base. It is beyond the noise if that does not allow 1."};
  }
  return table;
}

}  // namespace plywood::bench
