// A whole benchmark: the planned runs, taken in turns, and their results.
#include "library/plywood/benchmark.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <ctime>

#include "library/benchmark/report.hpp"
#include "library/benchmark/sampler.hpp"
#include "library/benchmark/statistics.hpp"
#include "library/benchmark/warnings.hpp"
#include "library/plywood/front_end.hpp"
#include "parallel/machine/system_limits.hpp"

namespace plywood::bench {
namespace {

BenchOptions checked(BenchOptions options) {
  const auto is_bad = [](int threads) { return threads < 0 || threads > most_threads; };
  options.repeat = options.repeat.value_or(options.score ? score_repeat : 3);
  if (options.repeat < 1 || !(options.seconds > 0) ||
      std::ranges::any_of(options.threads, is_bad)) {
    throw UsageError(
        fmt::format("a benchmark needs at least one repeat, some seconds, and from 1 to {} threads",
                    most_threads));
  }
  if (options.score && (options.full || !options.workloads.empty() || !options.searches.empty() ||
                        !options.threads.empty() || options.pinning || options.table_bytes)) {
    throw UsageError("a score has its own workload, search, threads, pinning and table");
  }
  return options;
}

const RunResult* headline_run(const Results& results) {
  return results.find(headline_workload, headline_search, results.machine.allowed_cpus);
}

Headline headline_of(const RunResult& run) {
  return {run.workload,   run.search,          run.threads,
          run.per_second, run.made_per_second, run.per_second / deep_blue_rate};
}

ScoreReport score_of(const RunResult& run, const Results::Options& options) {
  const bool is_standard = options.score && options.seconds == score_seconds &&
                           options.repeat >= score_repeat &&
                           options.hash * mebibyte == usual_table_bytes(run.threads);
  return {score_version, run.per_second, uncertainty_of(run.samples), is_standard};
}

/// Each is named by its label, by its file where that does not tell it apart, and at last by its
/// place. They come with the names of their files.
void name_machines(std::vector<NamedResults>& all) {
  const auto label_of = [](const NamedResults& one) { return one.results.label; };
  for (auto& [name, results] : all) {
    if (results.label.empty()) continue;
    const bool is_unique = std::ranges::count(all, results.label, label_of) == 1;
    name = is_unique ? results.label : fmt::format("{} ({})", results.label, name);
  }
  for (auto one = all.begin(); one != all.end(); ++one) {
    if (std::ranges::find(all.begin(), one, one->name, &NamedResults::name) == one) continue;
    one->name += fmt::format(" #{}", one - all.begin() + 1);
  }
}

}  // namespace

class Measurement {
 public:
  explicit Measurement(BenchOptions options);

  int most_threads() const { return most_threads_; }
  double seconds_left() const;
  Results run(const AbortFlag& stop, const Benchmark::Listener& listener);

 private:
  std::vector<Samples> measure(const WorkloadPlan& plan, const AbortFlag& stop,
                               const Benchmark::Listener& listener);
  std::size_t table_bytes(const RunSpec& run) const;

