#include "app/progress.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>

#include "app/words.hpp"

namespace plywood::app {

namespace {

constexpr const char* erase_line = "\r\x1b[K";

std::size_t terminal_width() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

StatusLine::StatusLine() : visible_(isatty(STDERR_FILENO) != 0) {}

void StatusLine::show(std::string text) {
  if (!visible_) return;
  text.resize(std::min(text.size(), terminal_width() - 1));  // a line that wraps cannot be erased
  const std::scoped_lock lock(mutex_);
  std::fputs((erase_line + text).c_str(), stderr);
  showing_ = true;
}

void StatusLine::make_room(const std::function<void()>& write) {
  const std::scoped_lock lock(mutex_);
  if (showing_) std::fputs(erase_line, stderr);
  showing_ = false;
  write();
}

Ticker::Ticker(std::function<void()> tick)
    : thread_([this, tick = std::move(tick)] {
        std::unique_lock lock(mutex_);
        while (!ended_changed_.wait_for(lock, std::chrono::milliseconds(250),
                                        [&] { return ended_; })) {
          tick();
        }
      }) {}

Ticker::~Ticker() {
  {
    const std::scoped_lock lock(mutex_);
    ended_ = true;
  }
  ended_changed_.notify_one();
  thread_.join();
}

std::string time_left_text(double seconds_so_far, double share_done) {
  if (share_done <= 0 || share_done >= 1 || seconds_so_far < 2) return "";
  return ", about " + duration_text(seconds_so_far * (1 - share_done) / share_done) + " left";
}

}  // namespace plywood::app
