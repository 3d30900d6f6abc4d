// One call of `solve` with `all_moves` would answer only at its end, and would finish one hard move
// before it looked at the next. So here the open moves take turns, with budgets that grow. The
// solver's table keeps what a turn has proven for the next one.
#include "app/board/exploration.hpp"

#include <algorithm>

#include "app/board/request.hpp"

namespace plywood::board {
namespace {

constexpr std::uint64_t first_turn_nodes = 20'000;
constexpr std::uint64_t turn_growth = 4;

struct ProvenMove {
  std::string name;
  Bounds bounds{loss_at(0), win_at(0)};
  std::optional<int> plies{};
  bool is_solved = false;

  std::optional<Outcome> outcome() const {
    const Outcome worst = outcome_of(bounds.lower);
    return worst == outcome_of(bounds.upper) ? std::optional(worst) : std::nullopt;
  }

  Json fields() const {
    Json all = Json::object();
    if (outcome()) all["outcome"] = name_of(*outcome());
    if (is_solved) all["score"] = bounds.lower;
    if (outcome() && outcome() != Outcome::draw && plies) all["plies"] = *plies;
    return all;
  }
};

class Exploration {
 public:
  Exploration(Engine& engine, const Position& position, Seconds time, Exchange& exchange)
      : engine_(engine), position_(position), time_(time), exchange_(exchange) {
    for (std::string& name : position.legal_moves()) moves_.push_back({std::move(name)});
  }

  std::string run() {
    engine_.prepare_to_solve();
    start_ = Clock::now();
    const Exchange::Watch watch(exchange_, [this] { return text_of(effort()); });
    take_what_is_easy();
    for (std::uint64_t nodes = first_turn_nodes; goes_on(); nodes *= turn_growth) {
      exchange_.report([this] { return results(); });
      for (ProvenMove& move : moves_) {
        if (!move.is_solved && goes_on()) take_turn(move, nodes);
      }
    }
    return results();
  }

 private:
  Seconds elapsed() const { return Clock::now() - start_; }
  bool is_solved() const { return std::ranges::all_of(moves_, &ProvenMove::is_solved); }
  bool goes_on() const { return !is_solved() && !exchange_.stop.raised() && elapsed() < time_; }

  Solution solve(const Position& position, std::uint64_t nodes, bool all_moves) {
    const Limits limits{.nodes = nodes, .time = std::max(Seconds(0), time_ - elapsed())};
    Solution solution = engine_.solve(
        position, {.limits = limits, .all_moves = all_moves, .stop = &exchange_.stop});
    nodes_ += solution.effort.nodes;
    return solution;
  }

  /// A book may know the score after a move and not the reply, so that only this call can use it.
  void take_what_is_easy() {
    const Solution all = solve(position_, first_turn_nodes, /*all_moves=*/true);
    is_from_book_ = all.solved && all.origin == Origin::book;
    for (const auto& [name, score, plies] : all.moves)
      *std::ranges::find(moves_, name, &ProvenMove::name) = {name, {score, score}, plies, true};
  }

  void take_turn(ProvenMove& move, std::uint64_t nodes) {
    const Position next = position_.after(move.name);
    const Solution reply = solve(next, nodes, /*all_moves=*/false);
    const Json before = move.fields();
    const bool moves_again = next.side_to_move() == position_.side_to_move();
    move.bounds = move.bounds & (moves_again ? reply.bounds : -reply.bounds);
    move.is_solved = reply.solved;
    if (const auto plies = reply.solved ? reply.plies : reply.most_plies)
      move.plies = std::min(move.plies.value_or(*plies + 1), *plies + 1);
    if (move.fields() != before) exchange_.report([this] { return results(); });
  }

  /// Any thread may call it.
  Json effort() const {
    const std::uint64_t finished = nodes_;
    return {{"threads", engine_.options().threads.value()},
            {"nodes", finished + effort_so_far(engine_).value_or(Effort()).nodes},
            {"seconds", elapsed().count()}};
  }

  std::string results() const {
    Json all = effort();
    all["status"] = is_solved() ? "ok" : "unsolved";
    all["origin"] = name_of(is_from_book_ ? Origin::book : Origin::search);
    all["moves"] = Json::object();
    for (const ProvenMove& move : moves_) all["moves"][move.name] = move.fields();
    return text_of(all);
  }

  Engine& engine_;
  const Position& position_;
  Seconds time_;
  Exchange& exchange_;
  std::vector<ProvenMove> moves_;
  Clock::time_point start_;
  std::atomic<std::uint64_t> nodes_ = 0;  ///< of the finished turns
  bool is_from_book_ = false;
};

}  // namespace

std::string explore(Engine& engine, const Position& position, Seconds time, Exchange& exchange) {
  return Exploration(engine, position, time, exchange).run();
}

}  // namespace plywood::board
