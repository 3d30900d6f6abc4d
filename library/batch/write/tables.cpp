// The format for people.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/text/text.hpp"
#include "core/text/words.hpp"
#include "library/batch/write/writer.hpp"

namespace plywood {
namespace {

// Each query has a heading, and its result has a row of cells under that, and a page.

/// An error and a review are shown in other ways.
std::string row_of(const auto& /*result*/, const Record& /*record*/, const Answerer& /*answerer*/) {
  return "";
}
std::string page_of(const auto& /*result*/, const Record& /*record*/,
                    const Answerer& /*answerer*/) {
  return "";
}

// Solves

bool has_few_moves(const Answerer& answerer) { return answerer.scored_moves().size() < 16; }

std::string solve_cells(std::string_view result, std::string_view score, std::string_view best,
                        const Names& by_move) {
  return fmt::format("{:<31}  {:>5}  {:>4}{:>4}", result, score, best, fmt::join(by_move, ""));
}

std::string unsolved_in_words(Bounds bounds) {
  return fmt::format("unsolved: score {} to {}", signed_text(bounds.lower),
                     signed_text(bounds.upper));
}

std::string verdict_on(const Solution& solution, const Position& position) {
  if (solution.solved)
    return result_in_words(position, solution.outcome(), solution.over ? 0 : solution.plies);
  if (solution.bounds.exact()) return "unsolved moves; score " + signed_text(solution.score());
  return unsolved_in_words(solution.bounds);
}

/// Null if the move is not among them.
template <class Entry>
const Entry* entry_for(const std::string& move, const std::vector<Entry>& entries) {
  const auto found = std::ranges::find(entries, move, &Entry::move);
  return found == entries.end() ? nullptr : &*found;
}

Names move_scores(const Solution& solution, const Answerer& answerer) {
  if (solution.moves.empty() || !has_few_moves(answerer)) return {};
  Names scores;
  for (const std::string& name : answerer.scored_moves()) {
    const MoveScore* move = entry_for(name, solution.moves);
    const bool is_open = entry_for(name, solution.move_bounds) != nullptr;
    scores.push_back(move != nullptr ? signed_text(move->score) : is_open ? "?" : "-");
  }
  return scores;
}

std::string heading_of(const SolveQuery& /*query*/, const Answerer& answerer) {
  return solve_cells("result", "score", "best",
                     has_few_moves(answerer) ? answerer.scored_moves() : Names());
}

std::string row_of(const Solution& solution, const Record& record, const Answerer& answerer) {
  std::string verdict = verdict_on(solution, record.problem->position);
  if (record.status != Status::ok) return verdict;
  return solve_cells(verdict, signed_text(solution.score()), solution.best,
                     move_scores(solution, answerer));
}

std::string page_of(const Solution& solution, const Record& record, const Answerer& answerer) {
  const Position& position = record.problem->position;
  const std::string verdict = verdict_on(solution, position);
  std::string text = position.draw({}, move_scores(solution, answerer));
  if (solution.over) return fmt::format("{}\n{}\n", text, verdict);
  text += fmt::format("\nTo move:  {}\nResult:   {}\n", mover_in_words(position), verdict);
  if (solution.solved) {
    text += fmt::format("Score:    {} for the player to move\nBest:     {}\n",
                        signed_text(solution.score()), solution.best);
  }
  if (!solution.line.empty()) text += fmt::format("Line:     {}\n", fmt::join(solution.line, " "));
  for (const std::string& name : answerer.scored_moves()) {
    if (const MoveScore* move = entry_for(name, solution.moves)) {
      text += fmt::format("  move {}: {}\n", name,
                          result_in_words(position, outcome_of(move->score), move->plies));
    } else if (const MoveBounds* open = entry_for(name, solution.move_bounds)) {
      text += fmt::format("  move {}: {}\n", name, unsolved_in_words(open->bounds));
    }
  }
  if (solution.origin == Origin::book) return text + "From the opening book.\n";
  return text + fmt::format("Searched {} in {}.\n", counted(record.effort.nodes, "node"),
                            duration_text(record.effort.seconds));
}

// Analyses

std::string analysis_cells(std::string_view best, std::string_view value, std::string_view depth,
                           std::string_view effort) {
  return fmt::format("{:<7}  {:>8}  {:>5}  {:>7}", best, value, depth, effort);
}

const Names& shown_moves(const AnalysedLine& line) {
  return line.san.empty() ? line.moves : line.san;
}

bool is_searched(const Analysis& analysis) {
  return analysis.origin == Origin::search || analysis.origin == Origin::engine;
}

std::string heading_of(const AnalysisQuery& /*query*/, const Answerer& answerer) {
  if (answerer.is_mcts()) return analysis_cells("best", "win rate", "depth", "playouts");
  return analysis_cells("best", "score", "depth", "nodes");
}

std::string row_of(const Analysis& analysis, const Record& record, const Answerer& /*answerer*/) {
  if (analysis.is_over())
    return result_in_words(record.problem->position, analysis.outcome.value_or(Outcome::draw), 0);
  const AnalysedLine& line = analysis.lines[0];
  const auto count = static_cast<double>(analysis.playouts.value_or(record.effort.nodes));
  return analysis_cells(shown_moves(line)[0], value_in_words(line), std::to_string(analysis.depth),
                        is_searched(analysis) ? abbreviated(count) : name_of(analysis.origin));
}

std::string page_of(const Analysis& analysis, const Record& record, const Answerer& answerer) {
  if (analysis.is_over()) return row_of(analysis, record, answerer) + '\n';
  const Position& position = record.problem->position;
  const Side mover = position.side_to_move();
  std::string text = fmt::format("{}\nTo move: {}. Scores are for {}.\n", position.draw(),
                                 mover_in_words(position),
                                 answerer.game().player(record.view > 0 ? mover : opposite(mover)));
  for (const AnalysedLine& line : analysis.lines) {
    text += fmt::format("  {:<7} {:>8}   {}\n", shown_moves(line)[0], value_in_words(line),
                        fmt::join(shown_moves(line), " "));
  }
  if (!std::get<AnalysisQuery>(answerer.query()).request.only_moves.empty())
    text += "Only the given moves were considered.\n";
  if (analysis.outcome)
    text +=
        fmt::format("Proven: {}.\n", result_in_words(position, *analysis.outcome, analysis.plies));
  if (!is_searched(analysis)) return text + fmt::format("From the {}.\n", name_of(analysis.origin));
  const std::string work = analysis.playouts ? counted(*analysis.playouts, "playout")
                                             : counted(record.effort.nodes, "node");
  return text + fmt::format("Depth {}, {} in {}.\n", analysis.depth, work,
                            duration_text(record.effort.seconds));
}

// Counts of paths

std::string divided(const PathCounts& counts, std::string_view separator) {
  std::string text;
  for (const auto& [move, paths] : counts.by_move)
    text += fmt::format("{}: {}{}", move, paths, separator);
  return text;
}

std::string heading_of(const PerftQuery& /*query*/, const Answerer& /*answerer*/) {
  return fmt::format("{:>16}", "paths");
}

std::string row_of(const PathCounts& counts, const Record& /*record*/,
                   const Answerer& /*answerer*/) {
  return fmt::format("{}{:>16}", divided(counts, "  "), counts.paths);
}

std::string page_of(const PathCounts& counts, const Record& /*record*/, const Answerer& answerer) {
  const Depth depth = std::get<PerftQuery>(answerer.query()).depth;
  return fmt::format("{}{} of {}, counted in {}\n", divided(counts, "\n"),
                     counted(counts.paths, "path"), counted(depth, "ply", "plies"),
                     duration_text(counts.seconds));
}

// The writers

std::string warning_lines(const Record& record, std::string_view indent) {
  std::string text;
  for (const std::string& warning : record.warnings) {
    text += fmt::format("{}warning: {}\n", indent, printable(warning));
  }
  return text;
}

/// A position that was read is named, since its error may not be in the file.
std::string error_text(const Record& record) {
  const std::string position = record.problem ? ", " + record.position() : "";
  return printable(fmt::format("error at {}{}: {}", record.input.source, position, record.error));
}

class RowWriter : public RecordWriter {
 public:
  using RecordWriter::RecordWriter;

