#include "games/chess/evaluation/strong.hpp"

#include <algorithm>

#include "games/chess/evaluation/endings.hpp"

namespace plywood::chess {

namespace {

/// Well below what a tablebase's win scores.
constexpr Score largest_lead = 10'000;

}  // namespace

Score StrongEvaluator::lasting(const Position& position, int ply) {
  if (const auto score = bare_king_score(position)) return *score;
  const Score score = std::clamp(network_(position, ply), -largest_lead, largest_lead);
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
