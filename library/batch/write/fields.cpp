// The fields of a record, which every format for programs writes, and their columns in a table.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/text/text.hpp"
#include "library/batch/write/writer.hpp"

namespace plywood {
namespace {

void add_line(const AnalysedLine& line, Fields& fields) {
  fields["best"] = line.best();
  if (!line.san.empty()) fields["san"] = line.san[0];
  if (line.score) fields["score"] = *line.score;
  if (line.mate) fields["mate"] = *line.mate;
  if (line.win_rate) fields["win_rate"] = std::round(*line.win_rate * 1e6) / 1e6;
  if (line.wdl) fields["wdl"] = {line.wdl->wins, line.wdl->draws, line.wdl->losses};
  fields["pv"] = line.moves;
  if (!line.san.empty()) fields["pv_san"] = line.san;
}

void add_judgement(const MoveReview& move, Fields& fields) {
  if (move.judgement) fields["loss"] = move.judgement->loss;
  if (move.mark() != Mark::none) fields["mark"] = name_of(move.mark());
  if (!move.verdict.empty()) fields["verdict"] = move.verdict;
  if (!move.reason) return;
  fields["reason"] = name_of(*move.reason);
  fields["refutation"] = move.refutation;
}

/// Who moves, how far the game has come, and its tags.
void add_whereabouts(const GameContext& at, const Record& record, Fields& fields) {
  if (record.problem) {
    const Position& position = record.problem->position;
    fields["player"] = at.name_of(position.side_to_move(), position.game());
    fields["phase"] = name_of(at.phase);
  }
  for (const auto& [field, tag] : {std::pair("result", "Result"),
                                   {"event", "Event"},
                                   {"date", "UTCDate"},
                                   {"date", "Date"},
                                   {"round", "Round"},
                                   {"eco", "ECO"},
                                   {"opening", "Opening"}}) {
    if (std::string value = at.tag(tag); !value.empty()) fields[field] = std::move(value);
  }
  for (const auto& [field, tag] : {std::pair("white_elo", "WhiteElo"), {"black_elo", "BlackElo"}}) {
    if (const auto rating = to_integer(at.tag(tag)); rating > 0) fields[field] = *rating;
  }
}

void add_points(const Record& record, Fields& fields) {
  if (!record.grade.points) return;
  fields["points"] = *record.grade.points;
  fields["most_points"] = record.grade.most_points.value();
  if (const auto& move = record.given_move)
    fields["played_points"] = points_of(move->name, record.problem.value().notes.expected).value();
}

void add_value(const std::string& prefix, const MoveValue& value, Bounds bounds, Fields& fields) {
  if (value.outcome) fields[prefix + "outcome"] = name_of(*value.outcome);
  if (value.plies) fields[prefix + "plies"] = *value.plies;
  if (value.score) {
    fields[prefix + "score"] = *value.score;
  } else {
    fields[prefix + "lower"] = bounds.lower;
    fields[prefix + "upper"] = bounds.upper;
  }
}

/// Adds those of a record's result.
struct ResultFields {
  void operator()(std::monostate /*none*/) const {}

  void operator()(const Solution& solution) const {
    const SolveRequest& request = std::get<SolveQuery>(answerer.query()).request;
    if (solution.solved) {
      fields["outcome"] = name_of(solution.outcome());
      fields["score"] = solution.score();
      if (solution.plies) fields["plies"] = *solution.plies;
      if (solution.over) return;
      fields["best"] = solution.best;
    } else {
      fields["lower"] = solution.bounds.lower;
      fields["upper"] = solution.bounds.upper;
    }
    if (request.all_moves) fields["moves"] = Fields::object();
    add_scores(solution.moves);
    for (const std::string& name : answerer.scored_moves()) {
      const auto open = std::ranges::find(solution.move_bounds, name, &MoveBounds::move);
      if (open != solution.move_bounds.end())
        fields["move_bounds"][name] = {open->bounds.lower, open->bounds.upper};
    }
    if (solution.solved && request.line) fields["pv"] = solution.line;
    if (solution.solved) fields["origin"] = name_of(solution.origin);
  }

