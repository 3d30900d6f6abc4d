// Chess mistakes that had exactly one good answer, as rows of Lichess's table of puzzles.
#pragma once

#include "library/review/review.hpp"

namespace plywood {

struct Puzzle {
  std::string fen;  ///< before the opponent's last move
  /// That move, and then the answers with the replies between them. Each answer is the only good
  /// move, and the line ends with one.
  std::vector<std::string> moves;
  MoveValue value{};  ///< of the first answer
  bool ends_in_mate = false;
  bool was_missed = false;  ///< in the game
};

/// The two that a mistake can give.
struct Puzzles {
  std::optional<Puzzle> missed{};  ///< to find what should have been played
  std::optional<Puzzle> punish{};  ///< to find the reply
};

/// Of the move `played` from the position `before`, which `lead_in` reaches if it has a move. The
/// `request` is the review's own, and `effort` gains that of the searches.
Puzzles find_puzzles(const Search& search, const Position& before, const Prelude& lead_in,
                     const std::string& played, const MoveReview& review,
                     const AnalysisRequest& request, Effort& effort);

/// Where a puzzle comes from.
struct PuzzleSource {
  std::uint64_t game;
  std::uint64_t ply;  ///< of its first answer
  Phase phase;
  std::string site;  ///< which may be the game's address
  std::string opening;
};

/// A line of CSV, under `puzzle_header`.
std::string puzzle_row(const Puzzle& puzzle, const PuzzleSource& source);
std::string puzzle_header();

}  // namespace plywood
