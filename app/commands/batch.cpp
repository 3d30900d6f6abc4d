#include "app/commands/batch.hpp"

#include <fmt/core.h>

#include <mutex>

#include "app/cluster/messages.hpp"
#include "app/commands/destination.hpp"
#include "app/progress.hpp"
#include "app/signals.hpp"
#include "app/words.hpp"
#include "parallel/pipeline.hpp"

namespace plywood::app {

namespace {

InputOptions inputs_of(const Options& options, std::string_view otherwise) {
  InputOptions input = options.input;
  input.reads_games = options.game == "chess";
  input.chess960 = options.game_options.chess960;
  if (input.format == InputFormat::pgn && !input.reads_games) {
    throw WrongCall("PGN holds chess games; see --game");
  }
  if (!input.arguments.empty()) return input;
  if (otherwise == "-" && File::standard_input().is_terminal()) {
    throw WrongCall("no input: give a file, a position, or - to type positions");
  }
  input.arguments.emplace_back(otherwise);
  return input;
}

/// One run of a batch, from the first record to the summary.
class Run {
 public:
  Run(Clerk& clerk, const Work& work, Destination& destination, AbortFlag& stop)
      : clerk_(clerk),
        work_(work),
        destination_(destination),
        output_(destination.output()),
        stop_(stop) {}

  void process(Inputs& inputs, Staff& staff, Cluster* cluster) {
    summary_ = destination_.catch_up(inputs, work_.take_note);
    start_ = Clock::now();
    const auto finish = [&](Item& item, int job) -> std::optional<Finished> {
      if (job < staff.staffing().jobs) return clerk_.finish(item, job);
      const auto reply = cluster->ask(job - staff.staffing().jobs, pack(item), stop_);
      return reply ? std::optional(unpack_finished(*reply)) : std::nullopt;
    };
    Stages<Item, Finished> stages{[&] { return inputs.next(); }, finish,
                                  [&](Finished& record) { write(record); }, [&] { flush(); }};
    std::exception_ptr failure;
    try {
      const Ticker ticker([&] { tick(); });
      Pipeline(staff.dispatchers(), std::move(stages), stop_, staff.staffing().pooled).run();
    } catch (const ReadStopped&) {  // NOLINT(bugprone-empty-catch): whoever stopped it says why
    } catch (...) {
      failure = std::current_exception();
    }
    flush();
    status_.make_room([] {});
    for (const auto& first : {tick_failure_, failure}) {
      if (first) std::rethrow_exception(first);
    }
  }

  const Summary& summary() const { return summary_; }
  double seconds() const { return Seconds(Clock::now() - start_).count(); }

 private:
  void write(Finished& record) {
    if (record.is_failure() && !summary_.has_failures()) {
      destination_.keep({{"index", record.index}, {"failed", true}});
    }
    if (const Record note = work_.in_order ? work_.in_order(record) : Record(); !note.is_null()) {
      destination_.keep(note);
      work_.take_note(note);
    }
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
    std::string running = clerk_.longest_search();
    const std::scoped_lock lock(summary_mutex_);
    if (summary_.records() == 0 || (summary_.share_done() == 0 && shares_terminal_)) return running;
    const double rate = static_cast<double>(summary_.records()) / seconds();
    return fmt::format("{} done, {:.{}f} a second{}{}{}", with_commas(summary_.all_records()), rate,
                       rate < 10 ? 2 : 0, time_left_text(seconds(), summary_.share_done()),
                       running.empty() ? "" : "; ", running);
  }

  Clerk& clerk_;
  const Work& work_;
  Destination& destination_;
  Output& output_;
  AbortFlag& stop_;
  Clock::time_point start_;
  StatusLine status_;
  bool shares_terminal_ = status_.is_visible() && output_.file().is_terminal();
  std::mutex summary_mutex_;
  Summary summary_;
  std::exception_ptr tick_failure_;
};

}  // namespace

std::vector<OptionSpec> batch_options(std::initializer_list<std::string_view> names) {
  std::vector<OptionSpec> specs = usual_options(names);
  const auto common = usual_options({"--threads", "--jobs", "--game", "--size", "--rules",
                                     "--zero-based", "--input-format", "--column", "--shard",
                                     "--limit", "--format", "--output", "--force", "--resume"});
  specs.insert(specs.end(), common.begin(), common.end());
  return specs;
}

Batch::Batch(const Options& options, std::string_view otherwise)
    : options_(options), stop_(&interruption()), engine_(make_engine(options)) {
  if (options.cluster == nullptr || options.cluster->leads()) {
    inputs_.emplace(inputs_of(options, otherwise), *engine_, stop_);
    if (options.output.chosen_format() == OutputFormat::csv) {
      layout_ = {inputs_->columns(), inputs_->has_games()};
    }
    layout_.one_position = inputs_->is_one_typed_position();
  }
  if (options.cluster != nullptr) layout_ = unpack_layout(options.cluster->share(pack(layout_)));
}

void Batch::protect_inputs_from(const std::string& path) const {
  if (inputs_) refuse_if_input(path, *inputs_);
}

Staff& Batch::hire(Staffing staffing) {
  if (options_.cluster != nullptr) {
    staffing.pooled = false;
    staffing.remote_jobs = options_.cluster->enlist(staffing.jobs);
  }
  staff_ = std::make_unique<Staff>(staffing);
  return *staff_;
}

ExitStatus Batch::follow(Clerk& clerk) {
  for_each_part(staff_->dispatchers(), staff_->staffing().jobs, [&](int job, int /*thread*/) {
    try {
      while (const auto request = options_.cluster->next_request(job)) {
        if (const auto record = clerk.finish(unpack_item(*request), job)) {
          options_.cluster->reply(job, pack(*record));
        }
      }
    } catch (const std::exception& error) {
      warn(error.what());
      std::_Exit(stopped_early);  // the other jobs are waiting for mail; the launcher ends the run
    }
  });
  return finished;
}

ExitStatus Batch::run(const Work& work) {
  const OutputFormat format = options_.output.chosen_format();
  const auto writer = make_writer(format, work, layout_);
  Clerk clerk(*engine_, *staff_, work, *writer, stop_);
  if (!inputs_) return follow(clerk);
  Destination destination(options_, format, writer->header(), *inputs_);
  Run run(clerk, work, destination, stop_);
  run.process(*inputs_, *staff_, options_.cluster);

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

}  // namespace plywood::app
