// The weights of ordering.hpp. bench/connect4_tuner.cpp prints the table.
#pragma once

#include <array>

namespace plywood::connect4 {

struct RoleWeights {
  using Tactics = std::array<int, 10>;
  using Strategy = std::array<int, 14>;

  Tactics tactics;
  Strategy strategy;
};

/// Late or early in the game; without or with the last move; wanting at most a draw, or a win.
using OrderingWeights = std::array<RoleWeights, 8>;

// clang-format off
inline constexpr OrderingWeights tuned_ordering{{
    {{60, 110, 366, 92, 327, 51, 60, -49, -30, -47}, {}},
    {{229, 45, 362, 124, 277, -27, 25, -85, -36, -62}, {}},
    {{98, 129, 313, 188, 221, 29, 62, -125, 9, -22}, {}},
    {{176, 124, 298, 100, 141, -62, 18, -57, 157, 14}, {}},
    {{107, 89, 422, 217, 548, -14, 54, 11, -35, 135}, {33, 62, -13, 51, 14, 70, 49, 25, 13, -40, -49, 26, -10, -44}},
    {{168, 185, 360, 196, 175, 125, 8, -96, -36, 30}, {23, 57, -99, 10, -1, 14, -7, 11, 38, -115, -15, 18, -29, -13}},
    {{49, 102, 398, 234, 329, 174, 44, -150, 162, 114}, {-1, 71, 2, 37, 26, 49, 68, 75, -3, 51, 42, 39, -13, -51}},
    {{246, 153, 432, 135, 323, 129, 34, -53, 93, 167}, {35, 50, -43, 18, -27, 55, 2, 18, -22, -31, -32, 11, 5, 21}},
}};
// clang-format on

}  // namespace plywood::connect4
