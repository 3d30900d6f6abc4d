// Guesses about a large proof, and how those of a position follow from those of its moves. They
// only steer the search.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>

#include "core/rough_math.hpp"

namespace plywood {

/// Of a move or a position, for the side that is to move. Sizes are logarithms to the base 2 of the
/// nodes that a proof would take.
struct Prospect {
  float chance;  ///< that it reaches beta
  float size_if_yes;
  float size_if_no;

  static constexpr Prospect proven(bool is_yes) { return {is_yes ? 1.0F : 0.0F, 0, 0}; }

  /// The same for the other side.
  Prospect turned() const { return {1 - chance, size_if_no, size_if_yes}; }
  Prospect turned_if(bool side_changed) const { return side_changed ? turned() : *this; }

  float size() const { return chance * size_if_yes + (1 - chance) * size_if_no; }

  /// The move with the least is tried first. A doubt weighs much, since a move that fails wastes a
  /// whole proof, and one that barely succeeds will have hard replies.
  float burden() const {
    constexpr float doublings_per_doubt = 5;
    constexpr float least_chance = 1e-4F;
    return size_if_yes - doublings_per_doubt * rough_log2(chance + least_chance);
  }
};

/// There must be a move.
///
/// The moves tend to fail together, so n that are alike have only sqrt(n) times the odds of one. A
/// no takes the proofs of all of them. A yes takes the best one's, unless that fails first.
inline Prospect prospect_of_position(std::span<const Prospect> moves) {
  constexpr float doublings_of_second_best = 2;
  float squared_odds = 0;
  float all_fail = 1;
  for (const Prospect& move : moves) {
    const float odds = move.chance / (1 - move.chance + 1e-6F);
    squared_odds += odds * odds;
    all_fail += rough_exp2(move.size_if_no);
  }
  const float chance = 1 - 1 / (1 + std::sqrt(squared_odds));
  const Prospect best = std::ranges::min(moves, {}, &Prospect::burden);
  const float best_is_wrong = std::max(0.0F, 1 - (best.chance + 1e-3F) / (chance + 1e-3F));
  const float if_wrong = std::max(best.size_if_no, best.size_if_yes + doublings_of_second_best);
  const float size_if_yes = best.size_if_yes + best_is_wrong * (if_wrong - best.size_if_yes);
  return {chance, rough_log2(1 + rough_exp2(size_if_yes)), rough_log2(all_fail)};
}

}  // namespace plywood
