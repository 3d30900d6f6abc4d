// Records for a program, which gives positions and takes JSON with no file in between.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "library/batch/destination.hpp"
#include "library/batch/read/games.hpp"
#include "library/engine/stream.hpp"

namespace plywood {
namespace {

Input input_of(const GivenInput& asked, std::uint64_t index) {
  const GivenPosition& given = asked.position;
  Input input{.index = index, .source = fmt::format("argument:{}", index), .played = asked.played};
  const auto* game = std::get_if<GamePosition>(&given);
  const bool is_text = game != nullptr && game->moves.empty();
  if (game != nullptr)
    input.text = is_text ? game->text : fmt::to_string(fmt::join(game->moves, " "));
  // Text is read as a line of a file is, so that it can bring an `id` or an answer to expect.
  if (!is_text || input.text.size() > longest_line) input.given = given;
  return input;
}

/// The files that sum up a review, for a run whose records go to no file.
class OverviewFiles {
 public:
  OverviewFiles(OutputOptions files, const Answerer& answerer, Inputs& inputs)
      : options_(without_records(std::move(files))),
        writer_(answerer),
        destination_(options_, [] { return RunDescription(); }, answerer, writer_, inputs) {}

  void finish(bool complete) { destination_.finish(complete); }

  void add(std::shared_ptr<const Digest> digest) {
    RecordText record{.digest = std::move(digest)};
    destination_.write(record);
    destination_.flush();
  }

 private:
  struct NoWriter final : RecordWriter {
    explicit NoWriter(const Answerer& answerer) : RecordWriter(answerer, {}) {}
    std::string text_of(const Record& /*record*/) const override { return ""; }
  };

  static OutputOptions without_records(OutputOptions files) {
    files.path = "/dev/null";
    files.resume = false;
    return files;
  }

