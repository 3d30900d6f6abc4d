#include "app/engine/connect4_engine.hpp"

namespace plywood::app {

std::unique_ptr<Engine> make_standard_connect4(const Connect4Setup& setup) {
  return std::make_unique<Connect4Engine<connect4::StandardGeometry>>(setup);
}

}  // namespace plywood::app
