#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "app/uci/parsing.hpp"
#include "app/uci/settings.hpp"

namespace plywood::app::uci {

/// One `go`, and when it ends. The thread that reads commands steers it while another searches.
class SearchControl {
 public:
  SearchControl(std::optional<Position> set, Go command, Settings current, const AbortFlag& quit);

  void stop();
  void ponder_hit();
  /// Is it one that only the GUI can end?
  bool is_open_ended() const;

  /// The most time that it may take once its clock has started, if there is a limit.
  std::optional<Seconds> longest_search() const;
  /// Starts the clock, unless it is pondering.
  void begin();
  /// What to ask the engine, with the time that is left now.
  AnalysisRequest request();
  /// Stops the search if the time or the `mate` that was asked for is reached.
  void consider(const Analysis& iteration, bool is_only_move);
  /// `bestmove` must not come before the GUI has ended an infinite search or pondering.
  void wait_for_release();

  const std::optional<Position> position;  ///< none after a bad `position`
  const Go go;
  const Settings settings;

 private:
  void start_clock();

  mutable std::mutex mutex_;
  std::condition_variable_any released_;
  AbortFlag stop_;
  bool is_held_;
  Clock::time_point clock_started_;
  std::optional<Clock::time_point> first_iteration_;
  std::optional<Seconds> longest_;
  std::optional<TimePlan> plan_;
  std::string best_so_far_;
  std::jthread alarm_;  ///< for a clock that starts during the search
};

}  // namespace plywood::app::uci
