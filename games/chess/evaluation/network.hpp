// The chess network's opinion of a position.
#pragma once

#include <array>
#include <string_view>

#include "games/chess/evaluation/inputs.hpp"
#include "games/chess/rules/position.hpp"
#include "games/network/accumulator.hpp"

namespace plywood::chess {

/// The bytes of network.weights.
std::string_view built_in_network();

/// Keeps the units of recent positions with the boards that they stand for, and makes a new
/// position's from the nearest, by the men that differ. So positions may come in any order, as they
/// do when a thread takes up other work at a split, and one that is never evaluated costs nothing.
class Network {
 public:
  /// `file` must outlive the network.
  explicit Network(std::string_view file = built_in_network());

  /// For the side to move. The `ply` in a search only tells where to look for a near position.
  Score operator()(const Position& position, int ply = 0);

 private:
  using Accumulator = network::Accumulator<network_shape.units>;
  static constexpr std::size_t plies = 32;  ///< deeper ones wrap around

  /// All that a position's inputs depend on, but for the view.
  struct Scene {
    Board board;
    Contacts contacts{};
  };

  class Changes;

  /// The last position at one ply.
  struct Visit {
    std::array<Accumulator, 2> by_side;
    Scene scene;
    std::array<std::size_t, 2> view_numbers{View::numbers, View::numbers};
  };

  /// The last position at which a king entered one region.
  struct Entry {
    Accumulator accumulator;
    Scene scene;
  };

  const Visit& nearest(const Board& board, std::size_t ply) const;
  const Accumulator& enter_region(const Scene& scene, Colour side, View view);

  network::Weights weights_;
  std::array<Visit, plies> visits_{};
  std::array<std::array<Entry, View::numbers>, 2> entries_{};
};

}  // namespace plywood::chess
