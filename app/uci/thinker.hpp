// The half of a UCI engine that searches.
#pragma once

#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "app/uci/parsing.hpp"

namespace plywood::app::uci {

/// Writes whole lines to the GUI, from any thread.
using Say = std::function<void(const std::string&)>;

/// One `go`. The thread that listens steers it while another searches.
class Assignment {
 public:
  Assignment(std::optional<ChessRoot> position, Go command, Settings current,
             const AbortFlag& quit);

  void stop();
  void ponder_hit();
  /// Is it one that only the GUI can end?
  bool is_open_ended() const;

  /// Starts the clock, unless it is pondering.
  void begin();
  Budget& budget() { return budget_; }
  /// Stops the search if the time or the `mate` that was asked for is reached.
  void consider(const Analysis& iteration, bool only_move);
  /// `bestmove` must not come before the GUI has ended an infinite search or pondering.
  void wait_for_release();

  const std::optional<ChessRoot> root;  ///< none after a bad `position`
  const Go go;
  const Settings settings;

 private:
  void start_clock();

  mutable std::mutex mutex_;
  std::condition_variable released_;
  Budget budget_;
  bool held_;
  std::optional<TimePlan> plan_;
  Clock::time_point clock_started_;
  std::string best_so_far_;
};

class Thinker {
 public:
  explicit Thinker(Say say) : say_(std::move(say)) {}

  /// Allocates and opens what `wanted` asks for. What fails is reported and done without.
  void equip(const Equipment& wanted);
  void forget();
  /// Searches, and returns the `bestmove` line.
  std::string think(Assignment& assignment);

 private:
  Equipment within_memory(Equipment wanted) const;
  std::unique_ptr<Engine> open_engine(const Equipment& wanted) const;
  Analysis analyse(const Problem& problem, Assignment& assignment);
  void report(const Analysis& analysis, const Budget& budget) const;

  Say say_;
  std::optional<Equipment> equipment_;
  std::unique_ptr<Engine> engine_;
  std::unique_ptr<Runtime> runtime_;
  std::unique_ptr<Team> team_;
  std::unique_ptr<Analyzer> analyzer_;
};

}  // namespace plywood::app::uci
