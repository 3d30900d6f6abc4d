// Chess as the trainer sees it.
#pragma once

#include <span>
#include <vector>

#include "bench/training/example.hpp"
#include "bench/training/sample.hpp"
#include "games/chess/evaluation/inputs.hpp"

namespace plywood::training {

struct ChessSubject {
  using Sample = training::Sample;
  static constexpr Design design{chess::network_shape, chess::inputs_per_region};

  /// With like examples next to each other, which suits the cache and the branch predictor.
  static std::vector<Example> batch_of(std::span<const Sample> samples);
};

/// The teacher's score for a target of 1. Errors beyond about this count ever less.
inline constexpr Score centipawns_per_output = 300;

Example example_of(const Sample& sample);

}  // namespace plywood::training