  BenchOptions options_;
  Topology topology_;
  Pinning pinning_;
  Plan plan_;
  int samples_left_ = 0;
  int most_threads_ = 1;
};

Measurement::Measurement(BenchOptions options)
    : options_(std::move(options)),
      // Under a quota the CPUs are shared with strangers, and the system knows which are free.
      pinning_(options_.pinning.value_or(topology_.machine().cpu_quota ? Pinning::none
                                                                       : Pinning::cores)),
      plan_(plan_runs(options_, topology_.machine())) {
  for (const WorkloadPlan& plan : plan_.workloads) {
    samples_left_ += static_cast<int>(plan.runs.size()) * *options_.repeat;
    for (const RunSpec& run : plan.runs) most_threads_ = std::max(most_threads_, run.threads);
  }
  require_memory({most_threads_, 1, table_bytes({independent, most_threads_})});
}

double Measurement::seconds_left() const {
  constexpr double setting_up = 0.11;
  return samples_left_ * (options_.seconds + warm_up_seconds + setting_up);
}

Results Measurement::run(const AbortFlag& stop, const Benchmark::Listener& listener) {
  Results results{.format_version = Results::current_format,
                  .version = this_build().version,
                  .signature = search_signature(),
                  .date = fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(std::time(nullptr))),
                  .label = options_.label,
                  .options = {options_.seconds, *options_.repeat, options_.full,
                              std::string(pinning_names.at(static_cast<int>(pinning_))),
                              table_bytes({headline_search, 1}) / mebibyte, options_.score},
                  .machine = report_on(topology_.machine())};
  for (const WorkloadPlan& plan : plan_.workloads) {
    const std::vector<Samples> samples = measure(plan, stop, listener);
    if (stop.raised()) break;
    std::ranges::move(sum_up(plan, samples), std::back_inserter(results.runs));
  }
  if (const RunResult* run = headline_run(results)) {
    results.headline = headline_of(*run);
    results.score = score_of(*run, results.options);
  }
  results.warnings = warnings_about(results);
  std::ranges::copy(plan_.warnings, std::back_inserter(results.warnings));
  return results;
}

/// The runs take turns, so that a slow spell of the machine hits them all alike.
std::vector<Samples> Measurement::measure(const WorkloadPlan& plan, const AbortFlag& stop,
                                          const Benchmark::Listener& listener) {
  std::vector<Samples> samples(plan.runs.size());
  for (int round = 0; round < options_.repeat; ++round) {
    for (std::size_t i = 0; i < plan.runs.size() && !stop.raised(); ++i, --samples_left_) {
      const RunSpec& run = plan.runs[i];
      if (listener) listener(plan.workload->name, run.search, run.threads);
      // Monte Carlo trees are private, so each thread brings its own share.
      const bool trees = plan.workload->activity == Activity::mcts && run.search != independent;
      const std::size_t bytes =
          trees ? table_bytes({independent, run.threads}) * run.threads : table_bytes(run);
      samples[i].push_back(take_sample(
          {*plan.workload, run, bytes, pinning_observer(topology_, pinning_, run.threads), stop},
          options_.seconds));
    }
  }
  return samples;
}

/// The same for the serial and the parallel searches, so that their times can be compared.
std::size_t Measurement::table_bytes(const RunSpec& run) const {
  if (options_.table_bytes) return *options_.table_bytes;
  const bool is_alone = run.search == independent;
  const std::size_t wanted = usual_table_bytes(is_alone ? 1 : most_threads_);
  const std::size_t affordable = usable_memory_bytes() / 4 / (is_alone ? run.threads : 1);
  return std::bit_floor(std::max(mebibyte, std::min(wanted, affordable)));
}

Benchmark::Benchmark(BenchOptions options)
    : measurement_(std::make_unique<Measurement>(checked(std::move(options)))) {}
Benchmark::~Benchmark() = default;

std::vector<std::string_view> Benchmark::workloads() {
  std::vector<std::string_view> names;
  for (const Workload& workload : all_workloads()) names.push_back(workload.name);
  return names;
}

int Benchmark::most_threads() const { return measurement_->most_threads(); }
double Benchmark::seconds_left() const { return measurement_->seconds_left(); }

std::optional<Report> Benchmark::run(const AbortFlag* stop, const Listener& listener) {
  const Results results = measurement_->run(AbortFlag(stop), listener);
  if (results.runs.empty()) return std::nullopt;
  return Report{to_table(results), to_json(results),
                to_csv(results),   html_report(results),
                results.warnings,  results.options.score ? score_text(*results.score) + '\n' : ""};
}

Report compare_files(const std::vector<std::string>& paths,
                     const std::optional<std::string>& encoding) {
  if (paths.size() < 2) throw UsageError("a comparison takes two files or more");
  std::vector<NamedResults> all;
  all.reserve(paths.size());
  for (const std::string& path : paths) all.push_back({path, load_results(path, encoding)});
  name_machines(all);
  const Comparison comparison = compare(all);
  return {to_table(comparison), to_json(comparison), "", html_report(comparison),
          comparison.all_warnings()};
}

}  // namespace plywood::bench
