#include "app/engine/games.hpp"
#include "app/engine/simple_engine.hpp"
#include "games/tictactoe/notation.hpp"

namespace plywood::app {

std::unique_ptr<Engine> make_tictactoe(const GameOptions& /*options*/) {
  return std::make_unique<SimpleEngine<tictactoe::Notation>>();
}

}  // namespace plywood::app
