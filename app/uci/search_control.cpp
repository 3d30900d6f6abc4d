#include "app/uci/search_control.hpp"

#include <utility>

namespace plywood::app::uci {

SearchControl::SearchControl(std::optional<Position> set, Go command, Settings current,
                             const AbortFlag& quit)
    : position(std::move(set)),
      go(std::move(command)),
      settings(std::move(current)),
      stop_(&quit),
      is_held_(go.infinite || go.ponder) {}

void SearchControl::stop() {
  const std::scoped_lock lock(mutex_);
  stop_.raise();
  is_held_ = false;
  released_.notify_all();
}

void SearchControl::ponder_hit() {
  const std::scoped_lock lock(mutex_);
  if (!is_held_ || go.infinite || !go.is_bounded()) return;
  is_held_ = false;
  start_clock();
  released_.notify_all();
  if (!longest_) return;
  alarm_ = std::jthread([this](const std::stop_token& ended) {
    std::unique_lock waiting(mutex_);
    released_.wait_for(waiting, ended, *longest_, [&] { return stop_.raised(); });
    stop_.raise();
  });
}

bool SearchControl::is_open_ended() const {
  const std::scoped_lock lock(mutex_);
  return is_held_;
}

void SearchControl::begin() {
  const std::scoped_lock lock(mutex_);
  if (!go.infinite && !go.ponder) start_clock();
}

std::optional<Seconds> SearchControl::longest_search() const {
  if (go.infinite) return std::nullopt;
  std::optional<Seconds> longest = go.limits.time;
  if (go.clock) {
    // These cannot stop between iterations, so they get the usual time and not the most.
    const Algorithm algorithm = settings.engine.algorithm.value();
    const int share = algorithm == Algorithm::mcts || is_plain(algorithm) ? 4 : 1;
    longest = std::min(TimePlan(*go.clock).most() / share, longest.value_or(Seconds::max()));
  }
  return longest ? std::optional(std::max(*longest, TimePlan::least)) : std::nullopt;
}

void SearchControl::start_clock() {
  clock_started_ = Clock::now();
  longest_ = longest_search();
  if (go.clock) plan_.emplace(*go.clock);
}

AnalysisRequest SearchControl::request() {
  constexpr std::uint64_t playouts_per_ply = 1000;
  constexpr Seconds endless{1e9};  // with no limit at all, the engine would choose one
  const std::scoped_lock lock(mutex_);
  Limits limits{.depth = go.limits.depth, .nodes = go.limits.nodes, .time = endless};
  if (longest_)
    limits.time = std::max<Seconds>(*longest_ - (Clock::now() - clock_started_), TimePlan::least);
  // Well past the mate's own length, because a selective search reduces the lines that lead to it.
  if (go.mate && !limits.depth) limits.depth = std::min(6 * *go.mate + 8, max_depth);
  if (limits.depth) limits.playouts = playouts_per_ply * *limits.depth;
  return {.limits = limits,
          .lines = settings.lines,
          .only_moves = go.only_moves,
          .use_book = settings.own_book && !go.infinite,
          .stop = &stop_,
          .detailed_progress = true};
}

void SearchControl::consider(const Analysis& iteration, bool is_only_move) {
  const std::scoped_lock lock(mutex_);
  const AnalysedLine& line = iteration.lines[0];
  const bool changed = std::exchange(best_so_far_, line.best()) != line.best();
  if (go.mate && line.mate > 0 && line.mate <= go.mate) stop_.raise();
  const IterationSigns signs{changed, line.score, iteration.focus};
  // What came before the first iteration, such as making bitbases, did not go into the search.
  if (!first_iteration_) first_iteration_ = Clock::now();
  if (!plan_) return;
  const Seconds searched = Clock::now() - std::max(clock_started_, *first_iteration_);
  const bool is_iteration = !iteration.playouts;
  if (is_only_move || (is_iteration && plan_->is_enough(searched, signs))) stop_.raise();
}

void SearchControl::wait_for_release() {
  std::unique_lock lock(mutex_);
  released_.wait(lock, [&] { return !is_held_; });
}

}  // namespace plywood::app::uci
