// The four chess searches: either evaluation, full width or selective.
#pragma once

#include "core/search/policy.hpp"
#include "games/chess/evaluation/fast.hpp"
#include "games/chess/evaluation/strong.hpp"

namespace plywood::chess {

/// `selective`, less the technique named at build time by PLYWOOD_WITHOUT, if any: a match between
/// two such builds shows what the technique is worth.
inline constexpr Techniques chess_selectivity = [] {
  Techniques techniques = selective;
#ifdef PLYWOOD_WITHOUT
  techniques.PLYWOOD_WITHOUT = false;
#endif
  return techniques;
}();

/// With so cheap an evaluation, the follow-up tables cost more time than they save.
inline constexpr Techniques light_selectivity = [] {
  Techniques techniques = chess_selectivity;
  techniques.follow_ups = false;
  return techniques;
}();

using FastFullWidth = SearchPolicy<Chess, FastEvaluator, full_width>;
using FastSelective = SearchPolicy<Chess, FastEvaluator, light_selectivity>;
using StrongFullWidth = SearchPolicy<Chess, StrongEvaluator, full_width>;
using StrongSelective = SearchPolicy<Chess, StrongEvaluator, chess_selectivity>;

}  // namespace plywood::chess