  OutputOptions options_;
  NoWriter writer_;
  Destination destination_;
};

/// Where the digests of a review go, if anything sums it up.
struct Digests {
  std::function<void(std::shared_ptr<const Digest>)> add{};
  bool are_for_page = false;
};

RecordText json_text_of(const Answerer& answerer, const Input& input, std::optional<int> job,
                        const AbortFlag* stop, const Digests& digests = {}) {
  if (!input.gets_record()) return {};
  const Record record = answerer.record(input, job, stop);
  RecordText text{.text = json_line(fields_of(record, answerer)), .status = record.status};
  if (digests.add)
    text.digest =
        std::make_shared<const Digest>(digest_of(record, answerer.game(), digests.are_for_page));
  return text;
}

void stream_json(const Answerer& answerer, std::function<std::optional<Input>()> read,
                 const Recorder::Sink& sink, AbortFlag& stop, const Digests& digests = {}) {
  // Another thread's call could otherwise enter a team that the stream fills, and both would wait
  // for ever. A count of paths cannot name its job, so it must be left to take one.
  Engine& engine = answerer.engine();
  const bool is_perft = std::holds_alternative<PerftQuery>(answerer.query());
  const Reservation all = engine.reserve(is_perft ? 0 : engine.options().jobs.value(), &stop);
  if (stop.raised()) return;
  answerer.prepare();
  const auto answer = [&](const Input& input, int job) -> std::optional<RecordText> {
    RecordText record = json_text_of(answerer, input, job, &stop, digests);
    return stop.raised() ? std::nullopt : std::optional(std::move(record));
  };
  const auto deliver = [&](RecordText& record) {
    if (record.digest) digests.add(record.digest);
    if (!record.text.empty()) sink({record.status, std::move(record.text)});
  };
  stream_through<Input, RecordText>(engine, {std::move(read), answer, deliver, [] {}}, stop);
}

ReadOptions reading_of_text(std::string text, const InputOptions& input) {
  ReadOptions reading{input};
  reading.arguments = {"-"};
  reading.text = std::move(text);
  return reading;
}

}  // namespace

Recorder::Recorder(Engine& engine, Query query, Spelling spelling)
    : answerer_(std::make_shared<const Answerer>(engine, std::move(query), spelling)) {}

JsonRecord Recorder::record(const GivenInput& given, std::optional<int> job,
                            const AbortFlag* stop) const {
  // The job picks another engine's process too, so a search takes one even if it is not named.
  Engine& engine = answerer_->engine();
  const bool needs_job = !job && std::holds_alternative<AnalysisQuery>(answerer_->query());
  const Reservation own = engine.reserve(needs_job ? 1 : 0);
  RecordText record =
      json_text_of(*answerer_, input_of(given, 1), needs_job ? own.jobs()[0] : job, stop);
  return {record.status, std::move(record.text)};
}

JsonRecord Recorder::record_so_far(const Position& position, Analysis analysis) const {
  const Input input = input_of(position, 1);
  Record record = read_record(input, answerer_->game());
  take_analysis(std::move(analysis), std::get<AnalysisQuery>(answerer_->query()), record);
  return {record.status, json_line(fields_of(record, *answerer_))};
}

void Recorder::stream(const Source& source, const Sink& sink, AbortFlag& stop) {
  const auto read = [&] {
    const std::optional<GivenInput> given = source();
    return given ? std::optional(input_of(*given, ++streamed_)) : std::nullopt;
  };
  stream_json(*answerer_, read, sink, stop);
}

void Recorder::stream_text(std::string text, const Sink& sink, AbortFlag& stop,
                           const Warn& warn) const {
  stream_text(std::move(text), sink, stop, warn, {}, {});
}

void Recorder::stream_text(std::string text, const Sink& sink, AbortFlag& stop, const Warn& warn,
                           const InputOptions& input, const OutputOptions& files) const try {
  check_files(answerer_->query(), input, files, answerer_->game());
  const auto* analysis = std::get_if<AnalysisQuery>(&answerer_->query());
  ReadOptions reading = reading_of_text(std::move(text), input);
  reading.keeps_comments = files.report.has_value();
  reading.seeks_puzzles = files.puzzles.has_value();
  reading.by_game = is_review(answerer_->query());
  reading.keeps_prelude = analysis != nullptr && analysis->other_engine;
  Inputs inputs(std::move(reading), answerer_->game(), stop, warn);
  const auto overviews =
      files.has_overviews() ? std::make_unique<OverviewFiles>(files, *answerer_, inputs) : nullptr;
  Digests digests{.are_for_page = files.report.has_value()};
  if (overviews) digests.add = std::bind_front(&OverviewFiles::add, overviews.get());
  stream_json(*answerer_, [&] { return inputs.next(); }, sink, stop, digests);
  if (overviews) overviews->finish(!stop.raised());
} catch (const ReadStopped&) {  // NOLINT(bugprone-empty-catch): whoever stopped it knows why
}

std::vector<PlayedGame> read_games(const BuiltInGame& game, std::string text, std::size_t most,
                                   const AbortFlag* stop) {
  ReadOptions reading = reading_of_text(std::move(text), {.limit = most});
  reading.by_game = reading.keeps_games = true;
  const AbortFlag ends(stop);
  std::vector<PlayedGame> games;
  try {
    Inputs inputs(std::move(reading), game, ends, [](const std::string& /*warning*/) {});
    while (const auto input = inputs.next()) {
      const auto& record = input->ended_game;
      if (!record || !record->is_game) continue;
      games.push_back({record->start, {}, record->error});
      for (const PlayedMove& move : record->moves) games.back().moves.push_back(move.name);
    }
  } catch (const ReadStopped&) {  // NOLINT(bugprone-empty-catch): whoever stopped it knows why
  }
  return games;
}

std::string review_as_page(Engine& engine, std::string text, const PageRequest& request,
                           AbortFlag& stop) {
  Query query = review_query(engine.game(), request.analysis);
  if (auto* solve = std::get_if<SolveQuery>(&query)) solve->request.line = true;
  const Answerer answerer(engine, std::move(query), request.spelling);
  const auto page = review_page(engine.game(), answerer.review_method(), false, request.warn);
  ReadOptions reading = reading_of_text(std::move(text), {.limit = request.most_games});
  reading.by_game = reading.keeps_comments = true;
  std::string html;
  try {
    Inputs inputs(std::move(reading), engine.game(), stop, request.warn);
    stream_json(answerer, [&] { return inputs.next(); }, request.on_record, stop,
                {[&](const auto& digest) { html += page->add(*digest); }, /*are_for_page=*/true});
  } catch (const ReadStopped&) {  // NOLINT(bugprone-empty-catch): the page says that it was stopped
  }
  return html + page->finish(!stop.raised());
}

}  // namespace plywood
