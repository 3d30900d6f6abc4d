// What a thread of a selective search learns.
#pragma once

#include <algorithm>

#include "core/search/selective/corrections.hpp"
#include "core/search/selective/move_records.hpp"

namespace plywood {

template <class Policy>
struct SelectiveMemory {
  using G = typename Policy::GameType;

  explicit SelectiveMemory(const G& searched)
      : game(searched), moves(searched), corrections(searched) {}

  /// Gives the frame its corrected evaluation, unless an earlier visit has.
  void assess(const PositionOf<G>& position, Frame& frame, typename Policy::Evaluator& evaluate) {
    if (frame.evaluation != no_score) return;
    const auto entries = corrections.fetch(position, frame);
    const Score evaluation = evaluate_at(evaluate, position, frame.ply);
    if (Policy::uses.corrections && game.has_structure(position))
      frame.correction = entries.correction();
    frame.evaluation =
        std::clamp(evaluation + frame.correction, -largest_evaluation<G>, largest_evaluation<G>);
  }

  void clear() {
    moves.clear();
    corrections.clear();
  }

  const G& game;
  MoveRecords<Policy> moves;
  Corrections<Policy> corrections;
};

}  // namespace plywood