 private:
  /// What the row of a record with an answer shows of its input.
  virtual std::string mark_of(const Record& record) const = 0;

  bool is_footnote(std::string_view line) const override {
    return trim(line).starts_with("warning:");
  }

  bool is_text_of(const std::string& text, const Record& record) const override {
    const auto has = [&](const std::string& part) { return text.find(part) != std::string::npos; };
    if (!record.problem) return has("  error at ");
    if (has("  error at ")) return has(", " + record.position() + ": ");
    const std::string mark = mark_of(record);
    return mark.empty() || has(mark + ' ') || has(mark + '\n') || has(mark + '?');
  }

  /// Warnings stand below their row, so the last row may not be whole, and is done again.
  KeptRecords find_kept(const std::string& path) override {
    ExactReader in(path);
    if (!take_header(in, path)) return {};
    KeptRecords kept = records_below_header(path);
    KeptRecords seen = kept;
    while (const auto line = next_record(in)) {
      if (!is_footnote(*line)) {
        kept = seen;
        ++seen.count;
        seen.last = *line;
      }
      seen.bytes += line->size();
    }
    return kept;
  }
};

class TableWriter final : public RowWriter {
 public:
  using RowWriter::RowWriter;

 private:
  std::string header() const override {
    return fmt::format("{:>6}  {}  {:>8}  position\n", "#", heading_, "seconds");
  }

  std::string text_of(const Record& record) const override {
    const Input& input = record.input;
    const std::string rest = record.is_answered() ? cells(record) : error_text(record);
    return fmt::format("{:>6}  {}\n{}", input.index, printable(rest),
                       warning_lines(record, "        "));
  }

