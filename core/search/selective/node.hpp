// What a selective search knows of a node and of its moves, beyond what every search does.
#pragma once

#include <cstdint>
#include <optional>

#include "core/search/node.hpp"

namespace plywood {

/// What a node inherits from its ancestors.
struct Lineage {
  std::uint8_t double_extensions = 0;
  std::uint8_t first_pass_ply = 0;  ///< passes wait while a null move is being verified
};

template <class Move>
struct SelectiveRequest : NodeRequest<Move> {
  Lineage lineage{};
  bool expects_cutoff = false;
  Depth reduced_by = 0;
  MoveCode excluded{};  ///< a move to leave out, to see whether it is singular
};

template <Selective G>
struct SelectiveNode : Node<G> {
  SelectiveNode(const G& game, const PositionOf<G>& at, const Frame& path,
                const SelectiveRequest<MoveOf<G>>& request)
      : Node<G>(at, path, request),
        lineage(request.lineage),
        excluded(request.excluded),
        expects_cutoff(request.expects_cutoff),
        in_check(game.in_check(at)) {}

  bool was_principal() const { return this->is_principal() || this->entry.was_principal; }

  Lineage lineage;
  MoveCode excluded;
  bool expects_cutoff;
  bool in_check;
  bool improving = false;  ///< the evaluation is higher than two plies ago
  bool has_noisy_table_move = false;
  Depth table_move_extension = 0;
  std::optional<typename G::Survey> survey{};  ///< made only if the moves are searched
  MoveList<MoveOf<G>, 16> failed_noisy;
};

/// What else is known when a move's turn comes. At a split its node changes while it is searched.
template <class Move>
struct SelectiveCandidate : Candidate<Move> {
  int history;
  Score best_so_far;
  int sibling_cutoffs;  ///< how many of the moves before it were refuted, or thereabouts
  bool is_killer;
  bool has_rival;  ///< an earlier move has raised alpha
};

}  // namespace plywood
