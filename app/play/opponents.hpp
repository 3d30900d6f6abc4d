// The engine as a player.
#pragma once

#include <map>

#include "library/plywood/front_end.hpp"
#include "library/plywood/levels.hpp"

namespace plywood::app {

inline constexpr int perfect_level = top_level + 1;

/// With none of these, it plays perfectly where it can solve the game in time.
struct Strength {
  std::optional<Algorithm> algorithm{};
  std::optional<int> level{};
  Limits limits{};

  bool errs() const { return level && level != perfect_level; }
};

struct Decision {
  std::string move;
  std::string reason;  ///< for people
};

/// An engine for each algorithm in the game. Proofs hold for everyone, so one of them solves.
class Opponents {
 public:
  /// Throws UsageError if their tables would not fit.
  Opponents(const BuiltInGame& game, const EngineOptions& options);

  /// The algorithm that the options name, if any.
  std::optional<Algorithm> usual_algorithm() const { return options_.algorithm; }
  Decision decide(const Position& position, const Strength& strength, const AbortFlag& stop);

 private:
  std::optional<Decision> solve(const Position& position, const Strength& strength,
                                const AbortFlag& stop);

  EngineOptions options_;
  Engine solver_;
  std::map<std::optional<Algorithm>, Engine> searchers_;
};

}  // namespace plywood::app
