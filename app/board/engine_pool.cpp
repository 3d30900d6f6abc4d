#include "app/board/engine_pool.hpp"

#include <algorithm>

namespace plywood::board {

EnginePool::Engines EnginePool::take_place(const GameOptions& game, const EngineOptions& options,
                                           const AbortFlag& stop) {
  constexpr std::chrono::milliseconds between_looks_at_stop{20};
  std::unique_lock lock(mutex_);
  while (busy_ == most_engines_) {
    if (stop.raised()) throw std::runtime_error("the engine is busy with other searches");
    given_back_.wait_for(lock, between_looks_at_stop);
  }
  ++busy_;
  Engines taken;
  const auto suitable = std::ranges::find_if(idle_, [&](const Engine& engine) {
    return engine.game().options() == game && engine.options() == options;
  });
  if (suitable != idle_.end()) taken.splice(taken.end(), idle_, suitable);
  while (busy_ + std::ssize(idle_) > most_engines_) idle_.pop_back();
  return taken;
}

void EnginePool::give_back(Engines& engine) {
  const std::scoped_lock lock(mutex_);
  idle_.splice(idle_.begin(), engine);
  --busy_;
  given_back_.notify_one();
}

std::shared_ptr<Engine> EnginePool::borrow(const GameOptions& game, const EngineOptions& options,
                                           const AbortFlag& stop) {
  const std::shared_ptr<Engines> place(new Engines(take_place(game, options, stop)),
                                       [this](Engines* engine) {
                                         give_back(*engine);
                                         delete engine;
                                       });
  if (place->empty()) place->emplace_back(game, options);
  return {place, &place->front()};
}

}  // namespace plywood::board