  void operator()(const Analysis& analysis) const {
    if (!analysis.is_over()) {
      add_line(analysis.lines[0], fields);
      fields["depth"] = analysis.depth;
    }
    if (const auto outcome = analysis.outcome)
      fields["outcome"] = name_of(record.view > 0 ? *outcome : opposite(*outcome));
    if (analysis.is_over()) return;
    if (analysis.plies) fields["plies"] = *analysis.plies;
    if (analysis.dtz) fields["dtz"] = *analysis.dtz;
    if (analysis.playouts) fields["playouts"] = *analysis.playouts;
    for (const auto& [move, visits] : analysis.visits) fields["visits"][move] = visits;
    if (std::get<AnalysisQuery>(answerer.query()).lists_lines) {
      for (const AnalysedLine& line : analysis.lines)
        add_line(line, fields["lines"].emplace_back());
    }
    fields["origin"] = name_of(analysis.origin);
    if (!record.review) return;
    const MoveValue& played = record.review->played;
    if (played.score) fields["played_score"] = record.view * *played.score;
    if (played.mate) fields["played_mate"] = record.view * *played.mate;
    if (const auto outcome = played.outcome)
      fields["played_outcome"] = name_of(record.view > 0 ? *outcome : opposite(*outcome));
    add_judgement(*record.review, fields);
    if (record.review->reason && answerer.game().properties().has_san)
      fields["refutation_san"] = record.review->shown_refutation;
  }

  void operator()(const PathCounts& counts) const {
    if (record.status == Status::over)
      fields["outcome"] = name_of(record.problem.value().position.outcome().value());
    if (std::get<PerftQuery>(answerer.query()).divide) fields["divide"] = Fields::object();
    for (const auto& [move, paths] : counts.by_move) fields["divide"][move] = paths;
  }

  void operator()(const ExactReview& found) const {
    const MoveReview& move = found.review;
    if (!move.line.empty()) fields["best"] = move.line[0];
    add_value("", move.best, found.best, fields);
    add_value("played_", move.played, found.played, fields);
    add_scores(move.moves);
    add_judgement(move, fields);
    fields["origin"] = name_of(found.origin);
  }

  /// In the order of the game's moves.
  void add_scores(const std::vector<MoveScore>& moves) const {
    for (const std::string& name : answerer.scored_moves()) {
      const auto scored = std::ranges::find(moves, name, &MoveScore::move);
      if (scored != moves.end()) fields["moves"][name] = scored->score;
    }
  }

  const Answerer& answerer;
  const Record& record;
  Fields& fields;
};

/// Adds a column for each field that the results of a query can have.
struct ResultColumns {
  void operator()(const SolveQuery& query) const {
    if (query.reviews) {
      add({"best", "outcome", "score", "plies", "played_outcome", "played_score", "played_plies"});
      add({"loss", "mark", "verdict", "lower", "upper", "played_lower", "played_upper", "origin"});
      add_by_move("move_", "/moves");
      return add({"reason", "refutation"});
    }
    add({"outcome", "score", "plies", "best", "lower", "upper", "origin"});
    add_by_move("move_", "/moves");
    if (query.request.line) add({"pv"});
    if (query.request.limits.nodes || query.request.limits.time)
      add_by_move("bounds_", "/move_bounds");
  }

  void operator()(const AnalysisQuery& query) const {
    const GameProperties& game = answerer.game().properties();
    std::vector<const char*> of_line{"best", answerer.is_mcts() ? "win_rate" : "score"};
    if (game.win_distance == WinDistance::moves) of_line.push_back("mate");
    if (game.has_san) of_line.push_back("san");
    of_line.push_back("pv");
    add(of_line);
    add({"depth", "outcome"});
    if (game.has_tablebases) add({"dtz"});
    if (game.win_distance == WinDistance::plies) add({"plies"});
    add({"origin"});
    if (answerer.is_mcts()) add({"playouts", "visits"});
    for (std::size_t rank = 2; rank <= query.request.lines; ++rank) {
      for (const char* field : of_line) {
        columns.emplace_back(fmt::format("{}_{}", field, rank),
                             Fields::json_pointer("/lines") / (rank - 1) / field);
      }
    }
    const bool marks = query.reviews || (has_played && has_pgn(answerer.game()));
    if (marks)
      add({"played_score",
           game.win_distance == WinDistance::moves ? "played_mate" : "played_outcome", "loss",
           "mark"});
    if (has_played && !marks) add({"played_score", "played_outcome", "loss"});
    if (game.has_wdl) add({"wdl"});
    if (game.has_san) add({"pv_san"});
    if (marks) add({"verdict", "reason", "refutation"});
    if (marks && game.has_san) add({"refutation_san"});
    if (query.reviews || !has_pgn(answerer.game())) return;
    add({"points", "most_points"});
    if (has_played) add({"played_points"});
  }

