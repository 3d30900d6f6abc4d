// What a line of chess moves does to the material, once its captures are over.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "library/plywood/position.hpp"

namespace plywood {

inline constexpr int pawns_in_a_piece = 3;

/// The count of men that a line gains or loses for good, and the words for them.
struct MaterialSwing {
  int pawns = 0;          ///< gained, with a knight or a bishop as 3, a rook as 5 and a queen as 9
  std::size_t plies = 0;  ///< of the line, after which the exchange is over
  std::string men{};      ///< what changes hands in it, such as "a rook for a knight"
  bool is_promotion = false;  ///< the side that gains has a new piece, so `men` says nothing
};

/// All three are for the side that makes the first move. Counts are taken where the line is quiet,
/// from some plies into it to as far as it can be trusted.
struct LineMaterial {
  int least = 0;
  int most = 0;
  MaterialSwing lasting{};  ///< the count nearest 0; no pawns unless all lie on one side of that
};

/// Nothing if the line is never quiet.
std::optional<LineMaterial> material_along(const Position& start,
                                           const std::vector<std::string>& moves);

}  // namespace plywood