  std::string mark_of(const Record& record) const override { return "  " + record.position(); }

  std::string cells(const Record& record) const {
    const auto row = [&](const auto& result) { return row_of(result, record, answerer_); };
    std::string text = fmt::format("{:{}}  {:8.3f}  {}", std::visit(row, record.result),
                                   heading_.size(), record.effort.seconds, record.position());
    if (record.problem && record.problem->notes.id) text += "  " + *record.problem->notes.id;
    if (record.input.context) text += fmt::format("  game {}", record.input.context->game);
    if (const auto played = record.played()) text += ", played " + played->shown;
    const auto [points, most_points, loss] = record.grade;
    if (loss) text += fmt::format("{}, loss {}", sign_of(record.review.value().mark()), *loss);
    if (points) text += fmt::format("  {} of {}", *points, counted(most_points.value(), "point"));
    const auto* solution = std::get_if<Solution>(&record.result);
    if (solution != nullptr && !solution->line.empty())
      text += fmt::format("  then {}", fmt::join(solution->line, " "));
    return record.correct == false ? text + "  (not as expected)" : text;
  }

  std::string heading_ = std::visit(
      [this](const auto& query) { return heading_of(query, answerer_); }, answerer_.query());
};

/// For the mover: "wins in 7", "mate -2", "+0.35".
std::string in_words(const MoveValue& value, bool is_exact) {
  if (value.mate) return fmt::format("mate {}", *value.mate);
  if (!value.score && !value.outcome) return "not proven";
  if (!value.score) return value.outcome == Outcome::win ? "wins" : "loses";
  const Score score = *value.score;
  const bool is_estimate = !is_exact && !value.outcome;
  if (is_estimate && !is_tablebase_score(score)) return fmt::format("{:+.2f}", score / 100.0);
  if (score == 0) return "draws";
  const char* verb = score > 0 ? "wins" : "loses";
  if (is_estimate) return verb;
  return value.plies ? fmt::format("{} in {}", verb, *value.plies)
                     : fmt::format("{} by {}", verb, std::abs(score));
}

class ReviewWriter final : public RowWriter {
 public:
  using RowWriter::RowWriter;

 private:
  static std::string row(const auto&... cells) {
    const std::string text =
        fmt::format("{:>4} {:>4}  {:<6}  {:<8} {:<11}  {:<7} {:<11}  {}", cells...);
    return text.substr(0, text.find_last_not_of(' ') + 1) + '\n';
  }

  std::string mark_of(const Record& record) const override {
    const auto played = record.played();
    return played ? "  " + played->shown : "";
  }

  std::string header() const override {
    return row("game", "ply", "player", "played", "which", "best", "which", "verdict");
  }

  std::string text_of(const Record& record) const override {
    const GameContext& at = record.input.context.value();
    const std::string warnings = warning_lines(record, "           ");
    if (!record.is_answered()) {
      return fmt::format("{:>4} {:>4}  {}\n{}", at.game, at.ply, error_text(record), warnings);
    }
    const Side side = record.problem->position.side_to_move();
    const std::string_view mover = has_tagged_games(answerer_.game())
                                       ? answerer_.game().player(side)
                                   : side == Side::first ? "first"
                                                         : "second";
    const std::string played = record.played().value_or(NamedMove()).shown;
    const auto& review = record.review;
    if (!review) return row(at.game, at.ply, mover, played, "", "", "", "") + warnings;
    const bool has_better = !review->line.empty() && review->best != review->played;
    return row(at.game, at.ply, mover, played + std::string(sign_of(review->mark())),
               in_words(review->played, review->is_exact), has_better ? review->shown_line[0] : "",
               has_better ? in_words(review->best, review->is_exact) : "", review->verdict) +
           warnings;
  }
};

/// In place of a table with a single position.
class PageWriter final : public RecordWriter {
 public:
  using RecordWriter::RecordWriter;

 private:
  std::string text_of(const Record& record) const override {
    if (!record.is_answered()) return fmt::format("error: {}\n", printable(record.error));
    const auto page = [&](const auto& result) { return page_of(result, record, answerer_); };
    std::string text = std::visit(page, record.result);
    if (record.correct == true) text += "This is what the input expects.\n";
    if (record.correct == false) text += "The input expects otherwise.\n";
    if (const auto [points, most_points, loss] = record.grade; points)
      text +=
          fmt::format("The move gets {} of {}.\n", *points, counted(most_points.value(), "point"));
    return text + warning_lines(record, "");
  }

  KeptRecords find_kept(const std::string& /*path*/) override { return {}; }
};

}  // namespace

std::unique_ptr<RecordWriter> make_table(const Answerer& answerer, const Layout& layout) {
  if (is_review(answerer.query())) return std::make_unique<ReviewWriter>(answerer, layout);
  if (layout.is_one_position) return std::make_unique<PageWriter>(answerer, layout);
  return std::make_unique<TableWriter>(answerer, layout);
}

}  // namespace plywood
