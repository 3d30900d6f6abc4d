// The calls that borrow an engine, each within the service's capacity.
#include <fmt/format.h>

#include <algorithm>

#include "app/board/calls.hpp"
#include "app/board/exploration.hpp"
#include "core/text/text.hpp"
#include "library/plywood/levels.hpp"

namespace plywood::board {
namespace {

constexpr std::size_t most_games_reviewed = 200;

void ignore_warning(const std::string& /*warning*/) {}

void check_capacity(const Keywords& wanted, const Capacity& most) {
  constexpr int few_threads = 16;  // are allowed on any machine, and then take turns
  const int threads = most.threads > 1 ? std::max(most.threads, few_threads) : 1;
  if (wanted.engine.threads > threads)
    throw UsageError(fmt::format("`threads` may be {} at most here", threads));
  if (wanted.engine.table_bytes > most.table_bytes)
    throw UsageError(
        fmt::format("`table_bytes` may be {} MiB at most here", most.table_bytes >> 20));
  if (wanted.limits.time > most.search_time)
    throw UsageError(
        fmt::format("`time` may be {} seconds at most here", most.search_time.count()));
}

/// A request for a search of one position, once it has been checked.
struct Search {
  Search(Service& owner, const Request& request)
      : service(owner),
        keywords(request.keywords),
        given(request.given(request.rules())),
        position(position_of(request.rules(), given)) {
    keywords.check(position.game());
    check_capacity(keywords, service.capacity);
  }

  EngineOptions plan_solver() const {
    if (!position.game().properties().is_solvable)
      throw UsageError(keywords.game.name + " cannot be solved exactly; use analyze");
    if (keywords.engine.algorithm == Algorithm::mcts)
      throw UsageError("`algorithm=mcts` estimates and does not solve; use analyze");
    EngineOptions plan = plan_solving(keywords.engine, /*one_position=*/true, ignore_warning);
    plan.table_bytes = plan.table_bytes.value_or(service.capacity.table_bytes);
    return plan;
  }

  EngineOptions plan_analyzer() const {
    EngineOptions plan =
        plan_analysis(keywords.engine, keywords.limits, /*one_position=*/true, ignore_warning);
    plan.table_bytes = std::min(plan.table_bytes.value(), service.capacity.table_bytes);
    return plan;
  }

  /// The time allowed includes any wait for the engine.
  std::shared_ptr<Engine> borrow(const EngineOptions& plan, Exchange& exchange) const {
    constexpr Seconds for_setting_up{1};
    exchange.stop_after(service.capacity.search_time + for_setting_up);
    return service.engines.borrow(keywords.game, plan, exchange.stop);
  }

