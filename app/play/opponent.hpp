// The engine as a player.
#pragma once

#include <memory>
#include <string>

#include "app/commands/analysts.hpp"

namespace plywood::app {

inline constexpr int top_level = 9;
inline constexpr int perfect_level = top_level + 1;

struct Decision {
  std::string move;
  std::string reason;  ///< for people
};

class Opponent {
 public:
  /// Given no search, level or budget, it plays perfectly where it can solve the game in time.
  Opponent(const Options& options, const Engine& engine, std::optional<SearchKind> search,
           Team& team);

  Decision decide(const Problem& problem, const AbortFlag& stop);

 private:
  std::optional<Decision> solve(const Problem& problem, const AbortFlag& stop);

  const Engine& engine_;
  Team& team_;
  Team alone_{1};
  Limits limits_;
  std::optional<Seconds> solving_time_;
  std::unique_ptr<Solver> solver_;
  std::unique_ptr<Analyzer> analyzer_;
};

}  // namespace plywood::app
