#pragma once

#include <string>

#include "app/engine/binding.hpp"
#include "games/chess/chess.hpp"
#include "games/chess/notation.hpp"

namespace plywood::app {

struct ChessBinding {
  using Rules = chess::Chess;

  /// Where castling is not orthodox, the king's own step would be ambiguous.
  std::string name(const Root<Rules>& root, chess::Move move) const {
    return write_coordinates(move, chess960 || needs_chess960(root.position));
  }
  static std::string san(const Root<Rules>& root, chess::Move move) {
    return write_san(root.position, move);
  }

  Rules game;
  bool chess960 = false;
};

Problem chess_problem(Root<chess::Chess> root, int move_number = 1);

// A file each, so that they compile in parallel.
std::unique_ptr<Analyzer> make_fast_analyzer(const ChessBinding& binding,
                                             const AnalysisSettings& settings, Team& team);
std::unique_ptr<Analyzer> make_strong_analyzer(const ChessBinding& binding,
                                               const AnalysisSettings& settings, Team& team);

}  // namespace plywood::app
