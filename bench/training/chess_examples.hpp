// Chess as the trainer sees it.
#pragma once

#include "bench/training/example.hpp"
#include "bench/training/sample.hpp"
#include "games/chess/evaluation/inputs.hpp"

namespace plywood::training {

struct ChessSubject {
  using Sample = training::Sample;
  static constexpr network::Shape shape = chess::network_shape;
  static constexpr std::size_t shared_inputs = chess::inputs_per_region;
  static constexpr std::size_t kinds =
      chess::king_regions * chess::king_regions * (network::most_active_inputs + 1);

  static Example<shape> example_of(const Sample& sample);
  static std::size_t kind_of(const Sample& sample);
};

/// The teacher's score for a target of 1. Errors beyond about this count ever less.
inline constexpr Score labels_per_output = 1386;

}  // namespace plywood::training
