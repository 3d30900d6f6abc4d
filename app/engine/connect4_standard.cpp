#include "app/engine/connect4_engine.hpp"

namespace plywood::app {

std::unique_ptr<Engine> make_standard_connect4(const connect4::Notation& notation) {
  return std::make_unique<Connect4Engine<connect4::StandardGeometry>>(notation);
}

}  // namespace plywood::app
