// The engines that the board's calls share. Their number is what bounds the memory.
#pragma once

#include <condition_variable>
#include <list>
#include <mutex>

#include "library/plywood/engine.hpp"

namespace plywood::board {

class EnginePool {
 public:
  explicit EnginePool(int most_engines) : most_engines_(most_engines) {}

  /// An engine for the caller alone, which goes back to the pool with its tables when the last copy
  /// of the pointer dies. If all are busy it waits, and throws std::runtime_error once `stop` is
  /// raised.
  std::shared_ptr<Engine> borrow(const GameOptions& game, const EngineOptions& options,
                                 const AbortFlag& stop);

 private:
  using Engines = std::list<Engine>;

  /// Counts the caller as busy, and gives it the idle engine that suits it, if there is one.
  Engines take_place(const GameOptions& game, const EngineOptions& options, const AbortFlag& stop);
  void give_back(Engines& engine);

  int most_engines_;
  std::mutex mutex_;
  std::condition_variable given_back_;
  Engines idle_;  ///< the latest first
  int busy_ = 0;
};

}  // namespace plywood::board
