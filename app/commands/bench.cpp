#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/commands/command.hpp"
#include "app/options/output_choice.hpp"
#include "app/options/values.hpp"
#include "app/process/exit.hpp"
#include "app/process/messages.hpp"
#include "core/text/text.hpp"
#include "core/text/words.hpp"
#include "library/plywood/benchmark.hpp"
#include "library/plywood/front_end.hpp"

namespace plywood::app {
namespace {

std::vector<std::string_view> read_list(std::string_view list) {
  auto items = split(list, ", ");
  if (items.empty()) throw InputError("the list is empty");
  return items;
}

std::vector<std::string> read_names(std::string_view list,
                                    const std::vector<std::string_view>& choices) {
  std::vector<std::string> names;
  for (const std::string_view name : read_list(list))
    names.emplace_back(choices[read_choice(name, choices)]);
  return names;
}

std::vector<int> read_thread_counts(std::string_view list) {
  std::vector<int> counts;
  for (const std::string_view count : read_list(list)) {
    counts.push_back(count == "max" ? bench::max_threads : read_int(count, 1, most_threads));
  }
  return counts;
}

class Bench final : public Command {
  Help help() const override {
    return {
        "bench", "Positions a second on this machine, and how that scales", "",
        R"(  plywood bench --score                           one number to cite, in about a minute
  plywood bench                                   every workload, in about a minute
  plywood bench --full --label desk -o mine.json --report mine.html
  plywood bench --workload chess --search ybw --threads 1,8,max)"};
  }

  Options options() override {
    using Value = const std::string&;
    const std::vector<std::string_view> workloads = bench::Benchmark::workloads();
    const std::vector<std::string_view> searches{"lazy-smp",    "ybw",       "mcts",
                                                 "independent", "alphabeta", "perft"};
    const std::vector pinnings(bench::pinning_names.begin(), bench::pinning_names.end());
    // clang-format off
    return Options{
      flag("--score", "run the headline alone on all CPUs, and print one line", wanted_.score),
      {"--workload", "NAME,...", fmt::to_string(fmt::join(workloads, ", ")),
       [=, this](Value v) { wanted_.workloads = read_names(v, workloads); }},
      {"--search", "NAME,...", "lazy-smp, ybw, mcts, independent (the serial search always runs)",
       [=, this](Value v) { wanted_.searches = read_names(v, searches); }},
      {"--threads", "N,...", "thread counts; max is all allowed CPUs",
       [this](Value v) { wanted_.threads = read_thread_counts(v); }},
      flag("--full", "every search at 1, 2, 4... threads", wanted_.full),
      {"--seconds", "S", "the length of each timed run (default 1)",
       [this](Value v) { wanted_.seconds = read_real(v, 0.01, 86400); }},
      {"--repeat", "N", "timed runs for each median (default 3, or 48 with --score)",
       [this](Value v) { wanted_.repeat = read_int(v, 1, 1000); }},
      {"--pin", "HOW", "none, cores (the default), compact or spread",
       [=, this](Value v) { wanted_.pinning = static_cast<Pinning>(read_choice(v, pinnings)); }},
      {"--hash", "MIB", "the size of a table (default: 64, or 8 for each thread)",
       [this](Value v) { wanted_.table_bytes = read_mebibytes(v); }},
      {"--label", "TEXT", "a name for this machine in tables and charts",
       [this](Value v) { wanted_.label = v; }},
      file_option("--report", "also write a page with charts", report_),
      flag("--signature", "print only the node count of a fixed serial search", signature_),
    } + output_.options();
    // clang-format on
  }

  ExitStatus run(const Invocation& call) override {
    if (signature_) {
      if (call.given.size() > 1) throw UsageError("--signature takes no other option");
      print(fmt::format("{}\n", bench::search_signature()));
      return finished;
    }
    if (!call.given.contains("--output") && !call.given.contains("--report")) {
      call.refuse({"--force"}, "without -o FILE or --report");
    }
    if (wanted_.score) {
      call.refuse({"--workload", "--search", "--threads", "--full", "--pin", "--hash"},
                  "to --score, whose work is fixed");
    }
    if (wanted_.workloads == std::vector<std::string>{"perft"}) {
      call.refuse({"--hash"}, "to the workload perft");
    }
    const std::string_view format = output_.format();
    bench::Benchmark benchmark(wanted_);
    // Both files are claimed before the minutes of measuring, and emptied only after them.
    const File output = output_.claim();
    const auto page = report_ ? std::optional(File::claim(*report_, output_.force)) : std::nullopt;

    const std::optional<bench::Report> report = measure(benchmark);
    if (!report) return stopped_early;
    // On standard output a score stays one line, so that a script can read it.
    const std::string& shown = wanted_.score ? report->score_line : report->table;
    const bool is_to_file = output_.path != "-";
    output.replace_contents(format == "json"  ? report->json
                            : format == "csv" ? report->csv
                            : is_to_file      ? report->table
                                              : shown);
    if (page) page->replace_contents(report->html);
    if (is_to_file) File::standard_output().write_text(shown);
    const bool has_shown_warnings =
        !wanted_.score && (is_to_file || format == "table") && is_output_a_terminal();
    if (!has_shown_warnings) std::ranges::for_each(report->warnings, warn);
    return finished;
  }

  std::optional<bench::Report> measure(bench::Benchmark& benchmark) const {
    const std::string length = "this will take about " + duration_text(benchmark.seconds_left());
    if (wanted_.score) {
      const Build build = this_build();
      tell(fmt::format("scoring {} with the {} build ({}); {}",
                       counted(benchmark.most_threads(), "thread"), build.name,
                       build.instruction_set, length));
    } else if (benchmark.seconds_left() > 10 || wanted_.full) {
      tell(length);
    }
    const ThreadAllowance allowance(benchmark.most_threads());
    auto report = benchmark.run(&interruption(), [&](auto workload, auto search, int threads) {
      show_status(fmt::format("{}, {}, {}; about {} left", workload, search,
                              counted(threads, "thread"), duration_text(benchmark.seconds_left())));
    });
    erase_status();
    return report;
  }

  bench::BenchOptions wanted_;
  OutputChoice output_{{{"table"}, {"json", ".json"}, {"csv", ".csv"}}};
  std::optional<std::string> report_;
  bool signature_ = false;
};

}  // namespace

std::unique_ptr<Command> bench_command() { return std::make_unique<Bench>(); }

}  // namespace plywood::app
