// The network's opinion of positions on the 7x6 board, on the scale of `value_of`.
#pragma once

#include <array>
#include <string_view>

#include "games/connect4/network_inputs.hpp"
#include "games/network/accumulator.hpp"

namespace plywood::connect4 {

/// The bytes of network.weights.
std::string_view built_in_network();

/// Its units for one position, from which those of the positions near it follow cheaply.
class Network {
 public:
  using State = ProofState<StandardGeometry::Bits>;

  explicit Network(const State& state);

  /// For the side to move in `near`, which has a choice of safe moves and no win at once.
  Score value(const State& near) const;

 private:
  const network::Weights& weights_;
  Features features_;
  std::array<network::Accumulator<network_shape.units>, 2> views_;
};

}  // namespace plywood::connect4
