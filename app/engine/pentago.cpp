#include "app/engine/games.hpp"
#include "app/engine/simple_engine.hpp"
#include "games/pentago/notation.hpp"

namespace plywood::app {

std::unique_ptr<Engine> make_pentago(const GameOptions& /*options*/) {
  return std::make_unique<SimpleEngine<pentago::Notation>>();
}

}  // namespace plywood::app
