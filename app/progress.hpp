// A status line on the terminal, for runs that take a while.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <string>
#include <thread>

namespace plywood::app {

/// One line of standard error that is rewritten in place. It does nothing unless that is a
/// terminal.
class StatusLine {
 public:
  StatusLine();
  StatusLine(const StatusLine&) = delete;
  StatusLine& operator=(const StatusLine&) = delete;
  ~StatusLine() {
    make_room([] {});
  }

  bool is_visible() const { return visible_; }
  void show(std::string text);

  /// Erases the line, and keeps it away while `write` uses the terminal.
  void make_room(const std::function<void()>& write);

 private:
  bool visible_;
  bool showing_ = false;
  std::mutex mutex_;
};

/// Calls a function four times a second, on a thread of its own, for as long as it lives.
class Ticker {
 public:
  explicit Ticker(std::function<void()> tick);
  Ticker(const Ticker&) = delete;
  Ticker& operator=(const Ticker&) = delete;
  ~Ticker();

 private:
  std::mutex mutex_;
  std::condition_variable ended_changed_;
  bool ended_ = false;
  std::thread thread_;
};

/// ", about 3 min 20 s left", once enough is done to tell.
std::string time_left_text(double seconds_so_far, double share_done);

}  // namespace plywood::app
