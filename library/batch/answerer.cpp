#include "library/batch/answerer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/text/text.hpp"
#include "core/text/words.hpp"
#include "library/batch/read/inputs.hpp"
#include "parallel/dispatch.hpp"

namespace plywood {
namespace {

/// Every kind of expectation that the input states must be met.
std::optional<bool> meets(const Expectation& expected, const Analysis& analysis) {
  const AnalysedLine& best = analysis.lines[0];
  const auto has_best = [&](const auto& moves) {
    return std::ranges::count(moves, best.best()) > 0;
  };
  std::optional<bool> correct;
  const auto require = [&](bool holds) { correct = correct.value_or(true) && holds; };
  if (!expected.best_moves.empty()) {
    require(has_best(expected.best_moves) || (expected.or_any_mate_in_one && best.mate == 1));
  }
  if (!expected.avoided_moves.empty()) require(!has_best(expected.avoided_moves));
  if (!expected.mate) return correct;
  // A tablebase knows who wins, but of the length only that it is over one move and the `dtz`.
  const Score score = best.score.value_or(0);
  const bool may_be_so = is_tablebase_score(score) && (score > 0) == (*expected.mate > 0) &&
                         expected.mate != 1 &&
                         analysis.dtz.value_or(0) <= 2 * std::abs(*expected.mate) + 1;
  if (!may_be_so) require(best.mate == expected.mate);
  return correct;
}

std::optional<bool> meets(const Expectation& expected, const Solution& solution, bool is_weak) {
  if (expected.score && !is_weak) return *expected.score == solution.score();
  if (expected.score) return outcome_of(*expected.score) == solution.outcome();
  return expected.outcome ? std::optional(*expected.outcome == solution.outcome()) : std::nullopt;
}

void grade(const Analysis& analysis, Record& record) {
  const Expectation& expected = record.problem.value().notes.expected;
  record.correct = meets(expected, analysis);
  record.grade.points = points_of(analysis.lines[0].best(), expected);
  for (const auto& [move, points] : expected.points)
    record.grade.most_points = std::max(record.grade.most_points.value_or(0), points);
}

void check_only_moves(const Position& position, const AnalysisRequest& request) try {
  for (const std::string& move : request.only_moves) position.read_move(move);
} catch (const InputError& error) {
  throw InputError(fmt::format("of the `only_moves`, {}", error.what()));
}

/// The first player stands in for White in a game that has none.
bool is_white_to_move(const Position& position) {
  const Side white = position.game().player(Side::second) == "White" ? Side::second : Side::first;
  return position.side_to_move() == white;
}

void turn_to_opponent(AnalysedLine& line) {
  if (line.score) line.score = -*line.score;
  if (line.mate) line.mate = -*line.mate;
  if (line.wdl) line.wdl = -*line.wdl;
  if (line.win_rate) line.win_rate = 1 - *line.win_rate;
}

std::string budget_in_words(const Limits& limits) {
  std::vector<std::string> parts;
  if (limits.depth) parts.push_back(counted(*limits.depth, "ply", "plies"));
  if (limits.nodes) parts.push_back(counted(*limits.nodes, "node"));
  if (limits.time) parts.push_back(duration_text(limits.time->count()));
  return fmt::to_string(fmt::join(parts, " or "));
}

}  // namespace

std::string Record::position() const {
  if (problem) return problem->position.text();
  if (input.text.empty() && (input.context || input.given)) return "-";
  const std::string quoted = quote(trim(input.text));
  return quoted.substr(1, quoted.size() - 2);
}

std::optional<NamedMove> Record::played() const {
  if (given_move) return given_move;
  if (!problem || !input.context || input.context->played.empty()) return std::nullopt;
  if (input.context->played == null_move) return NamedMove{input.context->played, "--"};
  return problem->position.read_move(input.context->played);
}

Record read_record(const Input& input, const BuiltInGame& game) try {
  if (input.error) return {.input = input, .error = *input.error};
  return {.input = input, .problem = problem_of(input, game)};
} catch (const InputError& error) {
  if (!input.is_argument) return {.input = input, .error = error.what(), .advice = error.advice()};
  return {.input = input, .error = neither_file_nor_position(input.text, error.what())};
}

Query review_query(const BuiltInGame& game, AnalysisQuery analysis) {
  if (analysis.other_engine) check_options(game, {"other_engine"});
  if (game.properties().is_solvable) return SolveQuery{{analysis.request.limits}, /*reviews=*/true};
  analysis.reviews = true;
  return analysis;
}

bool is_review(const Query& query) {
  const auto* solve = std::get_if<SolveQuery>(&query);
  const auto* analysis = std::get_if<AnalysisQuery>(&query);
  return (solve != nullptr && solve->reviews) || (analysis != nullptr && analysis->reviews);
}

void check_files(const Query& query, const InputOptions& input, const OutputOptions& output,
                 const BuiltInGame& game) {
  if (!is_review(query) && output.has_overviews())
    throw UsageError("`summary`, `games`, `report` and `puzzles` apply only to reviews");
  if (input.played && (is_review(query) || !std::holds_alternative<AnalysisQuery>(query)))
    throw UsageError("`played` applies only to an analysis of positions");
  if (output.puzzles) check_options(game, {"puzzles"});
  if (output.by != SummarySplit() && !output.summary) check_options(game, {"by"});
}

std::optional<int> points_of(const std::string& move, const Expectation& expected) {
  if (expected.points.empty()) return std::nullopt;
  for (const auto& [name, points] : expected.points) {
    if (name == move) return points;
  }
  return 0;
}

Answerer::Answerer(Engine& engine, Query query, Spelling spelling)
    : engine_(engine), query_(std::move(query)), spelling_(spelling) {
  if (is_review(query_)) check_options(game(), {}, {engine.options().algorithm}, "");
  if (auto* solve = std::get_if<SolveQuery>(&query_)) {
    constexpr std::uint64_t about_a_second = 10'000'000;
    Limits& limits = solve->request.limits;
    if (solve->reviews && !limits.nodes && !limits.time && !game().properties().is_small)
      limits.nodes = about_a_second;
    if (solve->reviews || solve->request.all_moves) scored_moves_ = game().move_names();
  } else if (auto* analysis = std::get_if<AnalysisQuery>(&query_)) {
    if (analysis->reviews && game().properties().is_solvable)
      throw UsageError(game().options().name + " is reviewed by solving, and not by analysis");
    AnalysisRequest& request = analysis->request;
    if (analysis->reviews && !request.only_moves.empty())
      throw UsageError("`only_moves` does not apply to reviews");
    request.limits = or_default(request.limits, is_mcts() ? Algorithm::mcts : Algorithm::alphabeta);
    if (!analysis->other_engine) return;
    check_options(game(), {"other_engine"});
    if (analysis->other_engine->words.empty()) throw UsageError("`other_engine` names no program");
    other_engine_ =
        std::make_unique<uci::EnginePool>(*analysis->other_engine, engine, request.stop);
  }
}

std::string Answerer::review_method() const {
  const auto* analysis = std::get_if<AnalysisQuery>(&query_);
  if (analysis == nullptr)
    return "The values come from Plywood's solver. Where it could not prove one, none is shown.";
  return fmt::format(
      "Scores are estimates by {}, with {} for each position, and more before a move is marked.",
      other_engine_ ? other_engine_->name() : "Plywood", budget_in_words(analysis->request.limits));
}

void Answerer::prepare() const {
  if (std::holds_alternative<SolveQuery>(query_)) engine_.prepare_to_solve();
}

Record Answerer::record(const Input& input, std::optional<int> job, const AbortFlag* stop) const {
  Record record = read_record(input, game());
  try {
    if (record.problem)
      std::visit([&](const auto& query) { answer(query, {job, stop}, record); }, query_);
  } catch (const InputError& error) {
    record.error = error.what();
  }
  Names& warnings = record.warnings;
  const auto put_first = [&](const Names& more) {
    warnings.insert(warnings.begin(), more.begin(), more.end());
  };
  if (record.problem) put_first(record.problem->notes.warnings);
  put_first(input.warnings);
  for (std::string& warning : warnings) warning = respelled(warning, spelling_);
  record.error = respelled(record.error, spelling_);
  return record;
}

void Answerer::answer(const SolveQuery& query, Turn turn, Record& record) const {
  const auto& [position, notes] = record.problem.value();
  SolveRequest request = query.request;
  request.job = turn.job;
  request.stop = turn.stop;
  if (query.reviews && record.input.context) {
    const ExactReview& found = record.result.emplace<ExactReview>(
        review_by_solving(engine_, position, record.input.context->played, request));
    record.status = found.best.exact() && found.played.exact() ? Status::ok : Status::unsolved;
    record.review = found.review;
    record.effort = found.effort;
    const GameContext& at = *record.input.context;
    // A page shows each column's result from the next move's review, and the last move has none.
    if (request.line && at.is_last_move && game().properties().moves_are_columns)
      record.review->replies = score_all_moves(engine_, position.after(at.played), request);
    return;
  }
  const Solution& solution = record.result.emplace<Solution>(engine_.solve(position, request));
  record.status = solution.over ? Status::over : solution.solved ? Status::ok : Status::unsolved;
  record.warnings = solution.warnings;
  if (solution.solved) record.correct = meets(notes.expected, solution, request.weak);
  record.effort = solution.effort;
}

void Answerer::take_given_move(Record& record) const {
  const Position& position = record.problem.value().position;
  const std::optional<std::string>& text = record.input.played;
  if (!text || !position.has_moves()) return;
  if (is_mcts()) throw InputError("`played` needs scores, which `algorithm=mcts` does not give");
  if (trim(*text).empty()) {
    record.problem->notes.warnings.emplace_back("there is no `played` move to score");
  } else {
    record.given_move = read_played(position, *text);
  }
}

void Answerer::answer(const AnalysisQuery& query, Turn turn, Record& record) const {
  const Search search = [this](const Problem& at, const AnalysisRequest& request) {
    return other_engine_ ? other_engine_->analyze(at, request)
                         : engine_.analyze(at.position, request);
  };
  const Problem& problem = record.problem.value();
  AnalysisRequest request = query.request;
  request.job = turn.job;
  request.stop = turn.stop;
  request.afresh = !query.keeps_table;
  take_given_move(record);
  // A book of good moves has no score to set beside the given move's.
  if (record.given_move && game().properties().book == BookKind::moves) request.use_book = false;
  if (problem.position.has_moves()) check_only_moves(problem.position, request);
  Analysis analysis = search(problem, request);
  const auto& at = record.input.context;
  if (query.reviews && at && !at->played.empty() && at->played != null_move) {
    const auto review = has_pgn(game()) ? review_chess_move : review_checkers_move;
    record.review = review(search, problem, at->played, request, analysis);
  }
  if (record.review && at->seeks_puzzles) {
    record.puzzles = find_puzzles(search, problem.position, at->lead_in, at->played, *record.review,
                                  request, analysis.effort);
  }
  if (const auto& move = record.given_move) {
    const auto review = has_pgn(game()) ? review_chess_move : score_move;
    record.review = review(search, problem, move->name, request, analysis);
    record.grade.loss = record.review->judgement.value().loss;
  }
  take_analysis(std::move(analysis), query, record);
}

void take_analysis(Analysis analysis, const AnalysisQuery& query, Record& record) {
  record.status = analysis.is_over() ? Status::over : Status::ok;
  record.warnings = analysis.warnings;
  if (!analysis.is_over()) grade(analysis, record);
  record.effort = analysis.effort;
  if (query.white_view && !is_white_to_move(record.problem.value().position)) {
    record.view = -1;
    std::ranges::for_each(analysis.lines, turn_to_opponent);
  }
  record.result = std::move(analysis);
}

void Answerer::answer(const PerftQuery& query, Turn turn, Record& record) const {
  const Position& position = record.problem.value().position;
  PathCounts& counts =
      record.result.emplace<PathCounts>(engine_.perft(position, query.depth, turn.stop));
  if (!query.divide) counts.by_move.clear();
  record.status = position.has_moves() ? Status::ok : Status::over;
  record.effort = {.nodes = counts.paths, .seconds = counts.seconds};
}

}  // namespace plywood
