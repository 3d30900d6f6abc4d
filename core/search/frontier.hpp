// Most leaves of a full-width search are quiet moves after which the opponent stands pat at once.
// An incremental evaluator can tell which, and their very scores, without making them.
#pragma once

#include <algorithm>
#include <cstdint>

#include "core/search/path.hpp"

namespace plywood {

/// A quiet move's result, worked out without making it.
struct Preview {
  Score score;  ///< the evaluation, for the side that makes the move
  std::uint64_t hash;
  bool is_reliable;  ///< not if the move may check, or draw by rule
};

template <class E, class G>
concept Previews = requires(E evaluate, PositionOf<G> at, MoveOf<G> move) {
  { evaluate.previewer(at)(move) } -> std::same_as<Preview>;
};

/// Takes out of a frontier node's quiet moves those that are sure not to beat alpha, so that they
/// need no ranking and can be left for last.
template <Repeating G, Previews<G> Evaluator>
class Sieve {
 public:
  Sieve(const G& game, const PositionOf<G>& position, const Frame& frame, Score alpha)
      : game_(game), position_(position), frame_(frame), alpha_(alpha) {}

  /// No branch depends on a move, since none could be predicted.
  template <class IsSearched>
  void sift(MovesOf<G>& moves, IsSearched is_searched) {
    const auto preview_of = Evaluator::previewer(position_);
    const std::uint64_t earlier = repeatable();
    std::size_t kept = 0;
    std::size_t left = 0;
    Score best = no_score;
    for (const auto move : moves) {
      const Preview preview = preview_of(move);
      const bool is_new = (earlier & bit_of(preview.hash)) == 0;
      const bool is_hopeless =
          preview.is_reliable & is_new & (preview.score <= alpha_) & !is_searched(move);
      moves[kept] = hopeless[left] = move;
      kept += is_hopeless ? 0 : 1;
      left += is_hopeless ? 1 : 0;
      best = std::max(best, is_hopeless ? preview.score : no_score);
    }
    moves.resize(kept);
    hopeless.resize(left);
    best_hopeless = best;
  }

  MovesOf<G> hopeless;
  Score best_hopeless = no_score;

 private:
  static std::uint64_t bit_of(std::uint64_t hash) { return std::uint64_t{1} << (hash >> 58); }

  /// A one-word Bloom filter of the positions that a move could repeat.
  std::uint64_t repeatable() const {
    std::uint64_t bits = 0;
    const Frame* earlier = frame_.parent != nullptr ? frame_.parent->grandparent() : nullptr;
    for (int back = 3; earlier != nullptr && back <= game_.reversible_plies(position_); back += 2) {
      bits |= bit_of(earlier->hash);
      earlier = earlier->grandparent();
    }
    return bits;
  }

  const G& game_;
  const PositionOf<G>& position_;
  const Frame& frame_;
  Score alpha_;
};

struct NoSieve {
  void sift(auto& /*moves*/, auto /*is_searched*/) const {}
};
inline constexpr NoSieve no_sieve;

}  // namespace plywood
