#include "app/commands/batch.hpp"

#include <fmt/core.h>

#include <mutex>

#include "app/commands/record_writer.hpp"
#include "app/progress.hpp"
#include "app/signals.hpp"
#include "app/words.hpp"
#include "games/input_error.hpp"
#include "games/text.hpp"
#include "parallel/pipeline.hpp"

namespace plywood::app {

namespace {

InputOptions with_arguments(InputOptions input, std::string_view otherwise) {
  if (!input.arguments.empty()) return input;
  if (otherwise == "-" && File::standard_input().is_terminal()) {
    throw WrongCall("no input: give a file, a position, or - to type positions");
  }
  input.arguments.emplace_back(otherwise);
  return input;
}

/// Some of a table's other columns say something about the position.
void use_known_columns(const Item& item, Problem& problem) {
  for (std::size_t column = 0; column < item.cells.size(); ++column) {
    const std::string name = to_lower((*item.columns)[column]);
    const std::string& cell = item.cells[column];
    if (name == "id" && !cell.empty()) problem.id = cell;
    if ((name == "score" || name == "expected") && !problem.expected.score)
      problem.expected.score = to_integer(cell);
  }
}

/// The searches that are running, for the progress line.
class Watchlist {
 public:
  explicit Watchlist(int jobs) : searches_(static_cast<std::size_t>(jobs)) {}

  void report(int job, const Budget* budget, std::optional<Bounds> bounds) {
    const std::scoped_lock lock(mutex_);
    searches_[static_cast<std::size_t>(job)] = {budget, bounds};
  }

  /// About the one that has run longest, if that is long.
  std::string text() {
    const std::scoped_lock lock(mutex_);
    std::string text;
    Seconds longest(0.5);
    for (const auto& [budget, bounds] : searches_) {
      if (budget == nullptr || budget->elapsed() < longest) continue;
      longest = budget->elapsed();
      text = fmt::format("searching for {}", duration_text(longest.count()));
      if (budget->nodes() > 0)
        text += fmt::format(", {} nodes", abbreviated(static_cast<double>(budget->nodes())));
      if (bounds)
        text +=
            fmt::format(", score {} to {}", signed_text(bounds->lower), signed_text(bounds->upper));
    }
    return text;
  }

 private:
  std::mutex mutex_;
  std::vector<std::pair<const Budget*, std::optional<Bounds>>> searches_;
};

/// One run of a batch, from the first record to the summary.
class Run {
 public:
  Run(const Engine& engine, Staff& staff, const Work& work, const RecordWriter& writer,
      Output& output, AbortFlag& stop)
      : engine_(engine),
        staff_(staff),
        work_(work),
        writer_(writer),
        output_(output),
        stop_(stop),
        watchlist_(staff.staffing().jobs) {}

  void process(Inputs& inputs) {
    Stages<Item, Finished> stages{[&] { return inputs.next(); },
                                  [&](Item& item, int job) { return finish(item, job); },
                                  [&](Finished& record) { write(record); }, [&] { flush(); }};
    std::exception_ptr failure;
    try {
      const Ticker ticker([&] { tick(); });
      Pipeline(staff_.dispatchers(), std::move(stages), stop_, staff_.staffing().pooled).run();
    } catch (const ReadStopped&) {  // NOLINT(bugprone-empty-catch): whoever stopped it says why
    } catch (...) {
      failure = std::current_exception();
    }
    flush();
    for (const auto& first : {tick_failure_, failure}) {
      if (first) std::rethrow_exception(first);
    }
  }

  const Summary& summary() const { return summary_; }
  double seconds() const { return Seconds(Clock::now() - start_).count(); }

 private:
  std::optional<Finished> finish(const Item& item, int job_number) {
    if (item.error) return writer_.write_error(item, *item.error);
    Problem problem;
    try {
      problem = engine_.read(item.text);
    } catch (const InputError& error) {
      const std::string_view cause = error.what();
      Finished record = writer_.write_error(
          item, item.typed ? neither_file_nor_position(item.text, cause) : error.what());
      record.used_column_zero = !item.typed && cause.find("--zero-based") != std::string_view::npos;
      return record;
    }
    use_known_columns(item, problem);
    const auto report = [this, job_number](const Budget* budget, std::optional<Bounds> bounds) {
      if (status_.is_visible()) watchlist_.report(job_number, budget, bounds);
    };
    Answer answer = work_.answer(
        problem, {job_number, staff_.team_of(job_number), stop_, writer_.showing(), report});
    if (stop_.raised()) return std::nullopt;  // it may have been cut short
    return writer_.write(item, problem, std::move(answer));
  }

