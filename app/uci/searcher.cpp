#include "app/uci/searcher.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "library/plywood/benchmark.hpp"
#include "library/plywood/levels.hpp"

namespace plywood::app::uci {
namespace {

/// Until then iterations end too soon for anyone to read what happens within them.
constexpr std::uint64_t nodes_before_bounds = 500'000;

double rate_of(const Effort& effort) {
  return static_cast<double>(effort.nodes) / std::max(effort.seconds, 1e-6);
}

std::string score_text(const AnalysedLine& line) {
  if (line.mate) return fmt::format(" score mate {}", *line.mate);
  if (line.score) return fmt::format(" score cp {}", *line.score);
  if (!line.win_rate) return "";
  const double rate = std::clamp(*line.win_rate, 0.001, 0.999);
  return fmt::format(" score cp {}", std::lround(400 * std::log10(rate / (1 - rate))));
}

std::string_view bound_text(BoundKind bound) {
  if (bound == BoundKind::exact) return "";
  return bound == BoundKind::lower ? " lowerbound" : " upperbound";
}

std::string wdl_text(const std::optional<Wdl>& wdl) {
  return wdl ? fmt::format(" wdl {} {} {}", wdl->wins, wdl->draws, wdl->losses) : "";
}

std::string effort_text(const Analysis& analysis) {
  const auto fullness = analysis.table_fullness;
  return fmt::format(
      "nodes {} nps {:.0f}{}{} time {:.0f}", analysis.effort.nodes, rate_of(analysis.effort),
      fullness ? fmt::format(" hashfull {}", *fullness) : "",
      analysis.origin == Origin::tablebase ? " tbhits 1" : "", 1000 * analysis.effort.seconds);
}

/// On one thread the count of nodes is a signature of the search. Testing frameworks read the last
/// line.
std::string run_bench(Engine& engine, AnalysisRequest request) {
  request.afresh = true;
  request.use_book = false;
  Effort effort;
  for (const std::string& fen : bench::signature_positions()) {
    effort += engine.analyze(fen, request).effort;
  }
  return fmt::format("{} nodes {:.0f} nps", effort.nodes, rate_of(effort));
}

/// A book has no scores, but GUIs and match runners need one with every move. The search for it is
/// short, since a book is there to save time.
Analysis score_book_move(Engine& engine, const Position& position, const std::string& move,
                         AnalysisRequest request) {
  constexpr std::uint64_t few_nodes = 10'000;
  request.limits.nodes = std::min(request.limits.nodes.value_or(few_nodes), few_nodes);
  request.only_moves = {move};
  request.use_book = false;
  return engine.analyze(position, request);
}

std::string perft_text(const PathCounts& counts) {
  if (!counts.finished) return "info string the count was stopped";
  std::string text;
  for (const auto& [move, paths] : counts.by_move) text += fmt::format("{}: {}\n", move, paths);
  return fmt::format("{}\nNodes searched: {}", text, counts.paths);
}

}  // namespace

BuiltInGame Searcher::open_what_works(const GameOptions& wanted) const {
  GameOptions options{.chess960 = wanted.chess960};
  BuiltInGame game(options);
  for (const auto path : {&GameOptions::book, &GameOptions::syzygy}) {
    try {
      options.*path = wanted.*path;
      if (options.*path) game = BuiltInGame(options);
    } catch (const UsageError& error) {
      send_(fmt::format("info string error: {}", error.what()));
      (options.*path).reset();
    }
  }
  return game;
}

EngineOptions Searcher::within_memory(EngineOptions wanted) const {
  const Footprint asked{1, total_threads(wanted), wanted.table_bytes.value()};
  if (fit_to_memory(asked, {}) == asked) return wanted;
  // A table that took all the memory that there is would be no kindness to the GUI.
  const Footprint granted =
      fit_to_memory({1, asked.threads, std::min(asked.table_bytes, Settings::usual_table_bytes)},
                    {1, 1, mebibyte});
  send_(fmt::format("info string error: there is not enough memory; using Hash {} and Threads {}",
                    granted.table_bytes / mebibyte, granted.threads));
  wanted.table_bytes = granted.table_bytes;
  wanted.threads = granted.threads;
  return wanted;
}

bool Searcher::is_prepared_for(const Settings& wanted) const {
  return engine_ && prepared_.game == wanted.game && prepared_.engine == wanted.engine;
}

Engine& Searcher::prepare(const Settings& wanted) {
  if (is_prepared_for(wanted)) return *engine_;
  engine_.reset();
  if (prepared_.game != wanted.game) game_.reset();
  if (!game_) {
    game_ = open_what_works(wanted.game);
    for (const std::string& warning : game_->warnings()) send_("info string error: " + warning);
  }
  prepared_ = wanted;

  EngineOptions granted = within_memory(wanted.engine);
  const bool is_parallel =
      granted.algorithm == Algorithm::lazy_smp || granted.algorithm == Algorithm::ybw;
  if (is_parallel && granted.threads == 1) granted.algorithm = Algorithm::alphabeta;
  allowance_.emplace(total_threads(granted));
  Engine& engine = engine_.emplace(*game_, granted);
  engine.prepare_to_analyze();
  return engine;
}

/// Setting up a large table takes longer than a short search may, and would be of no use to it.
Engine& Searcher::prepare_in_time(Settings wanted, std::optional<Seconds> longest_search) {
  constexpr double bytes_worth_a_second = 128.0 * mebibyte;
  const std::size_t bytes = wanted.engine.table_bytes.value();
  if (!is_prepared_for(wanted) && longest_search && bytes > Settings::usual_table_bytes &&
      static_cast<double>(bytes) > bytes_worth_a_second * longest_search->count()) {
    send_(fmt::format(
        "info string this search is too short to set up Hash {}, which isready does; it uses {}",
        bytes / mebibyte, Settings::usual_table_bytes / mebibyte));
    wanted.engine.table_bytes = Settings::usual_table_bytes;
  }
  return prepare(wanted);
}

void Searcher::clear() {
  if (engine_) engine_->clear();
}

std::string Searcher::search(SearchControl& control) {
  control.begin();
  Engine& engine = prepare_in_time(control.settings, control.longest_search());
  if (control.go.bench) return run_bench(engine, control.request());
  if (!control.position) return "info string error: no valid position has been set\nbestmove 0000";
  const Position& position = *control.position;
  AnalysisRequest request = control.request();
  if (control.go.perft) return perft_text(engine.perft(position, *control.go.perft, request.stop));

  const bool is_only_move = request.only_moves.size() == 1 || position.legal_moves().size() == 1;
  request.on_progress = [&](const Analysis& iteration) {
    const bool is_finished = iteration.bound == BoundKind::exact;
    if (is_finished || iteration.effort.nodes >= nodes_before_bounds)
      report(iteration, control.settings);
    if (is_finished) control.consider(iteration, is_only_move);
  };
  const Settings& settings = control.settings;
  Analysis analysis =
      settings.level
          ? choose_move(engine, position,
                        {*settings.level, settings.seed != 0 ? settings.seed : fresh_seed()},
                        request)
          : engine.analyze(position, request);
  if (analysis.origin == Origin::book) {
    send_("info string book move");
    analysis = score_book_move(engine, position, analysis.lines[0].best(), control.request());
  }
  if (analysis.is_over()) {
    return fmt::format("info depth 0 score {} 0\nbestmove 0000",
                       analysis.outcome == Outcome::loss ? "mate" : "cp");
  }
  report(analysis, control.settings);
  const auto& moves = analysis.lines[0].moves;
  return "bestmove " + moves[0] + (moves.size() > 1 ? " ponder " + moves[1] : "");
}

void Searcher::report(const Analysis& analysis, const Settings& settings) const {
  for (int rank = 0; const AnalysedLine& line : analysis.lines) {
    send_(fmt::format("info depth {} multipv {}{}{}{} {} pv {}", std::max(analysis.depth, 1),
                      ++rank, score_text(line), bound_text(analysis.bound),
                      settings.shows_wdl ? wdl_text(line.wdl) : "", effort_text(analysis),
                      fmt::join(line.moves, " ")));
  }
}

}  // namespace plywood::app::uci
