#pragma once

#include <cstdint>

namespace plywood {

struct MctsOptions {
  std::uint64_t seed = 1;
  /// With playouts, c in: mean + c sqrt(ln(parent's visits) / visits). Else it multiplies the
  /// guide's.
  float exploration = 1.0F;
  std::uint32_t playouts_per_leaf = 0;  ///< 0 leaves it to the game
};

}  // namespace plywood