  void write(const Finished& record) {
    {
      const std::scoped_lock lock(summary_mutex_);
      summary_.add(record);
    }
    if (shares_terminal_) return status_.make_room([&] { output_.write(record.text); });
    output_.write(record.text);
  }

  void flush() {
    if (shares_terminal_) return status_.make_room([&] { output_.flush(); });
    output_.flush();
  }

  void tick() {
    try {
      flush();
      if (status_.is_visible()) status_.show(progress_text());
    } catch (...) {
      if (!tick_failure_) tick_failure_ = std::current_exception();
      stop_.raise();
    }
  }

  std::string progress_text() {
    const std::string running = watchlist_.text();
    const std::scoped_lock lock(summary_mutex_);
    if (summary_.records() == 0 || (summary_.share_read() == 0 && shares_terminal_)) return running;
    const double rate = static_cast<double>(summary_.records()) / seconds();
    return fmt::format("{} done, {:.{}f} a second{}{}{}", with_commas(summary_.records()), rate,
                       rate < 10 ? 2 : 0, time_left_text(seconds(), summary_.share_read()),
                       running.empty() ? "" : "; ", running);
  }

  const Engine& engine_;
  Staff& staff_;
  const Work& work_;
  const RecordWriter& writer_;
  Output& output_;
  AbortFlag& stop_;
  Clock::time_point start_ = Clock::now();
  StatusLine status_;
  bool shares_terminal_ = status_.is_visible() && output_.file().is_terminal();
  Watchlist watchlist_;
  std::mutex summary_mutex_;
  Summary summary_;
  std::exception_ptr tick_failure_;
};

}  // namespace

std::vector<OptionSpec> batch_options(std::initializer_list<std::string_view> names) {
  std::vector<OptionSpec> specs = usual_options(names);
  const auto common =
      usual_options({"--threads", "--jobs", "--game", "--size", "--zero-based", "--input-format",
                     "--column", "--shard", "--limit", "--format", "--output", "--force"});
  specs.insert(specs.end(), common.begin(), common.end());
  return specs;
}

Batch::Batch(const Options& options, std::string_view otherwise)
    : options_(options),
      stop_(&interruption()),
      engine_(make_engine(options)),
      inputs_(with_arguments(options.input, otherwise), *engine_, stop_) {
  if (!options.output.path) options.refuse({"--force"}, "without -o");
}

File Batch::open_output() const {
  const std::string path = options_.output.path.value_or("-");
  struct stat existing = File::standard_output().status();
  if ((path == "-" || stat(path.c_str(), &existing) == 0) && inputs_.includes(existing)) {
    throw WrongCall(fmt::format("{} is also an input, and would be destroyed",
                                path == "-" ? "the output" : path));
  }
  File file = claim_output(path, options_.output.force);
  keep_only(file, 0);
  return file;
}

ExitStatus Batch::run(Staff& staff, const Work& work) {
  const OutputFormat format = options_.output.chosen_format();
  const RecordWriter writer(
      format, work, format == OutputFormat::csv ? inputs_.columns() : std::vector<std::string>{},
      is_one_position());
  Output output(open_output());
  output.write(writer.header());
  Run run(*engine_, staff, work, writer, output, stop_);
  run.process(inputs_);

  const Summary& summary = run.summary();
  if (!is_one_position()) {
    const double rate = static_cast<double>(summary.nodes()) / run.seconds();
    warn(fmt::format("{}; {} {} a second", summary.text(run.seconds()), abbreviated(rate),
                     work.unit));
  }
  if (summary.suspects_zero_based()) {
    warn(
        "warning: column 0 was used. If that input counts from 0, every record of it may be wrong: "
        "add --zero-based");
  }
  return summary.has_failures() ? finished_with_errors : finished;
}

Answer game_over(const Engine& engine, const Problem& problem) {
  const Outcome outcome = problem.over.value_or(Outcome::draw);
  Answer answer{Status::over};
  answer.fields["outcome"] = name_of(outcome);
  answer.shown = result_in_words(engine, problem.to_move, outcome, 0);
  return answer;
}

}  // namespace plywood::app
