// How good a played move was: estimated by a search in chess and checkers, or proven by solving.
#pragma once

#include <array>
#include <functional>
#include <span>

#include "games/chess/pgn/writer.hpp"
#include "library/engine/any_game.hpp"

namespace plywood {

enum class Mark : std::uint8_t { none, inaccuracy, mistake, blunder };

inline std::string_view name_of(Mark mark) {
  return std::array{"", "inaccuracy", "mistake", "blunder"}.at(static_cast<std::size_t>(mark));
}

/// The first word of a verdict.
inline std::string_view title_of(Mark mark) {
  return std::array{"", "Inaccuracy", "Mistake", "Blunder"}.at(static_cast<std::size_t>(mark));
}

inline std::string_view sign_of(Mark mark) {
  return std::array{"", "?!", "?", "??"}.at(static_cast<std::size_t>(mark));
}

/// What the lines show to be wrong with a marked move. `position` says that they show no more than
/// the scores do.
enum class Reason : std::uint8_t { mate, missed_mate, material, missed_material, draw, position };

inline std::string_view name_of(Reason reason) {
  return std::array{"mate", "missed_mate", "material", "missed_material", "draw", "position"}.at(
      static_cast<std::size_t>(reason));
}

/// Of a move, for its mover. An exact value has only the members that are proven.
struct MoveValue {
  std::optional<Score> score{};
  std::optional<int> mate{};         ///< in place of `score`, in moves
  std::optional<int> plies{};        ///< to the end, if the score is exact and tells
  std::optional<Outcome> outcome{};  ///< of an exact value, which may be proven before its score

  bool operator==(const MoveValue&) const = default;
};

/// The mover's winning chances, in percent.
struct Chances {
  double before = 50;
  double after = 50;
};

struct Judgement {
  Score loss = 0;  ///< on the game's scale
  double accuracy = 100;
  Mark mark = Mark::none;
  std::optional<Chances> chances{};  ///< where scores are estimates
};

struct MoveReview {
  MoveValue best{};
  MoveValue played{};
  bool is_exact = false;
  std::optional<Judgement> judgement{};  ///< none if too little is proven
  std::string verdict{};                 ///< in sentences, if there is something to say
  /// The best move, and as much as is known of what follows it.
  std::vector<std::string> line{};
  std::vector<std::string> shown_line{};  ///< the same as players write it
  std::vector<MoveScore> moves{};         ///< of the moves whose exact scores are proven
  std::vector<MoveScore> replies{};       ///< the same after it, if it is a page's last move

  // Of a marked move.
  std::optional<Reason> reason{};
  std::string harm{};                     ///< the reason in words, where scores are estimates
  std::vector<std::string> refutation{};  ///< the line that follows it; none if it ends the game
  std::vector<std::string> shown_refutation{};

  Mark mark() const { return judgement ? judgement->mark : Mark::none; }
};

// Lichess's measures of chess play, in accuracy.cpp. docs/review.md has the formulas.

/// Beyond this many centipawns a game counts as decided.
inline constexpr Score decisive_lead = 999;

/// The mover's, in percent. A score is capped just beyond a decisive lead, and a mate counts as
/// that.
double chances_of(const MoveValue& value);

/// Of a move with the value `played`, where `best` was to be had.
Judgement judge(const MoveValue& best, const MoveValue& played);

struct JudgedMove {
  Side mover;
  Judgement judgement;
  bool follows_gap = false;  ///< the move before it has no judgement, and so no value to drop from
};

/// `moves` are both sides', in order, and `side` has at least one. Where they are exact and so have
/// no chances, it is the mean over the side's moves.
double game_accuracy(std::span<const JudgedMove> moves, Side side);

// Estimates, in chess_review.cpp

/// Plywood's search, or another engine's.
using Search = std::function<Analysis(const Problem&, const AnalysisRequest&)>;

/// Whether it has a mark, or might get one from a deeper search.
bool looks_bad(const Judgement& judgement);

/// A budget of nodes or time is doubled so many times, and a depth gains so many plies.
Limits doubled(Limits limits, int doublings);

/// Judges the move `played`, given the `analysis` that `request` has just made within its limits.
/// That gains the effort of further searches, and gives way to a deeper one if the move looks bad.
MoveReview review_chess_move(const Search& search, const Problem& problem,
                             const std::string& played, AnalysisRequest request,
                             Analysis& analysis);

/// The same for a game whose scores have no winning chances: the move gets only its value and loss.
MoveReview score_move(const Search& search, const Problem& problem, const std::string& played,
                      AnalysisRequest request, Analysis& analysis);

/// What a review adds to its move in PGN.
chess::Remark remark_on(const MoveReview& move, Side mover);

// The same two for checkers, in checkers_review.cpp

MoveReview review_checkers_move(const Search& search, const Problem& problem,
                                const std::string& played, AnalysisRequest request,
                                Analysis& analysis);
chess::Remark checkers_remark_on(MoveReview move, Side mover);

// Reasons, in reasons.cpp

struct Explanation {
  Reason reason;
  std::string harm;
  std::size_t plies = 0;  ///< of the refutation, that it takes to show it
  int pawns = 0;          ///< that the move is said to lose, if negative, or else to miss
};

struct RivalLines {
  AnalysedLine reply;  ///< that follows the move played
  AnalysedLine best;   ///< that should have been played
};

/// A score of 0 is not enough: the line must end the game, or be a perpetual check.
std::optional<Explanation> draw_along(const Position& before, const std::string& played,
                                      const AnalysedLine& reply);
/// Such as "turns an advantage into a level position".
std::optional<std::string> change_of_standing(Chances chances);
/// Gives a marked move that reason, and as much of the `reply` as refutes it.
void adopt(MoveReview& review, Explanation explanation, const AnalysedLine& reply);

/// Gives a marked move of chess its reason, its harm and its refutation. Material is claimed only
/// if the lines of a `deeper` search show it too.
void explain(MoveReview& review, const Position& before, const std::string& played,
             const RivalLines& lines, const std::function<RivalLines()>& deeper);

// Proofs, in exact_review.cpp

struct ExactReview {
  MoveReview review;
  Bounds best;  ///< of the scores, which the review has only once they are exact
  Bounds played;
  Origin origin;
  Effort effort;
};

/// Of those that the budget proves.
std::vector<MoveScore> score_all_moves(Engine& engine, const Position& state, SolveRequest request);

/// Judges the move `played` by solving. If `request` asks for a line, a marked move gets one.
ExactReview review_by_solving(Engine& engine, const Position& state, const std::string& played,
                              const SolveRequest& request);

}  // namespace plywood
