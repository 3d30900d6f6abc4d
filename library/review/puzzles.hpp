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
};

/// The puzzle in the position that `lead_in` reaches, where `played` got that `review`. The
/// `request` is the review's own, and `effort` gains that of the searches.
std::optional<Puzzle> find_puzzle(const Search& search, const BuiltInGame& game,
                                  const Prelude& lead_in, const std::string& played,
                                  const MoveReview& review, const AnalysisRequest& request,
                                  Effort& effort);

/// Where a puzzle comes from.
struct PuzzleSource {
  std::uint64_t game;
  std::uint64_t ply;  ///< of the mistake
  Phase phase;
  std::string site;  ///< which may be the game's address
  std::string opening;
};

/// A line of CSV, under `puzzle_header`.
std::string puzzle_row(const Puzzle& puzzle, const PuzzleSource& source);
std::string puzzle_header();

}  // namespace plywood