  Service& service;
  Keywords keywords;
  GivenPosition given;
  Position position;
};

Json progress_of(Engine& engine) {
  Json effort{{"threads", engine.options().threads.value()}};
  if (const auto progress = effort_so_far(engine)) {
    effort["nodes"] = progress->nodes;
    effort["seconds"] = progress->seconds;
  }
  return effort;
}

std::string record_from(Engine& engine, const Query& query, const GivenInput& input,
                        Exchange& exchange) {
  const auto look = [&] { return text_of(progress_of(engine)); };
  exchange.report(look);
  const Exchange::Watch watch(exchange, look);
  return std::string(
      trim(Recorder(engine, query, as_keyword).record(input, {}, &exchange.stop).json));
}

/// In a form that `annotate` reads, with the players' names.
std::string own_game_text(const Request& request, const BuiltInGame& game) {
  const Position start = position_of(game, request.start(game));
  const std::vector<std::string> moves = request.moves();
  if (moves.empty()) throw InputError("the game has no moves to review");
  if (game.properties().moves_are_columns && start.text() != game.start().text())
    throw InputError("a review needs the moves from the empty board, and this game began later");
  const std::string players = request.text("players").value_or("");
  const std::vector<std::string_view> names = split(players, "\n");
  Json record{{"moves", moves}, {"initial_fen", start.text()}};
  for (std::size_t side = 0; side < std::min<std::size_t>(names.size(), 2); ++side)
    record[side == 0 ? "first" : "second"] = names[side];
  if (game.properties().game_format == GameFormat::move_list) return text_of(record);
  Tags tags;
  for (std::size_t side = 0; side < std::min<std::size_t>(names.size(), 2); ++side)
    tags.emplace_back(game.player(static_cast<Side>(side)), names[side]);
  return start.write_game(moves, tags);
}

/// All jobs together get the memory of one engine.
EngineOptions plan_review(const BuiltInGame& game, const Limits& limits, const Capacity& most) {
  const bool solves = game.properties().is_solvable;
  EngineOptions plan = solves ? plan_solving({}, false, ignore_warning)
                              : plan_analysis({}, limits, false, ignore_warning);
  const std::size_t share = most.table_bytes / (solves ? 1 : plan.jobs.value());
  plan.table_bytes = std::min(plan.table_bytes.value_or(share), share);
  return plan;
}

/// Throws InputError if there is nothing to review.
std::size_t count_moves(std::vector<PlayedGame> games) {
  games.resize(std::min(games.size(), most_games_reviewed));
  std::size_t moves = 0;
  for (const PlayedGame& game : games) moves += game.moves.size();
  if (moves > 0) return moves;
  const auto faulty =
      std::ranges::find_if(games, [](auto& game) { return game.error.has_value(); });
  throw InputError(faulty != games.end() ? *faulty->error : "there is no game with a move in it");
}

}  // namespace

Work prepare_solve(Service& service, const Request& request) {
  const Search search(service, request);
  return [search, plan = search.plan_solver()](Exchange& exchange) {
    return record_from(*search.borrow(plan, exchange), search.keywords.solve_query(), search.given,
                       exchange);
  };
}

Work prepare_analysis(Service& service, const Request& request) {
  const auto played = request.move("played");
  Search search(service, request);
  search.keywords.engine.search_only = request.flag("search_only");
  if (played) check_options(search.position.game(), {"played"}, {search.keywords.engine.algorithm});
  if (search.position.has_moves()) {
    for (const std::string& move : search.keywords.only_moves)
      blaming("only_moves", [&] { return search.position.read_move(move); });
    if (played) blaming("played", [&] { return search.position.read_move(*played); });
  }
  return [search, played, plan = search.plan_analyzer()](Exchange& exchange) {
    const auto engine = search.borrow(plan, exchange);
    AnalysisQuery query = search.keywords.analysis_query();
    const Recorder recorder(*engine, query, as_keyword);
    // A move that is played is scored by searches of other positions, which these must not report.
    if (!played) {
      query.request.on_progress = [&](const Analysis& analysis) {
        exchange.report([&] { return recorder.record_so_far(search.position, analysis).json; });
      };
    }
    return record_from(*engine, query, {search.given, played}, exchange);
  };
}

Work prepare_exploration(Service& service, const Request& request) {
  const Search search(service, request);
  return [search, plan = search.plan_solver()](Exchange& exchange) {
    const auto engine = search.borrow(plan, exchange);
    const Seconds time = search.keywords.limits.time.value_or(search.service.capacity.search_time);
    return explore(*engine, search.position, time, exchange);
  };
}

Work prepare_move(Service& service, const Request& request) {
  const Skill skill{static_cast<int>(request.count("level", 1, top_level).value_or(top_level)),
                    request.count("seed", 0, UINT64_MAX).value_or(1)};
  Search search(service, request);
  search.keywords.game = search.position.game().options();  // a level uses no book of exact scores
  if (!search.position.has_moves()) throw InputError("the game is over");
  return [search, skill](Exchange& exchange) {
    const auto engine =
        search.borrow({.threads = 1, .jobs = 1, .table_bytes = level_table_bytes}, exchange);
    const Analysis choice = choose_move(*engine, search.position, skill, {.stop = &exchange.stop});
    return Recorder(*engine, AnalysisQuery()).record_so_far(search.position, choice).json;
  };
}

Work prepare_review(Service& service, const Request& request) {
  const BuiltInGame game = request.rules();
  const Keywords& keywords = request.keywords;
  keywords.check(game, /*reviews=*/true);
  check_capacity(keywords, service.capacity);
  const auto file = request.bytes("file");
  const std::string text = file ? *file : own_game_text(request, game);
  return [&service, game, keywords, text](Exchange& exchange) {
    exchange.stop_after(service.capacity.review_time);
    const auto games = read_games(game, text, most_games_reviewed + 1, &exchange.stop);
    const std::size_t moves = count_moves(games);
    Json answer{{"warnings", Json::array()}};
    if (games.size() > most_games_reviewed) {
      answer["warnings"].push_back(
          fmt::format("only the first {} games are reviewed; plywood annotate takes any number",
                      most_games_reviewed));
    }
    std::size_t done = 0;
    const auto progress = [&] { return text_of({{"done", std::min(done, moves)}, {"of", moves}}); };
    exchange.report(progress);
    PageRequest page{keywords.analysis_query(), most_games_reviewed, as_keyword};
    page.analysis.keeps_table = false;
    page.on_record = [&](const JsonRecord& /*record*/) {
      ++done;
      exchange.report(progress);
    };
    const auto engine = service.engines.borrow(
        keywords.game, plan_review(game, keywords.limits, service.capacity), exchange.stop);
    answer["page"] = review_as_page(*engine, text, page, exchange.stop);
    return text_of(answer);
  };
}

}  // namespace plywood::board
