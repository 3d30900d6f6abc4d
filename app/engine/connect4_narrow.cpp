#include "app/engine/connect4_engine.hpp"

namespace plywood::app {

std::unique_ptr<Engine> make_narrow_connect4(const Connect4Setup& setup) {
  return std::make_unique<Connect4Engine<connect4::NarrowGeometry>>(setup);
}

}  // namespace plywood::app
