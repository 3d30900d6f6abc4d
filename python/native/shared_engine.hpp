// An engine that several of Python's threads share. Nothing here knows of the interpreter.
#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "library/plywood/keywords.hpp"
#include "python/native/process_exit.hpp"

namespace plywood::python {

/// A start as text, and the moves played from it.
using Moves = std::pair<std::string, std::vector<std::string>>;
/// The values and the shape of `Cells`.
using Array = std::pair<std::vector<int>, std::vector<int>>;
/// Why some object is no position. In a batch it still gets its record.
struct Refusal {
  std::string cause;
};
/// A position as Python gives it. It is read on the thread that searches it.
using Given = std::variant<std::string, Moves, Array, Position, Refusal>;

GivenPosition as_given(Given given);

class SharedEngine {
 public:
  SharedEngine(const BuiltInGame& game, const EngineOptions& planned) : engine_(game, planned) {}

  Engine& engine() { return engine_; }
  int jobs() const { return engine_.options().jobs.value_or(1); }

  void stop() {
    ++stops_;
    engine_.stop();
  }
  /// By this a call can tell that it was stopped while it was between two searches, or before one.
  unsigned stops() const { return stops_; }

  /// Reserves a job for the position. Nothing if `give_up` is raised before one is free.
  std::optional<JsonRecord> record(const Query& query, const GivenInput& position,
                                   const AbortFlag& give_up, const AbortFlag& stop);

 private:
  Engine engine_;
  std::atomic<unsigned> stops_ = 0;
};

/// Many positions, answered in order while Python goes on. It holds the engine's jobs only while it
/// has work, so a loop over its records may call the engine too.
class Stream {
 public:
  Stream(std::shared_ptr<SharedEngine> engine, const Query& query);
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  /// Stops the searches that are running.
  ~Stream();

  /// `played` has a move to score for each position, or is empty.
  void push(std::vector<Given> positions, std::vector<std::string> played);
  /// The next records as a JSON array, once there are `enough` or all, or else those there are
  /// after `patience`. Throws whatever has ended the work.
  std::string take(std::size_t enough, Seconds patience);

 private:
  void work();
  std::optional<GivenInput> next_position();
  void deliver(const JsonRecord& record);

  std::shared_ptr<SharedEngine> engine_;
  Recorder recorder_;
  AbortFlag stop_{&process_is_ending()};

  std::mutex mutex_;
  std::condition_variable pushed_;
  std::condition_variable delivered_;
  std::deque<std::pair<Given, std::optional<std::string>>> waiting_;
  std::size_t unanswered_ = 0;
  std::vector<std::string> records_;
  std::size_t enough_ = 1;
  std::exception_ptr failure_;

  std::thread worker_{[this] { work(); }};
};

}  // namespace plywood::python
