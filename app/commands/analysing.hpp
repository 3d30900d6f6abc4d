// The answer to "what is the best move?", which `analyze` writes and `annotate` builds on.
#pragma once

#include "app/commands/analysts.hpp"
#include "app/commands/work.hpp"

namespace plywood::app {

/// For people: "+0.35", "mate 3", "56.1%".
std::string shown_value(const AnalysedLine& line);

/// To the other side's view.
void turn_around(AnalysedLine& line);

class Analysing {
 public:
  Analysing(const Options& options, const Engine& engine, const AnalysisPlan& plan)
      : options_(options),
        engine_(engine),
        limits_(plan.limits),
        analysts_(engine, plan.settings, plan.staffing.jobs) {}

  Work work();

  /// Adds its nodes and time to `answer`. `afresh` makes the result depend on `problem` alone;
  /// otherwise it builds on the job's last search.
  Analysis analyse(const Problem& problem, const Job& job, Answer& answer, bool afresh = true);
  /// Fills in the rest of `answer`.
  void describe(const Problem& problem, Analysis analysis, const Job& job, Answer& answer) const;

 private:
  bool is_mcts() const { return options_.search == SearchKind::mcts; }
  bool is_chess() const { return options_.game == "chess"; }
  bool consults_books() const;
  std::vector<CsvColumn> columns() const;
  Answer answer(const Problem& problem, const Job& job);
  void write_fields(const Analysis& analysis, Record& fields) const;
  std::string page(const Problem& problem, const Analysis& analysis, const Answer& answer) const;

  const Options& options_;
  const Engine& engine_;
  Limits limits_;
  Analysts analysts_;
};

}  // namespace plywood::app
