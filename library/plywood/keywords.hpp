// Options by the names that users give them, for a front end whose calls are lists of named values.
// Python's package and the board's server both read theirs with this.
#pragma once

#include <variant>

#include "batch.hpp"

namespace plywood {

/// A whole number may come as either kind of number.
using KeywordValue =
    std::variant<bool, std::uint64_t, double, std::string, std::vector<std::string>>;

struct PLYWOOD_PUBLIC Keywords {
  /// Throws UsageError for an unknown keyword, or a value that it does not take. Whether they fit
  /// together is for `check` to say.
  void set(std::string_view keyword, const KeywordValue& value);

  /// Throws UsageError as `check_options` does.
  void check(const BuiltInGame& opened, bool reviews = false) const;

  SolveQuery solve_query() const;
  AnalysisQuery analysis_query() const;

  GameOptions game{};
  EngineOptions engine{};
  Limits limits{};
  bool weak = false;
  bool all_moves = false;
  bool line = false;
  std::optional<std::string> proof{};
  std::optional<std::size_t> lines{};
  std::vector<std::string> only_moves{};
  bool white_view = false;
  bool afresh = false;
  std::vector<std::string> given{};  ///< the keywords whose values differ from leaving them out
};

/// The `Spelling` of an option as a keyword, such as `zero_based` or `search='mcts'`.
PLYWOOD_PUBLIC std::string as_keyword(std::string_view keyword, std::string_view value);

/// For a front end's own keywords. Throws UsageError unless the value is a whole number within
/// these bounds.
PLYWOOD_PUBLIC std::uint64_t count_in(std::string_view keyword, const KeywordValue& value,
                                      std::uint64_t least, std::uint64_t most);

}  // namespace plywood
