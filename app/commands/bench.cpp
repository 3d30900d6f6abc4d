#include <fmt/core.h>

#include "app/benchmark/benchmark.hpp"
#include "app/benchmark/report.hpp"
#include "app/benchmark/summary.hpp"
#include "app/commands/command.hpp"
#include "app/words.hpp"
#include "games/input_error.hpp"
#include "games/text.hpp"

namespace plywood::app {

namespace {

using Value = const std::string&;

ExitStatus print_signature(const Options& options) {
  if (options.given.size() > 1) throw WrongCall("--signature takes no other option");
  File::standard_output().write(fmt::format("{}\n", search_signature()));
  return finished;
}

ExitStatus run_bench(const Options& options) {
  if (options.bench.signature) return print_signature(options);
  const OutputFormat format = options.output.chosen_format();
  if (format == OutputFormat::csv) {
    throw WrongCall("bench writes a table or JSON, not CSV; see --format");
  }
  const Topology topology;
  Benchmark benchmark(options.bench, topology);
  // Both files are claimed before the minutes of measuring, and emptied only after them.
  const File output = claim_output(options.output.path.value_or("-"), options.output.force);
  const auto report = options.bench.report
                          ? std::optional(claim_output(*options.bench.report, options.output.force))
                          : std::nullopt;
  if (benchmark.seconds_left() > 10 || options.bench.full) {
    warn(fmt::format("this will take about {}", duration_text(benchmark.seconds_left())));
  }

  const Record results = benchmark.run();
  if (results["runs"].empty()) return stopped_early;
  replace_contents(output,
                   format == OutputFormat::table
                       ? results_table(results)
                       : results.dump(2, ' ', false, Record::error_handler_t::replace) + '\n');
  if (report) replace_contents(*report, html_report(results));
  if (options.output.path.value_or("-") != "-") {
    File::standard_output().write(results_table(results));
  }
  for (const Record& warning : results["warnings"]) warn("warning: " + warning.get<std::string>());
  return finished;
}

std::vector<std::string> read_names(std::string_view list,
                                    const std::vector<std::string_view>& choices) {
  std::vector<std::string> names;
  for (const std::string_view name : split(list, ", ")) {
    names.emplace_back(choices[read_choice(name, choices)]);
  }
  if (names.empty()) throw InputError("the list is empty");
  return names;
}

void read_workloads(Options& options, Value list) {
  std::vector<std::string_view> names;
  for (const Workload& workload : all_workloads()) names.push_back(workload.name);
  options.bench.workloads = read_names(list, names);
}

void read_threads(Options& options, Value list) {
  for (const std::string_view count : split(list, ", ")) {
    options.bench.threads.push_back(
        count == "max" ? max_threads : static_cast<int>(read_count(count, 1, most_threads)));
  }
  if (options.bench.threads.empty()) throw InputError("the list is empty");
}

}  // namespace

Command bench_command() {
  // clang-format off
  std::vector<OptionSpec> options{
    {"--workload", "NAME,...", "chess-full-width, chess, chess-mcts, connect4, connect4-solve, connect4-mcts, perft",
     read_workloads},
    {"--search", "NAME,...", "lazy-smp, ybw, mcts, independent (the serial search always runs)",
     [](Options& o, Value v) {
       o.bench.searches = read_names(v, {"lazy-smp", "ybw", "mcts", "independent", "alphabeta", "perft"});
     }},
    {"--threads", "N,...", "thread counts; max is all allowed CPUs",
     read_threads},
    {"--full", "", "every search at 1, 2, 4... threads",
     [](Options& o, Value) { o.bench.full = true; }},
    {"--seconds", "S", "the length of each timed run (default 1)",
     [](Options& o, Value v) { o.bench.seconds = read_real(v, 0.01, 86400); }},
    {"--repeat", "N", "timed runs for each median (default 3)",
     [](Options& o, Value v) { o.bench.repeat = static_cast<int>(read_count(v, 1, 1000)); }},
    {"--pin", "HOW", "none, cores (the default), compact or spread",
     [](Options& o, Value v) { o.bench.pinning = Pinning(read_choice(v, pinning_names())); }},
    table_or_json_option(),
    option("--output"),
    {"--report", "FILE.html", "also write a page with charts",
     [](Options& o, Value v) { o.bench.report = v; }},
    option("--force"),
    {"--signature", "", "print only the node count of a fixed serial search",
     [](Options& o, Value) { o.bench.signature = true; }},
  };
  // clang-format on
  return {"bench",
          "Positions a second on this machine, and how that scales",
          "",
          "",
          options,
          R"(  plywood bench                                   about a minute
  plywood bench --full -o mine.json --report mine.html
  plywood bench --workload chess --search ybw --threads 1,8,max)",
          run_bench};
}

}  // namespace plywood::app
