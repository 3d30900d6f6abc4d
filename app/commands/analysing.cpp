#include "app/commands/analysing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/words.hpp"

namespace plywood::app {

namespace {

constexpr std::string_view row_layout = "{:<7}  {:>8}  {:>5}  {:>7}";

/// Every kind of expectation that the input states must be met.
std::optional<bool> judge(const Expectation& expected, const Analysis& analysis) {
  const AnalysedLine& best = analysis.lines.front();
  const auto has_best = [&](const auto& moves) {
    return std::find(moves.begin(), moves.end(), best.moves[0]) != moves.end();
  };
  std::optional<bool> correct;
  const auto require = [&](bool holds) { correct = correct.value_or(true) && holds; };
  if (!expected.best_moves.empty()) {
    require(has_best(expected.best_moves) || (expected.or_any_mate_in_one && best.mate == 1));
  }
  if (!expected.avoided_moves.empty()) require(!has_best(expected.avoided_moves));
  if (expected.mate) require(best.mate == expected.mate);
  return correct;
}

void write_line(const AnalysedLine& line, Record& fields) {
  fields["best"] = line.moves[0];
  if (line.san) fields["san"] = *line.san;
  if (line.score) fields["score"] = *line.score;
  if (line.mate) fields["mate"] = *line.mate;
  if (line.win_rate) fields["win_rate"] = std::round(*line.win_rate * 1e6) / 1e6;
  fields["pv"] = line.moves;
}

std::string plain_value(const AnalysedLine& line) {
  if (line.mate) return fmt::format("#{}", *line.mate);
  if (line.win_rate) return fmt::format("{:.4f}", *line.win_rate);
  return line.score ? std::to_string(*line.score) : "?";
}

std::string row(const Analysis& analysis, const Answer& answer) {
  const AnalysedLine& line = analysis.lines[0];
  const std::string effort =
      analysis.origin == Origin::search
          ? abbreviated(static_cast<double>(analysis.playouts.value_or(answer.nodes)))
          : std::string(name_of(analysis.origin));
  return fmt::format(fmt::runtime(row_layout), line.san.value_or(line.moves[0]), shown_value(line),
                     analysis.depth, effort);
}

}  // namespace

std::string shown_value(const AnalysedLine& line) {
  if (line.mate) return fmt::format("mate {}", *line.mate);
  if (line.win_rate) return fmt::format("{:.1f}%", 100 * *line.win_rate);
  if (!line.score) return "";
  if (is_decisive(*line.score)) return std::string(name_of(outcome_of(*line.score)));
  return line.san ? fmt::format("{:+.2f}", *line.score / 100.0) : signed_text(*line.score);
}

void turn_around(AnalysedLine& line) {
  if (line.score) line.score = -*line.score;
  if (line.mate) line.mate = -*line.mate;
  if (line.win_rate) line.win_rate = 1 - *line.win_rate;
}

Work Analysing::work() {
  Work work{columns(),
            fmt::format(fmt::runtime(row_layout), "best", is_mcts() ? "win rate" : "score", "depth",
                        is_mcts() ? "playouts" : "nodes")};
  work.answer = [this](const Problem& problem, const Job& job) { return answer(problem, job); };
  return work;
}

/// Whoever names a search wants to see it work, and not a book that they never asked for.
bool Analysing::consults_books() const {
  return !options_.search || options_.game_options.book || options_.game_options.syzygy;
}

std::vector<CsvColumn> Analysing::columns() const {
  std::vector<const char*> of_line{"best", is_mcts() ? "win_rate" : "score"};
  if (is_chess()) of_line.insert(of_line.end(), {"mate", "san"});
  of_line.push_back("pv");
  std::vector<CsvColumn> all(of_line.begin(), of_line.end());
  all.insert(all.end(), {"depth", "outcome", is_chess() ? "dtz" : "plies", "origin"});
  if (is_mcts()) all.insert(all.end(), {"playouts", "visits"});
  for (std::size_t rank = 2; rank <= options_.multipv; ++rank) {
    for (const char* field : of_line) {
      all.emplace_back(fmt::format("{}_{}", field, rank),
                       Record::json_pointer("/lines") / (rank - 1) / field);
    }
  }
  return all;
}

Answer Analysing::answer(const Problem& problem, const Job& job) {
  Answer answer;
  if (problem.over) {
    answer = game_over(engine_, problem);
    if (job.showing == Job::Showing::page) answer.shown += '\n';
  } else {
    describe(problem, analyse(problem, job, answer), job, answer);
  }
  return answer;
}

Analysis Analysing::analyse(const Problem& problem, const Job& job, Answer& answer, bool afresh) {
  Analyzer& analyzer = analysts_.of(job.number, job.team);
  if (afresh) analyzer.forget();
  Budget budget(limits_, &job.stop);
  const Reporting reporting(job, budget);
  auto known = consults_books() ? engine_.look_up(problem, options_.multipv) : std::nullopt;
  Analysis analysis =
      known ? std::move(*known) : analyzer.analyze(problem, budget, {options_.multipv});
  answer.nodes += budget.nodes();
  answer.seconds += budget.elapsed().count();
  return analysis;
}

void Analysing::describe(const Problem& problem, Analysis analysis, const Job& job,
                         Answer& answer) const {
  answer.correct = judge(problem.expected, analysis);
  if (options_.white_view && problem.to_move == Side::second) {
    std::for_each(analysis.lines.begin(), analysis.lines.end(), turn_around);
  }
  write_fields(analysis, answer.fields);
  answer.plain = plain_value(analysis.lines[0]);
  if (job.showing == Job::Showing::row) answer.shown = row(analysis, answer);
  if (job.showing == Job::Showing::page) answer.shown = page(problem, analysis, answer);
}

void Analysing::write_fields(const Analysis& analysis, Record& fields) const {
  write_line(analysis.lines[0], fields);
  fields["depth"] = analysis.depth;
  if (analysis.outcome) fields["outcome"] = name_of(*analysis.outcome);
  if (analysis.plies) fields["plies"] = *analysis.plies;
  if (analysis.dtz) fields["dtz"] = *analysis.dtz;
  if (analysis.playouts) fields["playouts"] = *analysis.playouts;
  for (const auto& [move, visits] : analysis.visits) fields["visits"][move] = visits;
  if (options_.given.contains("--multipv")) {
    for (const AnalysedLine& line : analysis.lines) {
      write_line(line, fields["lines"].emplace_back());
    }
  }
  fields["origin"] = name_of(analysis.origin);
}

std::string Analysing::page(const Problem& problem, const Analysis& analysis,
                            const Answer& answer) const {
  std::string text = engine_.draw(problem, {}, {});
  text += fmt::format("\nTo move: {}. Scores are for {}.\n", engine_.player_label(problem.to_move),
                      engine_.player_name(options_.white_view ? Side::first : problem.to_move));
  for (const AnalysedLine& line : analysis.lines) {
    text += fmt::format("  {:<7} {:>8}   {}\n", line.san.value_or(line.moves[0]), shown_value(line),
                        fmt::join(line.moves, " "));
  }
  if (analysis.outcome) {
    text += fmt::format("Proven: {}.\n", result_in_words(engine_, problem.to_move,
                                                         *analysis.outcome, analysis.plies));
  }
  if (analysis.origin != Origin::search) {
    return text + fmt::format("From the {}.\n", name_of(analysis.origin));
  }
  return text + fmt::format("Depth {}, {} in {}.\n", analysis.depth,
                            analysis.playouts ? counted(*analysis.playouts, "playout")
                                              : counted(answer.nodes, "node"),
                            duration_text(answer.seconds));
}

}  // namespace plywood::app
