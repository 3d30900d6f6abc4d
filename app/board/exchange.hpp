// What passes between a running call and the host that carries it, which is the server or a
// browser's worker.
#pragma once

#include <functional>
#include <mutex>
#include <string>

#include "library/plywood/engine.hpp"

namespace plywood::board {

class Exchange {
 public:
  /// Takes a JSON object that tells how far the call has come. Any thread may call it.
  using Listener = std::function<void(std::string progress)>;
  using Look = std::function<std::string()>;

  /// A host should call `pulse` about this often.
  static constexpr Seconds between_pulses{0.2};

  /// Without a listener, progress is not worked out at all.
  explicit Exchange(Listener listener = {}, const AbortFlag* interrupt = nullptr)
      : stop(interrupt), listener_(std::move(listener)) {}

  /// For the host, on any thread. It reports progress, and stops a call that is overdue.
  void pulse() {
    const std::scoped_lock lock(mutex_);
    if (Clock::now() >= deadline_) stop.raise();
    if (look_) report(look_);
  }

  // For the call.

  void stop_after(Seconds time) {
    const std::scoped_lock lock(mutex_);
    deadline_ = Clock::now() + std::chrono::duration_cast<Clock::duration>(time);
  }

  void report(const Look& look) const {
    if (listener_) listener_(look());
  }

  /// For as long as it lives, each pulse reports what `look` gives.
  class Watch {
   public:
    Watch(Exchange& exchange, Look look) : exchange_(exchange) { set(std::move(look)); }
    Watch(const Watch&) = delete;
    Watch& operator=(const Watch&) = delete;
    ~Watch() { set({}); }

   private:
    void set(Look look) {
      const std::scoped_lock lock(exchange_.mutex_);
      exchange_.look_ = std::move(look);
    }

    Exchange& exchange_;
  };

  AbortFlag stop;

 private:
  Listener listener_;
  std::mutex mutex_;
  Look look_;
  Clock::time_point deadline_ = Clock::time_point::max();
};

}  // namespace plywood::board
