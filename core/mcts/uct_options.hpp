#pragma once

#include <cstdint>

namespace plywood {

struct UctOptions {
  std::uint64_t seed = 1;
  float exploration = 1.0F;             ///< c in: mean + c sqrt(ln(parent's visits) / visits)
  std::uint32_t playouts_per_leaf = 0;  ///< 0 leaves it to the game
};

}  // namespace plywood
