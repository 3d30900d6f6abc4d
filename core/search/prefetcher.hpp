// A table entry takes longer to come from memory than a move takes to make. So a node sends for its
// children's entries as soon as it knows their moves, if the game can tell their hashes.
#pragma once

#include "core/table/search_table.hpp"

namespace plywood {

template <Game G>
struct Prefetcher {
  void expect(const G& game, const PositionOf<G>& position, MoveOf<G> move) const {
    if constexpr (ForeseesHashes<G>) table.prefetch(game.likely_hash_after(position, move));
  }

  MovesOf<G> noisy_moves(const G& game, const PositionOf<G>& position) const {
    auto moves = game.noisy_moves(position);
    for (const auto move : moves) expect(game, position, move);
    return moves;
  }

  MovesOf<G> quiet_moves(const G& game, const PositionOf<G>& position) const {
    auto moves = game.quiet_moves(position);
    if (!expects_quiet_moves) return moves;
    for (const auto move : moves) expect(game, position, move);
    return moves;
  }

  const SearchTable& table;
  bool expects_quiet_moves = false;  ///< a selective node leaves most of them out
};

}  // namespace plywood
