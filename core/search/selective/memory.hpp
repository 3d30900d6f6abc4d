// What a thread of a selective search learns.
#pragma once

#include <algorithm>

#include "core/search/selective/corrections.hpp"
#include "core/search/selective/move_records.hpp"

namespace plywood {

template <class Policy>
struct SelectiveMemory {
  using G = typename Policy::GameType;
  using Evaluator = typename Policy::Evaluator;

  explicit SelectiveMemory(const G& searched)
      : game(searched), moves(searched), corrections(searched) {}

  /// Gives the frame its corrected evaluation, unless an earlier visit has.
  void assess(const PositionOf<G>& position, Frame& frame, TableEntry& entry, Evaluator& evaluate,
              SearchTable& table) {
    if (frame.evaluation != no_score) return;
    const auto entries = corrections.fetch(position, frame);
    const Score evaluation = evaluation_of(position, frame, entry, evaluate, table);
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

 private:
  /// A new evaluation is stored at once, since most nodes are pruned and store nothing else.
  static Score evaluation_of(const PositionOf<G>& position, const Frame& frame, TableEntry& entry,
                             Evaluator& evaluate, SearchTable& table) {
    if constexpr (Policy::keeps_evaluations) {
      if (entry.evaluation == no_score) {
        entry.evaluation = evaluate.lasting(position, frame.ply);
        table.store<largest_evaluation<G>, true>(frame.hash, frame.ply, entry);
      }
      return evaluate.current(position, entry.evaluation);
    } else {
      return evaluate_at(evaluate, position, frame.ply);
    }
  }
};

}  // namespace plywood
