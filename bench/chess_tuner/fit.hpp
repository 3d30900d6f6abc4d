// Fits evaluation weights so that scores predict results: Österlund's "Texel tuning".
#pragma once

#include <span>
#include <string>
#include <vector>

#include "bench/chess_tuner/samples.hpp"
#include "games/chess/evaluation/terms.hpp"

namespace plywood::tuner {

using Weights = std::vector<chess::Tapered>;

/// Pawn 100, minor pieces 300, rook 500, queen 900, and nothing else.
Weights material_only();

Weights fit_fast(const std::vector<Sample>& samples);
/// The strong weights are what must be added to `fast`.
Weights fit_strong(const std::vector<Sample>& samples, const Weights& fast);

/// The header that defines `NAME_weights`.
std::string weights_header(std::string_view name, std::span<const chess::TermLayout> layout,
                           const Weights& weights);

}  // namespace plywood::tuner
