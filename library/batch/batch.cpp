// A run over whole files: it reads, asks the engine about each position, and writes in order.
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "core/text/text.hpp"
#include "library/batch/destination.hpp"
#include "library/batch/packing.hpp"
#include "library/batch/retry.hpp"
#include "library/engine/stream.hpp"
#include "library/engine/ticker.hpp"

namespace plywood {
namespace {

int remote_jobs(const BatchOptions& options) {
  return options.cluster != nullptr ? options.cluster->remote_jobs() : 0;
}

/// What a process does once its inputs are open and its engine is made.
struct Run {
  /// One position, from its input to its record's text. Nothing if a stop cut it short.
  std::optional<RecordText> finish(const Input& input, int job) const {
    RecordText finished{.index = input.index,
                        .share_read = static_cast<float>(input.share_read),
                        .ended_game = input.ended_game};
    if (!input.gets_record()) return finished;
    const Record record = answerer.record(input, job, &stop);
    if (stop.raised()) return std::nullopt;

    finished.text = writer.text_of(record);
    finished.text.shrink_to_fit();  // it may wait long, with many others
    finished.nodes = record.effort.nodes;
    finished.status = record.status;
    finished.correct = record.correct;
    finished.grade = record.grade;
    finished.advice = record.advice;
    if (is_review(options.query) && input.context) {
      finished.digest = std::make_shared<const Digest>(
          digest_of(record, answerer.game(), options.output.report.has_value()));
    }
    for (const std::string& warning : writer.unwritten(record))
      options.warn(input.source + ": " + warning);
    return finished;
  }

  /// At a cluster's followers: answers what the leader sends.
  void follow(Cluster& cluster) const {
    Team team(jobs);
    for_each_part(team, jobs, [&](int job, int /*thread*/) {
      try {
        while (const auto request = cluster.next_request(job, stop)) {
          if (const auto record = finish(unpack_input(*request, answerer.game()), job))
            cluster.reply(job, pack(*record));
        }
      } catch (...) {
        stop.raise();  // the other jobs are waiting for mail
        throw;
      }
    });
  }

  std::optional<RecordText> finish_anywhere(const Input& input, int job) const {
    if (input.answered) return *input.answered;
    if (job < jobs || input.ends_game) return finish(input, job);
    const auto reply = options.cluster->ask(job - jobs, pack(input), stop);
    return reply ? std::optional(unpack_record(*reply)) : std::nullopt;
  }

  std::optional<Input> next(Inputs& inputs, std::optional<EarlierOutput>& retried) const {
    std::optional<Input> input = inputs.next();
    if (input && input->gets_record() && retried) {
      input->answered = retried->record_of(*input, answerer.game());
    }
    return input;
  }

  void stream(Inputs& inputs, std::optional<EarlierOutput>& retried,
              Destination& destination) const {
    Stages<Input, RecordText> stages{
        [&] { return next(inputs, retried); },
        [&](const Input& input, int job) { return finish_anywhere(input, job); },
        [&](RecordText& record) { destination.write(record); },
        [&] { destination.flush_for_reader(); }};
    stream_through(answerer.engine(), std::move(stages), stop, remote_jobs(options));
  }

  Summary lead(Inputs& inputs, const DescribeRun& describe) const {
    std::optional<EarlierOutput> retried;
    if (options.output.retry) retried.emplace(*options.output.retry, describe(), writer);
    Destination destination(options.output, describe, answerer, writer, inputs);
    if (destination.was_finished()) return destination.finish(true);
    std::exception_ptr flush_failure;
    const auto tick = [&] {
      try {
        destination.flush([&](const Summary& summary) {
          if (options.on_progress) options.on_progress(summary, answerer.engine().longest_call());
        });
      } catch (...) {
        if (!flush_failure) flush_failure = std::current_exception();
        stop.raise();
      }
    };
    try {
      const Ticker ticker(tick);
      stream(inputs, retried, destination);
    } catch (const ReadStopped&) {  // NOLINT(bugprone-empty-catch): whoever stopped it knows why
    } catch (...) {
      tick();
      throw;
    }
    if (flush_failure) std::rethrow_exception(flush_failure);
    return destination.finish(!stop.raised());
  }

