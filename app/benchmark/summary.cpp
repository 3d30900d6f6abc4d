#include "app/benchmark/summary.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/benchmark/results.hpp"
#include "app/words.hpp"
#include "games/text.hpp"

namespace plywood::app {

namespace {

std::string cache_text(const Record& caches) {
  std::vector<std::string> parts;
  for (const Record& cache : caches) {
    const double kibibytes = cache["bytes"].get<double>() / 1024;
    const std::string size = kibibytes < 1024 ? fmt::format("{:g} KiB", kibibytes)
                                              : fmt::format("{:g} MiB", kibibytes / 1024);
    parts.push_back(
        fmt::format("L{} {} x {}", cache["level"].get<int>(), cache["count"].get<int>(), size));
  }
  return parts.empty() ? "caches unknown" : fmt::format("{}", fmt::join(parts, ", "));
}

std::string optional_cell(const Record& run, const char* field, std::string_view layout,
                          double scale = 1) {
  return run.contains(field) ? fmt::format(fmt::runtime(layout), scale * run[field].get<double>())
                             : "";
}

std::string paragraph(const std::vector<std::string>& lines) {
  return lines.empty() ? "" : fmt::format("\n{}\n", fmt::join(lines, "\n"));
}

}  // namespace

std::vector<std::string> machine_lines(const Record& machine) {
  const Record& topology = machine["topology"];
  std::string cpus = fmt::format(
      "{} on {}, {}, {}", counted(topology["cpus"], "CPU"), counted(topology["cores"], "core"),
      counted(topology["packages"], "package"), counted(topology["numa_nodes"], "NUMA node"));
  if (topology["core_kinds"] > 1) {
    cpus += ", " + counted(topology["core_kinds"], "kind of core", "kinds of core");
  }
  if (!machine["cpu_quota"].is_null()) {
    cpus += fmt::format("; a quota of {:g} CPUs", machine["cpu_quota"].get<double>());
  }
  return {machine["cpu"], cpus, cache_text(topology["caches"]),
          fmt::format("{}, {}; huge pages {}", machine["instruction_set"].get<std::string>(),
                      machine["compiler"].get<std::string>(),
                      machine["huge_pages"] == true ? "granted" : "not granted")};
}

std::vector<std::string> headline_lines(const Record& results) {
  const Record& headline = results["headline"];
  if (headline.is_null()) return {};
  std::vector<std::string> lines{
      fmt::format("{} chess positions a second on {}: {:.1f}% of Deep Blue's 200 M.",
                  abbreviated(headline["per_second"]), counted(headline["threads"], "CPU"),
                  100 * headline["deep_blue_share"].get<double>())};
  if (const Record* analysis = find_run(results, "chess", headline_search, headline["threads"])) {
    lines.push_back(fmt::format("The default analysis search does {} a second.",
                                abbreviated((*analysis)["per_second"])));
    lines.emplace_back(
        "The first tries every move with a simple evaluation; the second prunes, knows more and "
        "plays better.");
  }
  return lines;
}

Cells run_headings() {
  return {"workload", "search", "threads",  "a second",  "spread",
          "rate",     "time",   "overhead", "efficiency"};
}

Cells run_cells(const Record& run) {
  std::string rate =
      fmt::format("{} {}", abbreviated(run["per_second"]), run["unit"].get<std::string>());
  if (run.contains("leaves_per_second") && run["leaves_per_second"] != run["per_second"]) {
    rate += fmt::format(" ({} leaves)", abbreviated(run["leaves_per_second"]));
  }
  return {run["workload"],
          run["search"],
          run["threads"].dump(),
          rate,
          optional_cell(run, "spread", "{:.0f}%", 100),
          optional_cell(run, "speedup", "{:.2f}x"),
          optional_cell(run, "time_speedup", "{:.2f}x"),
          optional_cell(run, "search_overhead", "{:+.0f}%", 100),
          optional_cell(run, "efficiency", "{:.0f}%", 100)};
}

std::vector<std::string> legend_lines() {
  return {
      "rate, time: speed-up over the serial search, of the rate and to the same depth or proof.",
      "overhead: extra nodes for that depth or proof. efficiency: rate as a share of "
      "`independent`."};
}

std::string results_table(const Record& results) {
  std::vector<Cells> rows{run_headings()};
  for (const Record& run : results["runs"]) rows.push_back(run_cells(run));
  return fmt::format("{}\n\n{}{}{}", fmt::join(machine_lines(results["machine"]), "\n"),
                     aligned(rows, 2), paragraph(legend_lines()),
                     paragraph(headline_lines(results)));
}

std::string aligned(const std::vector<Cells>& rows, std::size_t left_columns) {
  std::vector<std::size_t> widths;
  for (const Cells& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (const Cells& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      line +=
          fmt::format(fmt::runtime(i < left_columns ? "{:<{}}  " : "{:>{}}  "), row[i], widths[i]);
    }
    (text += trim(line)) += '\n';
  }
  return text;
}

}  // namespace plywood::app
