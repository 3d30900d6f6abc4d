#include "app/play/opponents.hpp"

#include <fmt/format.h>

#include "core/text/words.hpp"

namespace plywood::app {
namespace {

bool has_budget(const Limits& limits) { return limits.depth || limits.nodes || limits.time; }

/// Monte Carlo search takes a depth as four times the playouts of the depth below.
Limits limits_for(const Strength& strength) {
  constexpr Seconds longest_think{5};
  const bool mcts = strength.algorithm == Algorithm::mcts;
  Limits limits = strength.limits;
  if (strength.errs()) limits.time = limits.time.value_or(longest_think);
  if (mcts && limits.depth && !limits.playouts) {
    limits.playouts = std::uint64_t{8} << 2 * std::min(*limits.depth, top_level);
  }
  if (!has_budget(limits) && !(mcts && limits.playouts)) limits.time = Seconds(1);
  return limits;
}

}  // namespace

/// Beside the solver's table there may be two: of two opponents, or of one and the hints. By
/// default the solver may take half of the memory, and each of those two an eighth.
Opponents::Opponents(const BuiltInGame& game, const EngineOptions& options)
    : options_(options),
      solver_(game, {.threads = options.threads,
                     .table_bytes = options.table_bytes,
                     .binds_threads = options.binds_threads}) {
  constexpr std::size_t usual_bytes = 64 * mebibyte;
  const int threads = total_threads(options);
  if (options.table_bytes) {
    require_memory({1, threads, 3 * *options.table_bytes});
  } else {
    options_.table_bytes =
        fit_to_memory({1, threads, 8 * usual_bytes}, {1, threads, mebibyte}).table_bytes / 8;
  }
}

std::optional<Decision> Opponents::solve(const Position& position, const Strength& strength,
                                         const AbortFlag& stop) {
  const bool is_unrestricted =
      !strength.algorithm && !strength.level && !has_budget(strength.limits);
  if (!is_unrestricted && strength.level != perfect_level) return std::nullopt;
  if (!position.is_worth_solving()) return std::nullopt;
  const Solution solution = solver_.solve(
      position, {.limits = {.time = Seconds(is_unrestricted ? 5 : 120)}, .stop = &stop});
  if (!solution.solved) return std::nullopt;
  return Decision{solution.best,
                  "solved: " + result_in_words(position, solution.outcome(), solution.plies)};
}

Decision Opponents::decide(const Position& position, const Strength& strength,
                           const AbortFlag& stop) {
  if (auto perfect = solve(position, strength, stop)) return *perfect;
  EngineOptions options = options_;
  options.algorithm = strength.algorithm;
  const BuiltInGame& game = position.game();
  const bool is_solvable = game.properties().is_solvable;
  Engine& engine = searchers_.try_emplace(strength.algorithm, game, options).first->second;
  const Limits limits = limits_for(strength);
  // A solvable game's book is perfect, so it would spoil a level, or a match between searches.
  const bool wants_perfection = !limits.depth && (!strength.algorithm || game.options().book);
  const AnalysisRequest request{
      .limits = limits, .use_book = wants_perfection || !is_solvable, .stop = &stop};
  const Analysis analysis =
      strength.errs()
          ? choose_move(engine, position, {strength.level.value(), options_.seed}, request)
          : engine.analyze(position, request);

  const AnalysedLine& line = analysis.lines[0];
  if (analysis.origin != Origin::search && !is_solvable)
    return {line.best(), std::string(name_of(analysis.origin))};
  if (analysis.outcome && !line.mate) {
    return {line.best(), "proven: " + result_in_words(position, *analysis.outcome, analysis.plies)};
  }
  return {line.best(),
          fmt::format("{} for {}, {}", value_in_words(line), game.player(position.side_to_move()),
                      analysis.playouts ? counted(*analysis.playouts, "playout")
                                        : fmt::format("depth {}", analysis.depth))};
}

}  // namespace plywood::app
