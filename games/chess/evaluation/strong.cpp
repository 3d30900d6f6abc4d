#include "games/chess/evaluation/strong.hpp"

#include <algorithm>

#include "core/random.hpp"
#include "core/wide.hpp"
#include "games/chess/evaluation/endings.hpp"
#include "games/chess/evaluation/pieces.hpp"
#include "games/chess/evaluation/strong_weights.hpp"

namespace plywood::chess {

namespace {

/// Sums weights, for White.
struct Sum {
  Tapered total;

  void add(Colour colour, std::size_t weight, int times) {
    const Tapered value = strong_weights[weight] * times;
    total += colour == white ? value : -value;
  }
};

}  // namespace

const StrongEvaluator::PawnEntry& StrongEvaluator::pawn_entry(const Position& position) {
  const std::array pawns{position.pieces(white, pawn), position.pieces(black, pawn)};
  const std::array kings{position.king_square(white), position.king_square(black)};
  const std::uint64_t hash =
      mix_bits(pawns[white].bits + kings[white]) ^ mix_bits(~pawns[black].bits - kings[black]);
  PawnEntry& entry = pawn_table_[scale_to(hash, pawn_entries)];
  if (entry.pawns != pawns || entry.kings != kings) {
    Sum sum;
    const Bitboard passed = count_pawn_terms(position, sum);
    entry = {pawns, passed, sum.total, kings};
  }
  return entry;
}

[[gnu::flatten]] Score StrongEvaluator::for_white(const Position& position) {
  const PawnEntry& pawns = pawn_entry(position);
  Sum sum{position.placement() + pawns.score};
  PieceTerms(position, sum).count(pawns.passed);

  Score score = sum.total.at_phase(position.phase());
  score = score * winning_scale(position, score > 0 ? white : black) / full_scale;
  return score + mating_progress(position);
}

Score StrongEvaluator::operator()(const Position& position) {
  Recent& recent = recent_[position.hash() % recent_entries];
  if (recent.hash != position.hash()) recent = {position.hash(), for_white(position)};
  Score score = recent.score;
  // A lead fades as the fifty-move rule draws near, which makes the leader look for progress.
  score = score *
          (2 * Chess::fifty_moves - std::min(position.halfmove_clock(), Chess::fifty_moves)) /
          (2 * Chess::fifty_moves);
  return position.side() == white ? score : -score;
}

}  // namespace plywood::chess
