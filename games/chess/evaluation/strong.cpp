#include "games/chess/evaluation/strong.hpp"

#include <algorithm>
#include <cstdlib>

#include "games/chess/evaluation/endings.hpp"
#include "games/chess/evaluation/fast.hpp"

namespace plywood::chess {

namespace {

/// Well below what a tablebase's win scores.
constexpr Score largest_lead = 10'000;

/// The same score of the network wins more often the more pieces remain. This evens that out, so
/// that a side which leads does not trade down for a lead that only seems as large.
Score by_phase(Score score, const Position& position) {
  constexpr int with_no_pieces = 56;
  return score * (with_no_pieces + std::min(position.phase(), full_phase)) /
         (with_no_pieces + full_phase / 2);
}

/// The network judges the chance to win, which hardly grows once a game is decided. So a part of
/// the material is added there, or the winner's lines would give men away for nothing.
Score with_spare_material(Score score, const Position& position) {
  constexpr Score decided = 300;
  constexpr Score beyond_doubt = 500;
  if (std::abs(score) <= decided) return score;
  const int sign = score > 0 ? 1 : -1;
  const Score spare = std::max(sign * FastEvaluator::score(position) - decided, 0);
  const Score certainty = std::min(std::abs(score), beyond_doubt) - decided;
  return score + sign * spare * certainty / (2 * (beyond_doubt - decided));
}

}  // namespace

Score StrongEvaluator::lasting(const Position& position, int ply) {
  // Asking first saves nearly every position a call, whose optional result stalls the processor.
  if (!position.pieces(white).several() || !position.pieces(black).several()) {
    if (const auto score = bare_king_score(position)) return *score;
  }
  const Score judged = by_phase(network_(position, ply), position);
  const Score score =
      std::clamp(with_spare_material(judged, position), -largest_lead, largest_lead);
  const Colour ahead = score > 0 ? position.side() : ~position.side();
  return score * winning_scale(position, ahead) / full_scale;
}

Score StrongEvaluator::operator()(const Position& position, int ply) {
  Recent& recent = recent_[position.hash() % recent_entries];
  const std::uint64_t upper_hash = position.hash() >> 16;
  if (recent >> 16 != upper_hash) {
    recent = upper_hash << 16 | static_cast<std::uint16_t>(lasting(position, ply));
  }
  return current(position, static_cast<std::int16_t>(recent));
}

}  // namespace plywood::chess