  const BatchOptions& options;
  AbortFlag& stop;
  const Answerer& answerer;
  RecordWriter& writer;
  int jobs = answerer.engine().options().jobs.value();
};

/// Throws UsageError if the output does not suit the query or the game.
const RecordFormat& checked_format(const BatchOptions& options, const BuiltInGame& game) {
  const OutputOptions& output = options.output;
  if (output.resume && output.path == "-") check_options(game, {"resume"});
  if (output.resume && output.force) check_options(game, {"output", "resume", "force"});
  if (output.retry &&
      (!std::holds_alternative<SolveQuery>(options.query) || is_review(options.query)))
    throw UsageError("`retry` is only for solving positions");
  check_files(options.query, options.input, output, game);
  const RecordFormat& format = record_format(output.format, is_review(options.query));
  if (output.format == "pgn" && !has_pgn(game))
    throw UsageError("PGN holds chess games; see `format`");
  if (output.format == "pdn" && !has_pdn(game))
    throw UsageError("PDN holds checkers games; see `format`");
  return format;
}

ReadOptions read_options(const BatchOptions& options, const RecordFormat& format) {
  const auto* analysis = std::get_if<AnalysisQuery>(&options.query);
  ReadOptions reading{options.input};
  if (reading.arguments.empty())
    reading.arguments = {std::holds_alternative<PerftQuery>(options.query) ? "start" : "-"};
  reading.by_game = is_review(options.query);
  reading.keeps_games = format.is_made_of_games;
  reading.keeps_comments = options.output.report.has_value();
  reading.seeks_puzzles = options.output.puzzles.has_value();
  reading.keeps_prelude =
      options.cluster != nullptr || (analysis != nullptr && analysis->other_engine);
  reading.needs_columns = format.has_columns;
  reading.spelling = options.spelling;
  return reading;
}

Layout layout_of(Inputs& inputs) {
  const ReadOptions& reading = inputs.context().options;
  Layout layout{.is_one_position = inputs.is_one_position() && !reading.by_game};
  layout.has_played = reading.played.has_value();
  if (!reading.needs_columns) return layout;
  layout.input_columns = inputs.columns();
  layout.has_games = inputs.has_games();
  return layout;
}

/// A setting as the run that began the output had it, or `otherwise`. Empty if no run has begun it.
std::string setting_begun(const BatchOptions& options, const char* name, const char* otherwise) {
  const std::string& path = options.output.path;
  std::error_code absent;
  const bool has_begun = std::filesystem::file_size(path, absent) > 0 && !absent;
  const auto header = has_begun ? ResumeFile::header_for(path) : std::nullopt;
  const std::string value = !header                      ? ""
                            : header->run.contains(name) ? header->run.at(name)
                                                         : otherwise;
  return options.cluster != nullptr ? options.cluster->share(value) : value;
}

/// The threads of an analysis change its results, so a resumed one keeps those that it began with.
/// Otherwise other jobs, or another machine, would imply other threads.
void adopt_earlier_threads(BatchOptions& options) {
  const bool is_analysis = std::holds_alternative<AnalysisQuery>(options.query);
  if (!is_analysis || !options.output.resume || options.engine.threads) return;
  const std::string threads = setting_begun(options, "--threads", "1");
  if (threads.empty()) return;
  options.engine.threads = to_integer(threads).value_or(0);
  if (options.engine.threads < 1 || options.engine.threads > most_threads)
    throw UsageError(fmt::format("the resume file: {} is no number of threads", quote(threads)));
}

EngineOptions planned_engine(const BatchOptions& options, bool one_position) {
  const auto* analysis = std::get_if<AnalysisQuery>(&options.query);
  EngineOptions planned =
      analysis != nullptr
          ? plan_analysis(options.engine, analysis->request.limits, one_position, options.warn)
          : plan_solving(options.engine, one_position, options.warn);
  if (options.cluster != nullptr) planned.idle_jobs_help = false;
  if (proof_of(options.query)) {
    if (!one_position) throw UsageError("`proof` takes one position, and no file of them");
    planned.threads = total_threads(planned);
    planned.jobs = 1;
  }
  if (options.owns_machine) planned.binds_threads = true;
  return planned;
}

/// The query, with what follows for it from the other options.
Query completed_query(const BatchOptions& options) {
  Query query = options.query;
  if (auto* solve = std::get_if<SolveQuery>(&query); solve != nullptr && options.output.report)
    solve->request.line = true;  // the page plays out the better line
  auto* analysis = std::get_if<AnalysisQuery>(&query);
  if (analysis == nullptr || !analysis->other_engine) return query;
  analysis->request.stop = options.stop;
  const auto require = [&](const char* name, std::size_t value) {
    auto& required = analysis->other_engine->options;
    required.emplace(required.begin(), name, std::to_string(value));
  };
  if (options.engine.threads > 1) require("Threads", *options.engine.threads);
  if (const auto bytes = options.engine.table_bytes)
    require("Hash", std::max<std::size_t>(1, *bytes / mebibyte));
  return query;
}

/// Resume files have always named these as the command line does.
RunDescription describe_run(const BatchOptions& options, const Engine& engine) {
  constexpr std::array commands{"solve", "analyze", "perft"};
  static_assert(commands.size() == std::variant_size_v<Query>);
  const GameOptions& game = engine.game().options();
  RunDescription run = options.settings;
  run["command"] = is_review(options.query) ? "annotate" : commands.at(options.query.index());
  run["--game"] = game.name;
  run["--format"] = options.output.format;
  if (game.book) run["--book"] = describe_input(*game.book);
  const bool is_analysis = std::holds_alternative<AnalysisQuery>(options.query);
  const int threads = (is_analysis ? engine.options() : options.engine).threads.value_or(1);
  if (threads > 1) run["--threads"] = std::to_string(threads);
  if (options.input.arguments == Names{"-"}) return run;
  for (int number = 0; const std::string& argument : options.input.arguments)
    run[fmt::format("input {}", ++number)] = describe_input(argument);
  return run;
}

}  // namespace

std::string format_begun(const BatchOptions& options) {
  return setting_begun(options, "--format", "");
}

std::optional<Summary> run_batch(const BuiltInGame& game, BatchOptions options) try {
  const RecordFormat& format = checked_format(options, game);
  Cluster* const cluster = options.cluster;
  AbortFlag stop(options.stop);
  std::optional<Inputs> inputs;  // none at a cluster's followers
  if (cluster == nullptr || cluster->leads())
    inputs.emplace(read_options(options, format), game, stop, options.warn);
  Layout layout = inputs ? layout_of(*inputs) : Layout();
  if (cluster != nullptr) layout = unpack_layout(cluster->share(pack(layout)));

  adopt_earlier_threads(options);
  const EngineOptions planned = planned_engine(options, layout.is_one_position);
  // A cluster shares either the positions of a batch, or the leaves of one proof.
  const bool has_proof = proof_of(options.query).has_value();
  if (cluster != nullptr) cluster->enlist((has_proof ? planned.threads : planned.jobs).value());
  if (has_proof)
    std::get<SolveQuery>(options.query).request.cluster = std::exchange(options.cluster, nullptr);
  std::optional<ThreadAllowance> allowance;
  if (options.owns_machine) allowance.emplace(total_threads(planned) + remote_jobs(options));
  Engine engine(game, planned);
  const Answerer answerer(engine, completed_query(options), options.spelling);
  answerer.prepare();

  const auto writer = format.make_writer(answerer, layout);
  const Run run{options, stop, answerer, *writer};
  if (!inputs) {
    has_proof ? engine.help_with_proof(*cluster, &stop) : run.follow(*cluster);
    return std::nullopt;
  }
  Summary summary = run.lead(*inputs, [&] { return describe_run(options, engine); });
  summary.is_one_position = layout.is_one_position;
  return summary;
} catch (const ReadStopped&) {
  return std::nullopt;
}

}  // namespace plywood
