// An opponent to learn against. docs/learning.md says how each level plays.
#pragma once

#include "engine.hpp"

namespace plywood {

inline constexpr int top_level = 9;

/// A level's searches are small, so an engine that only plays at levels needs no larger table.
inline constexpr std::size_t level_table_bytes = std::size_t{2} << 20;

struct Skill {
  int level = top_level;   ///< from 1
  std::uint64_t seed = 1;  ///< on one thread, the same seed makes the same errors
};

/// One that differs from call to call, and is short enough to type again.
PLYWOOD_PUBLIC std::uint64_t fresh_seed();

/// The analysis has one line, which starts with the chosen move and has the score that the player
/// saw; or none if the game is over. The request's limits can only lower those of the level, and
/// its `lines`, `afresh` and `on_progress` are ignored. Throws UsageError for a level out of range.
PLYWOOD_PUBLIC Analysis choose_move(Engine& engine, const Position& position, Skill skill,
                                    AnalysisRequest request = {});

}  // namespace plywood
