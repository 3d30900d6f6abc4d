// The files that sum up the reviews of a run, and what they need to know of each move.
#pragma once

#include <map>

#include "library/io/fields.hpp"
#include "library/plywood/batch.hpp"
#include "library/review/review.hpp"

namespace plywood {

/// What a run keeps of each move of a game, once its record is text.
struct Digest {
  std::uint64_t game = 0;
  Side mover = Side::first;
  std::string player{};
  std::string opponent{};
  bool is_first_move = false;  ///< of this player in the game
  bool is_opponents = false;   ///< the run is about one player, and this is the other
  Phase phase = Phase::opening;
  std::optional<Judgement> judgement{};  ///< none for a null move, an error, or what is not proven
  bool is_unjudged = false;  ///< a move was played, but the engine failed or proved too little
  chess::Remark remark{};
  std::string missed_puzzle{};  ///< the rows of its `Puzzles`
  std::string punish_puzzle{};

  // Only with the game's first digest.
  std::string result{};
  std::string eco{};
  std::string opening{};

  // For the page, as JSON; see `setting_of` and `json_of`.
  std::string setting{};  ///< with the game's first digest
  std::string scene{};

  /// About what it holds.
  std::size_t bytes() const {
    return 2 * sizeof(Digest) + player.size() + opponent.size() + setting.size() + scene.size();
  }
};

PLYWOOD_JSON(Chances, before, after)
PLYWOOD_JSON(Judgement, loss, accuracy, mark, chances)
namespace chess {
PLYWOOD_JSON(Remark, evaluation, glyph, better, harm, refutation)
}
PLYWOOD_JSON(Digest, game, mover, player, opponent, is_first_move, result, judgement, is_unjudged,
             remark, setting, scene, is_opponents, phase, missed_puzzle, punish_puzzle, eco,
             opening)

/// Each call returns the next text of its file.
class Overview {
 public:
  virtual ~Overview() = default;
  virtual std::string add(const Digest& move) = 0;
  /// A run is not `complete` if it was stopped.
  virtual std::string finish(bool complete) = 0;
};

/// One that takes a whole game at a time.
class OverviewOfGames : public Overview {
 public:
  std::string add(const Digest& move) final;
  std::string finish(bool complete) final;

 private:
  virtual std::string opening() = 0;
  virtual std::string text_of(std::span<const Digest> game) = 0;
  virtual std::string closing(bool /*complete*/) { return ""; }

  std::vector<Digest> game_;
};

/// The totals of one side of a game, with that game's accuracy and who played.
Fields card_of(std::span<const Digest> game, Side side);

// Tables of how well people played, as CSV

/// A row a player, or for each part of their moves, in order. It writes nothing for a run that was
/// stopped.
std::unique_ptr<Overview> cards_by_player(const BuiltInGame& game, SummarySplit by);
/// A row for each player of each game.
std::unique_ptr<Overview> cards_by_game(const BuiltInGame& game);

/// The puzzles that the moves have, as CSV.
std::unique_ptr<Overview> puzzle_table();

// The page on which people step through games. Its script and style are in web/review/.

/// `method` tells readers where the values come from. `warn` hears if games are left out.
std::unique_ptr<Overview> review_page(const BuiltInGame& game, std::string method,
                                      bool is_of_one_player, Warn warn);

/// Tells the script, in JSON, how a game starts. It has no `start` if that could not be read.
/// `chosen` is the side of the player whom the run is about.
std::string setting_of(const BuiltInGame& game, const Position* start, const Tags& tags,
                       std::optional<Side> chosen, const std::string& introduction);

/// One move, or the error that ends a game.
struct Scene {
  const Position* before = nullptr;
  std::optional<NamedMove> move{};  ///< none if no move was played
  const MoveReview* review = nullptr;
  std::optional<double> clock{};
  std::string comment{};
  std::string error{};
  Phase phase = Phase::opening;
};

std::string json_of(const BuiltInGame& game, const Scene& scene);

}  // namespace plywood
