// The half of a UCI engine that reads commands. It never waits for a search: work is queued for a
// second thread, and `stop`, `ponderhit` and `isready` take effect at once.
#pragma once

#include <condition_variable>
#include <deque>
#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <string_view>
#include <thread>

#include "app/uci/thinker.hpp"

namespace plywood::app::uci {

class Listener {
 public:
  /// `quit` is raised if the searching thread fails, and stops every search once raised.
  Listener(Say say, AbortFlag& quit);
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;
  ~Listener();

  /// False after `quit`.
  bool hear(std::string_view line);

  /// At the end of input: lets bounded searches finish, and stops the others. Throws what the
  /// searching thread threw.
  void finish();

 private:
  bool obey(std::string_view command, std::string_view arguments);
  void set(std::string_view arguments);
  void answer_when_ready();
  void go(std::string_view arguments);
  void for_each_assignment(const std::function<void(Assignment&)>& act);
  void stop_open_ended();

  void queue(std::function<void()> chore);
  void work();
  void close();

  Say say_;
  AbortFlag& quit_;
  Settings settings_;
  std::optional<ChessRoot> root_;
  Thinker thinker_;

  std::mutex mutex_;
  std::condition_variable queued_;
  std::deque<std::function<void()>> chores_;  ///< an empty one ends the thread
  std::deque<std::shared_ptr<Assignment>> unanswered_;
  std::exception_ptr failure_;
  std::thread worker_;
};

}  // namespace plywood::app::uci
