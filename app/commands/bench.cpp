#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>

#include "app/benchmark/report.hpp"
#include "app/benchmark/results.hpp"
#include "app/benchmark/summary.hpp"
#include "app/commands/command.hpp"
#include "app/commands/resources.hpp"
#include "app/progress.hpp"
#include "app/signals.hpp"
#include "app/version.hpp"
#include "app/words.hpp"
#include "games/input_error.hpp"
#include "games/text.hpp"
#include "parallel/system_limits.hpp"

namespace plywood::app {

namespace {

using Value = const std::string&;

std::vector<std::string_view> pinning_names() { return {"none", "cores", "compact", "spread"}; }

class Benchmark {
 public:
  Benchmark(const BenchOptions& options, const Topology& topology)
      : options_(options),
        topology_(topology),
        // Under a quota the allowed CPUs are shared with strangers, and the system knows which are
        // free.
        pinning_(options.pinning.value_or(topology.machine().cpu_quota ? Pinning::none
                                                                       : Pinning::cores)),
        plans_(plan_runs(options, topology.machine())) {
    for (const WorkloadPlan& plan : plans_) {
      samples_left_ += static_cast<int>(plan.runs.size()) * options.repeat;
      for (const RunSpec& run : plan.runs) most_threads_ = std::max(most_threads_, run.threads);
    }
    require_memory(table_bytes({independent, most_threads_}) * most_threads_, most_threads_,
                   usable_memory_);
  }

  double seconds_left() const {
    constexpr double setting_up = 0.08;
    return samples_left_ * (options_.seconds + warm_up_seconds + setting_up);
  }

  /// Incomplete if it is interrupted.
  Record run() {
    const Runtime runtime(most_threads_);
    Record results{{"format_version", bench_format_version},
                   {"version", version()},
                   {"signature", search_signature()},
                   {"options", describe_options()},
                   {"machine", describe_machine(topology_.machine())},
                   {"headline", nullptr},
                   {"runs", Record::array()}};
    for (const WorkloadPlan& plan : plans_) {
      const std::vector<Samples> samples = measure(plan);
      if (interruption().raised()) break;
      for (const Record& run : describe_runs(plan, samples)) results["runs"].push_back(run);
    }
    conclude(results);
    status_.make_room([] {});
    return results;
  }

 private:
  /// The runs take turns, so that a slow spell of the machine hits them all alike.
  std::vector<Samples> measure(const WorkloadPlan& plan) {
    std::vector<Samples> samples(plan.runs.size());
    for (int round = 0; round < options_.repeat; ++round) {
      for (std::size_t i = 0; i < plan.runs.size() && !interruption().raised();
           ++i, --samples_left_) {
        const RunSpec& run = plan.runs[i];
        status_.show(fmt::format("{}, {}, {}; about {} left", plan.workload->name, run.search,
                                 counted(static_cast<std::uint64_t>(run.threads), "thread"),
                                 duration_text(seconds_left())));
        // Monte Carlo trees are private, so each thread brings its own share.
        const bool trees = plan.workload->activity == Activity::mcts && run.search != independent;
        const std::size_t bytes =
            trees ? table_bytes({independent, run.threads}) * run.threads : table_bytes(run);
        samples[i].push_back(
            take_sample({*plan.workload, run, bytes,
                         pinning_doorkeeper(topology_, pinning_, run.threads), interruption()},
                        options_.seconds));
      }
    }
    return samples;
  }

  /// The same for the serial and the parallel searches, so that their times can be compared.
  std::size_t table_bytes(const RunSpec& run) const {
    constexpr std::size_t usual = 64 * mebibyte;
    const std::size_t wanted =
        run.search == independent ? usual : std::max(usual, 8 * mebibyte * most_threads_);
    const std::size_t affordable =
        usable_memory_ / 4 / (run.search == independent ? run.threads : 1);
    return std::bit_floor(std::max(mebibyte, std::min(wanted, affordable)));
  }

  Record describe_options() const {
    return {{"seconds", options_.seconds},
            {"repeat", options_.repeat},
            {"full", options_.full},
            {"pin", pinning_names().at(static_cast<std::size_t>(pinning_))},
            {"hash", table_bytes({headline_search, 1}) / mebibyte}};
  }

  const BenchOptions& options_;
  const Topology& topology_;
  Pinning pinning_;
  std::vector<WorkloadPlan> plans_;
  std::uint64_t usable_memory_ = usable_memory_bytes();
  int samples_left_ = 0;
  int most_threads_ = 1;
  StatusLine status_;
};

ExitStatus print_signature(const Options& options) {
  if (options.given.size() > 1) throw WrongCall("--signature takes no other option");
  File::standard_output().write(fmt::format("{}\n", search_signature()));
  return finished;
}

ExitStatus run_bench(const Options& options) {
  if (options.bench.signature) return print_signature(options);
  const OutputFormat format = options.output.chosen_format();
  if (format == OutputFormat::csv)
    throw WrongCall("bench writes a table or JSON, not CSV; see --format");
  const Topology topology;
  Benchmark benchmark(options.bench, topology);
  // Both files are claimed before the minutes of measuring, and emptied only after them.
  const File output = claim_output(options.output.path.value_or("-"), options.output.force);
  const auto report = options.bench.report
                          ? std::optional(claim_output(*options.bench.report, options.output.force))
                          : std::nullopt;
  if (benchmark.seconds_left() > 10 || options.bench.full)
    warn(fmt::format("this will take about {}", duration_text(benchmark.seconds_left())));

  const Record results = benchmark.run();
  if (results["runs"].empty()) return stopped_early;
  replace_contents(output,
                   format == OutputFormat::table
                       ? results_table(results)
                       : results.dump(2, ' ', false, Record::error_handler_t::replace) + '\n');
  if (report) replace_contents(*report, html_report(results));
  if (options.output.path.value_or("-") != "-")
    File::standard_output().write(results_table(results));
  for (const Record& warning : results["warnings"]) warn("warning: " + warning.get<std::string>());
  return finished;
}

std::vector<std::string> read_names(std::string_view list,
                                    const std::vector<std::string_view>& choices) {
  std::vector<std::string> names;
  for (const std::string_view name : split(list, ", "))
    names.emplace_back(choices[read_choice(name, choices)]);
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
