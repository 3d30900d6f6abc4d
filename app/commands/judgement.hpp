// How good a played move was. The formulas are those that Lichess publishes; docs/batch.md has
// them.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "app/engine/engine.hpp"
#include "app/records/record.hpp"

namespace plywood::app {

enum class Mark : std::uint8_t { none, inaccuracy, mistake, blunder };

std::string_view name_of(Mark mark);
/// PGN's `$6`, `$2` and `$4`; 0 for none.
int glyph_of(Mark mark);

struct Judgement {
  Score loss = 0;  ///< in centipawns
  double accuracy = 100;
  Mark mark = Mark::none;
};

/// Both lines are from the mover's view.
Judgement judge_move(const AnalysedLine& best, const AnalysedLine& played);

/// Each player's moves, summed up.
class Scorecards {
 public:
  static Record note(const std::string& player, bool starts_game, const Judgement& judgement);
  void add(const Record& note);
  /// A row a player, in the order of their names.
  std::string csv() const;

 private:
  struct Card {
    std::uint64_t games = 0;
    std::uint64_t moves = 0;
    double loss = 0;
    double accuracy = 0;
    std::map<Mark, std::uint64_t> marks;
  };

  std::map<std::string, Card> cards_;
};

}  // namespace plywood::app