  void operator()(const PerftQuery& query) const {
    add({"outcome"});
    if (query.divide) add({"divide"});
  }

  void add(const std::vector<const char*>& names) const {
    columns.insert(columns.end(), names.begin(), names.end());
  }

  void add_by_move(const char* prefix, const char* field) const {
    for (const std::string& move : answerer.scored_moves())
      columns.emplace_back(prefix + move, Fields::json_pointer(field) / move);
  }

  const Answerer& answerer;
  bool has_played;
  std::vector<CsvColumn>& columns;
};

void add_input_cells(const Input& input, Fields& fields) {
  if (input.cells.empty()) return;
  // The names are distinct, so there is no need to look each one up among the others.
  auto& cells = (fields["input"] = Fields::object()).get_ref<Fields::object_t&>();
  cells.reserve(input.cells.size());
  for (std::size_t column = 0; column < input.cells.size(); ++column) {
    cells.emplace_back((*input.columns)[column], input.cells[column]);
  }
}

}  // namespace

Fields fields_of(const Record& record, const Answerer& answerer) {
  constexpr std::size_t usual_fields = 20;
  constexpr std::array statuses{"ok", "over", "unsolved", "error"};
  const Input& input = record.input;
  Fields fields = Fields::object();
  fields.get_ref<Fields::object_t&>().reserve(usual_fields);
  fields["index"] = input.index;
  fields["source"] = input.source;
  fields["position"] = record.position();
  fields["status"] = statuses.at(static_cast<int>(record.status));
  if (const auto& at = input.context) {
    fields["game"] = at->game;
    fields["ply"] = at->ply;
    if (const BuiltInGame& game = answerer.game(); has_tagged_games(game)) {
      for (const Side side : {Side::first, Side::second})
        fields[to_lower(game.player(side))] = at->players.at(static_cast<int>(side));
    }
    add_whereabouts(*at, record, fields);
  }
  if (const auto move = record.played()) {
    fields["played"] = move->name;
    if (move->shown != move->name) fields["played_san"] = move->shown;
  }
  if (input.context && input.context->clock) fields["clock"] = *input.context->clock;
  if (record.problem && record.problem->notes.id) fields["id"] = *record.problem->notes.id;
  std::visit(ResultFields{answerer, record, fields}, record.result);
  if (record.correct) fields["correct"] = *record.correct;
  add_points(record, fields);
  fields["nodes"] = record.effort.nodes;
  fields["seconds"] = std::round(record.effort.seconds * 1e7) / 1e7;
  if (!record.warnings.empty()) fields["warnings"] = record.warnings;
  if (!record.is_answered()) fields["error"] = record.error;
  add_input_cells(input, fields);
  return fields;
}

CsvColumn input_column(const std::string& name) {
  return {std::string(input_prefix) + name, Fields::json_pointer("/input") / name};
}

std::vector<CsvColumn> record_columns(const Answerer& answerer, const Layout& layout) {
  std::vector<CsvColumn> columns{"index", "source", "position", "status", "id"};
  const bool has_tags = layout.has_games && has_tagged_games(answerer.game());
  if (layout.has_games) columns.insert(columns.end(), {"game", "ply"});
  if (has_tags) columns.insert(columns.end(), {"white", "black"});
  const bool has_moves = layout.has_games || layout.has_played;
  if (has_moves) columns.emplace_back("played");
  if (has_moves && has_pgn(answerer.game())) columns.emplace_back("played_san");
  std::visit(ResultColumns{answerer, layout.has_played, columns}, answerer.query());
  if (has_tags) columns.emplace_back("clock");
  if (layout.has_games) {
    columns.insert(columns.end(), {"player", "phase", "result", "event", "date", "round", "eco",
                                   "opening", "white_elo", "black_elo"});
  }
  columns.insert(columns.end(), {"correct", "nodes", "seconds", "warnings", "error"});
  for (const std::string& name : layout.input_columns) columns.push_back(input_column(name));
  return columns;
}

}  // namespace plywood
