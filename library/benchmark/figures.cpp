// Which charts a result or a comparison gets, and what they say.
#include <fmt/format.h>

#include <algorithm>

#include "core/text/words.hpp"
#include "library/benchmark/report.hpp"
#include "library/benchmark/statistics.hpp"
#include "library/benchmark/workloads.hpp"

namespace plywood::bench {
namespace {

Landmark deep_blue_beside(std::string_view who, double headline_rate) {
  return {fmt::format("Deep Blue, {}", abbreviated(deep_blue_rate)), deep_blue_rate, headline_rate,
          fmt::format("{} reaches {}.", who, deep_blue_share_text(headline_rate))};
}

Measured span_of(double value, const std::vector<double>& samples) {
  if (samples.empty()) return {value};
  const auto [least, most] = std::ranges::minmax(samples);
  return {value, least, most};
}

std::optional<Measured> rate_of(const RunResult& run) {
  return span_of(run.per_second, run.samples);
}

std::optional<Measured> time_speedup_of(const RunResult& run) {
  if (!run.time_speedup) return std::nullopt;
  return span_of(*run.time_speedup, run.time_speedup_samples.value_or(std::vector<double>()));
}

/// A saved chart leaves its page, so it names its machine and owns up to any warning.
std::string note_on(const Results& results, std::string_view marks) {
  return fmt::format("{} {}{}, Plywood {}.{}", marks,
                     results.label.empty() ? "" : results.label + ": ", results.machine.cpu,
                     results.version, results.warnings.empty() ? "" : " This result has warnings.");
}

/// A line for each search that has the figure, starting from the serial one.
LineChart scaling_chart(const Results& results, const Workload& workload, Measured serial,
                        std::optional<Measured> (*figure_of)(const RunResult&)) {
  LineChart chart{.note = note_on(results, "Marks are medians, and whiskers span the repeats."),
                  .x_name = "threads",
                  .ideal = LineChart::Ideal{serial.value, results.machine.allowed_cpus}};
  for (const std::string_view search : workload.parallel_searches) {
    LineChart::Series series{std::string(search), search == independent ? Ink::third
                                                  : search == "ybw"     ? Ink::second
                                                                        : Ink::first};
    for (const RunResult& run : results.runs) {
      if (run.workload != workload.name || run.search != search) continue;
      if (const auto figure = figure_of(run)) series.points.emplace(run.threads, *figure);
    }
    if (series.points.empty()) continue;
    series.points.emplace(1, serial);
    chart.series.push_back(std::move(series));
  }
  return chart;
}

std::optional<LineChart> rate_chart(const Results& results, const Workload& workload) {
  const RunResult* serial = results.find(workload.name, workload.serial_search(), 1);
  if (serial == nullptr) return std::nullopt;
  LineChart chart =
      scaling_chart(results, workload, span_of(serial->per_second, serial->samples), rate_of);
  chart.name = fmt::format("{}-rate", workload.name);
  chart.title = fmt::format("{}: {} a second", workload.name, workload.unit());
  return chart.series.empty() ? std::nullopt : std::optional(chart);
}

std::optional<LineChart> time_chart(const Results& results, const Workload& workload) {
  LineChart chart = scaling_chart(results, workload, {1}, time_speedup_of);
  chart.name = fmt::format("{}-time", workload.name);
  chart.title = fmt::format("{}: speed-up to the same {}", workload.name,
                            workload.activity == Activity::solve ? "proof" : "depth");
  chart.is_ratio = true;
  return chart.series.empty() ? std::nullopt : std::optional(chart);
}

/// Its runs in order, in which a fall or a slow spell can be seen.
LineChart score_chart(const Results& results) {
  const auto [version, rate, uncertainty, is_standard] = results.score.value();
  const RunResult& run = results.runs.at(0);
  LineChart::Series series{fmt::format("{} on {}", run.search, counted(run.threads, "thread"))};
  for (int turn = 0; const double sample : run.samples)
    series.points[++turn] = {sample, sample, sample};
  return {.name = "score",
          .title = fmt::format("Plywood score {}: positions a second", version),
          .note = note_on(results, "The band is the score with its uncertainty."),
          .x_name = "timed runs, in order",
          .series = {series},
          .band = Measured{rate, rate - uncertainty, rate + uncertainty}};
}

BarChart::Bar bar_of(const Entry& entry, Ink ink) {
  const RunResult& run = *entry.run;
  BarChart::Bar bar{
      entry.machine->name,
      fmt::format("{}{}{}", counted(run.threads, "thread"),
                  entry.is_other_work ? ", other work" : "",
                  warnings_of(entry.machine->results).empty() ? "" : ", has warnings"),
      entry.is_other_work ? Ink::pale : ink,
      {run.per_second},
      rate_text(run, run.per_second)};
  if (run.samples.size() > 1) {
    const double uncertainty = std::min(run.per_second, uncertainty_of(run.samples));
    bar.length = {run.per_second, run.per_second - uncertainty, run.per_second + uncertainty};
    bar.length_text += fmt::format(" +/- {:.0f}%", std::ceil(100 * uncertainty / run.per_second));
  }
  return bar;
}

/// The fastest first, and other work last.
void add_bars(const Group& group, Ink ink, BarChart& chart) {
  for (const Entry& entry : group.ranking()) chart.bars.push_back(bar_of(entry, ink));
  for (const Entry& entry : group.entries) {
    if (entry.is_other_work) chart.bars.push_back(bar_of(entry, ink));
  }
}

BarChart empty_chart(std::string name, std::string title, const RunResult& base) {
  return {std::move(name), std::move(title),
          fmt::format("Bars are medians, and whiskers show their uncertainty. Plywood's {}, "
                      "version {}.",
                      base.workload, base.workload_version)};
}

/// Each machine on its most threads by the workload's default search, and then on one.
std::optional<BarChart> workload_chart(const Comparison& comparison, const Workload& workload) {
  std::optional<BarChart> chart;
  bool tells_more = false;  // than the headline chart
  for (const bool is_widest : {true, false}) {
    const auto search = is_widest ? workload.parallel_searches[0] : workload.serial_search();
    for (const Group& group : comparison.groups) {
      const RunResult& base = *group.base().run;
      if (group.is_widest != is_widest || base.workload != workload.name || base.search != search)
        continue;
      const std::string title = fmt::format("{}: {} a second", workload.name, workload.unit());
      if (!chart) chart = empty_chart(base.workload, title, base);
      add_bars(group, is_widest ? Ink::first : Ink::second, *chart);
      tells_more = tells_more || &group != comparison.deciding();
    }
  }
  return tells_more ? chart : std::nullopt;
}

}  // namespace

std::optional<LineChart> headline_chart(const Results& results) {
  if (!results.headline) return std::nullopt;
  std::optional<LineChart> chart =
      results.options.score ? score_chart(results) : rate_chart(results, all_workloads().front());
  if (chart) chart->landmark = deep_blue_beside("This machine", results.headline->per_second);
  return chart;
}

std::vector<LineChart> other_charts(const Results& results) {
  std::vector<LineChart> charts;
  for (const Workload& workload : all_workloads()) {
    const bool is_headline = results.headline && workload.name == headline_workload;
    if (const auto chart = rate_chart(results, workload); chart && !is_headline) {
      charts.push_back(*chart);
    }
    if (const auto chart = time_chart(results, workload)) charts.push_back(*chart);
  }
  return charts;
}

std::optional<BarChart> headline_chart(const Comparison& comparison) {
  const Group* group = comparison.deciding();
  if (group == nullptr) return std::nullopt;
  const RunResult& base = *group->base().run;
  std::string title =
      fmt::format("{} under {}: {} a second", base.workload, base.search, base.unit);
  if (group->is_headline()) title = "The headline: chess positions a second";
  if (const auto version = group->score_version()) {
    title = fmt::format("Plywood score {}: positions a second", *version);
  }
  BarChart chart = empty_chart("headline", title, base);
  add_bars(*group, Ink::first, chart);
  if (group->is_headline()) {
    const Entry fastest = group->ranking()[0];
    chart.landmark = deep_blue_beside(fastest.machine->name, fastest.run->per_second);
  }
  return chart;
}

std::vector<BarChart> other_charts(const Comparison& comparison) {
  std::vector<BarChart> charts;
  for (const Workload& workload : all_workloads()) {
    if (const auto chart = workload_chart(comparison, workload)) charts.push_back(*chart);
  }
  return charts;
}

}  // namespace plywood::bench
