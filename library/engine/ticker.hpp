#pragma once

#include <condition_variable>
#include <functional>
#include <thread>

#include "core/limits.hpp"

namespace plywood {

/// Calls a function at every `interval`, on a thread of its own, for as long as it lives.
class Ticker {
 public:
  explicit Ticker(std::function<void()> tick, Seconds interval = Seconds(0.25))
      : thread_([tick = std::move(tick), interval](const std::stop_token& ended) {
          std::mutex mutex;
          std::unique_lock lock(mutex);
          std::condition_variable_any sleep;
          while (!sleep.wait_for(lock, ended, interval, [&] { return ended.stop_requested(); }))
            tick();
        }) {}

 private:
  std::jthread thread_;
};

}  // namespace plywood
