// What the evaluators count. A term is a run of weights in one flat array, so that the tuner can
// treat them all alike.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include "games/chess/types.hpp"

namespace plywood::chess {

struct TermLayout {
  std::string_view name;
  int size;
};

template <std::size_t count>
constexpr std::size_t total_size(const std::array<TermLayout, count>& terms) {
  std::size_t total = 0;
  for (const TermLayout& term : terms) total += static_cast<std::size_t>(term.size);
  return total;
}

/// A term, named in quotes and looked up while compiling; a misspelt name does not compile.
template <const auto& layout>
struct Term {
  consteval Term(const char* name) {  // NOLINT(google-explicit-constructor): reads as the name
    for (std::size_t i = 0; layout.at(i).name != name; ++i) first += layout.at(i).size;
  }
  constexpr std::size_t operator[](int index) const {
    return static_cast<std::size_t>(first + index);
  }

  int first = 0;
};

inline constexpr std::array<TermLayout, 8> fast_terms{{
    {"material", 5},
    {"tempo", 1},
    {"pawn squares", 64},  // from a1, for White; the other pieces must follow in order
    {"knight squares", 64},
    {"bishop squares", 64},
    {"rook squares", 64},
    {"queen squares", 64},
    {"king squares", 64},
}};

/// The strong evaluation adds these to the fast one. Ranks count from the owner's side.
inline constexpr auto strong_terms = std::to_array<TermLayout>({
    {"material", 5},
    {"tempo", 1},
    {"squares", 6 * 32},  // by piece, rank and distance from the edge
    // Pawns
    {"isolated", 4},  // by distance from the edge
    {"doubled", 4},
    {"backward", 2},  // by whether the file ahead is open
    {"phalanx", 8},   // by rank
    {"supported", 8},
    {"passed", 8},
    {"candidate", 8},
    {"passer near own king", 8},  // by distance, and weighed by rank
    {"passer near enemy king", 8},
    {"passer blocked", 8},  // by rank
    {"passer's stop attacked", 8},
    {"passer's path clear", 8},
    {"passer outruns king", 1},
    {"rook behind passer", 1},
    // Pieces
    {"mobility", 4 * 28},  // by piece from the knight on, and safe squares
    {"bishop pair", 1},
    {"bishop's own pawns", 9},  // by how many are on its colour
    {"outpost", 2},             // knight, bishop
    {"minor behind pawn", 1},
    {"minor's distance to king", 2},
    {"rook's file", 2},  // half open, open
    {"pinned", 1},
    {"space", 1},
    // The king
    {"shelter", 3 * 8},  // by file (edgeward, own, inward) and own pawn's rank; 0 for none
    {"storm", 3 * 8},    // the same for the enemy's pawn
    {"blocked storm", 8},
    {"ring attacks", 4},        // by piece from the knight on
    {"ring attackers", 2 * 6},  // by whether there is a queen, and how many
    {"weak ring squares", 2 * 6},
    {"safe checks", 2 * 4},  // by whether there is a queen, and piece
    {"unsafe checks", 1},
    {"open lines to king", 1},
    // Threats, by whether the threatening side is to move, and victim
    {"pawn threat", 2 * 5},
    {"minor threat", 2 * 5},
    {"rook threat", 2 * 5},
    {"hanging", 2 * 5},
    {"king threat", 1},
    {"push threat", 1},
    {"restricted", 1},
});

using FastTerm = Term<fast_terms>;
using StrongTerm = Term<strong_terms>;

}  // namespace plywood::chess
