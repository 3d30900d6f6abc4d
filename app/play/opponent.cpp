#include "app/play/opponent.hpp"

#include <fmt/core.h>

#include "app/commands/analysing.hpp"
#include "app/words.hpp"

namespace plywood::app {

namespace {

/// A level is a depth, or for Monte Carlo search four times the playouts of the level below.
Limits limits_for(const Options& options, bool mcts) {
  constexpr Seconds longest_think{5};
  Limits limits = options.limits;
  if (options.level && options.level != perfect_level) {
    limits.depth = limits.depth.value_or(*options.level);
    limits.time = limits.time.value_or(longest_think);
  }
  if (mcts && limits.depth && !limits.playouts) {
    limits.playouts = std::uint64_t{8} << 2 * std::min(*limits.depth, top_level);
  }
  if (!limits.depth && !limits.nodes && !limits.time && !(mcts && limits.playouts)) {
    limits.time = Seconds(1);
  }
  return limits;
}

}  // namespace

Opponent::Opponent(const Options& options, const Engine& engine, std::optional<SearchKind> search,
                   Team& team)
    : engine_(engine), team_(team), limits_(limits_for(options, search == SearchKind::mcts)) {
  const SearchKind kind = search.value_or(engine.default_search());
  // There may be two opponents, or one and an adviser, each with a search table and a proof table.
  const std::size_t allowance = solver_settings(options, {1, team.size()}).table_bytes;
  const std::size_t table_bytes =
      options.table_bytes.value_or(std::min(64 * mebibyte, allowance / 4));
  analyzer_ =
      engine.make_analyzer({kind, table_bytes, options.evaluation, options.full_width, options.uct},
                           is_serial(kind) ? alone_ : team);

  const bool unrestricted = !search && !options.level && !options.limits.depth &&
                            !options.limits.nodes && !options.limits.time;
  if (!unrestricted && options.level != perfect_level) return;
  solving_time_ = Seconds(unrestricted ? 5 : 120);
  solver_ = engine.make_solver({SearchKind::ybw, allowance / 2}, {&team});
}

std::optional<Decision> Opponent::solve(const Problem& problem, const AbortFlag& stop) {
  if (!solver_ || !engine_.is_worth_solving(problem)) return std::nullopt;
  Budget budget({.time = solving_time_}, &stop);
  const Solution solution = solver_->solve(problem, budget, team_, {});
  if (!solution.solved) return std::nullopt;
  return Decision{solution.best,
                  "solved: " + result_in_words(engine_, problem.to_move,
                                               outcome_of(solution.bounds.lower), solution.plies)};
}

Decision Opponent::decide(const Problem& problem, const AbortFlag& stop) {
  if (auto perfect = solve(problem, stop)) return *perfect;
  // The built-in book is perfect, so it would spoil the lower levels.
  if (const auto known = engine_.look_up(problem, 1);
      known && (!known->outcome || known->origin == Origin::tablebase)) {
    return {known->lines[0].moves[0], std::string(name_of(known->origin))};
  }
  Budget budget(limits_, &stop);
  const Analysis analysis = analyzer_->analyze(problem, budget, {});
  const AnalysedLine& line = analysis.lines[0];
  if (analysis.outcome) {
    return {line.moves[0], "proven: " + result_in_words(engine_, problem.to_move, *analysis.outcome,
                                                        analysis.plies)};
  }
  return {line.moves[0],
          fmt::format("{} for {}, {}", shown_value(line), engine_.player_name(problem.to_move),
                      analysis.playouts ? counted(*analysis.playouts, "playout")
                                        : fmt::format("depth {}", analysis.depth))};
}

}  // namespace plywood::app
