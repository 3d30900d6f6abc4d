// Move ordering. Alpha-beta visits about the square root of minimax's nodes, but only if the best
// move comes first. A picker's `next` gives a move, or none at the end.
#pragma once

#include <array>
#include <span>
#include <type_traits>

#include "core/game.hpp"
#include "core/search/frontier.hpp"
#include "core/search/history.hpp"
#include "core/search/ranked_moves.hpp"

namespace plywood {

/// Moves that were good elsewhere, and may not be legal here.
struct Hints {
  MoveCode table_move;
  std::array<MoveCode, 3> refutations;  ///< two killers and a counter-move; distinct or none
};

/// Generates moves in stages, so that an early cutoff saves the later ones: the table's move,
/// winning captures, refutations, quiet moves by history, losing captures.
template <Tactical G, class HistoryView, class QuietSieve = const NoSieve>
class StagedPicker {
  using Move = MoveOf<G>;

 public:
  StagedPicker(const G& game, const PositionOf<G>& position, Hints hints, HistoryView history,
               QuietSieve& sieve = no_sieve)
      : game_(game), position_(position), hints_(hints), history_(history), sieve_(sieve) {}

  void skip_quiet_moves() { skip_quiet_ = true; }

  MoveCode next() {
    switch (stage_) {
      case Stage::table_move:
        stage_ = Stage::rank_noisy;
        if (is_legal(hints_.table_move)) return hints_.table_move;
        [[fallthrough]];
      case Stage::rank_noisy:
        rank_noisy_moves();
        stage_ = Stage::good_noisy;
        [[fallthrough]];
      case Stage::good_noisy:
        if (const auto move = next_good_noisy()) return move;
        stage_ = Stage::refutations;
        [[fallthrough]];
      case Stage::refutations:
        if (const auto move = next_refutation()) return move;
        if (!skip_quiet_) rank_quiet_moves();
        stage_ = Stage::quiet;
        [[fallthrough]];
      case Stage::quiet:
        if (const auto move = next_quiet()) return move;
        stage_ = Stage::bad_noisy;
        [[fallthrough]];
      case Stage::bad_noisy:
        if (bad_noisy_taken_ < bad_noisy_.size()) {
          return MoveCode::of(bad_noisy_[bad_noisy_taken_++]);
        }
    }
    return {};
  }

 private:
  enum class Stage : std::uint8_t {
    table_move,
    rank_noisy,
    good_noisy,
    refutations,
    quiet,
    bad_noisy
  };

  bool is_legal(MoveCode code) const { return code && game_.is_legal(position_, code.as<Move>()); }

  void rank_noisy_moves() {
    ranked_.assign(game_.noisy_moves(position_),
                   [&](Move move) { return game_.noisy_priority(position_, move); });
  }

  void rank_quiet_moves() {
    auto moves = game_.quiet_moves(position_);
    sieve_.sift(moves, [&](Move move) { return is_hinted(MoveCode::of(move)); });
    ranked_.assign(moves, [&](Move move) { return history_[move_slot(game_, position_, move)]; });
  }

  MoveCode next_good_noisy() {
    while (!ranked_.empty()) {
      const Move move = ranked_.pop();
      if (MoveCode::of(move) == hints_.table_move) continue;
      if (game_.exchange_wins(position_, move, 0)) return MoveCode::of(move);
      bad_noisy_.push_back(move);
    }
    return {};
  }

  MoveCode next_refutation() {
    while (!skip_quiet_ && refutations_taken_ < hints_.refutations.size()) {
      const MoveCode code = hints_.refutations[refutations_taken_++];
      if (code == hints_.table_move || !is_legal(code)) continue;
      if (!game_.is_noisy(position_, code.as<Move>())) return code;
    }
    return {};
  }

  MoveCode next_quiet() {
    while (!skip_quiet_ && !ranked_.empty()) {
      const Move move = ranked_.pop();
      if (!is_hinted(MoveCode::of(move))) return MoveCode::of(move);
    }
    return {};
  }

  bool is_hinted(MoveCode code) const {
    const auto& [newer, older, counter] = hints_.refutations;
    return (code == hints_.table_move) | (code == newer) | (code == older) | (code == counter);
  }

  const G& game_;
  const PositionOf<G>& position_;
  Hints hints_;
  HistoryView history_;
  QuietSieve& sieve_;
  Stage stage_ = Stage::table_move;
  bool skip_quiet_ = false;
  std::size_t refutations_taken_ = 0;
  std::size_t bad_noisy_taken_ = 0;
  RankedMoves<Move, G::max_moves> ranked_;
  MovesOf<G> bad_noisy_;
};

/// For games whose moves are all of a kind: the table's move, then by the game's own guess, then
/// by history.
template <Game G, class HistoryView>
class PlainPicker {
  using Move = MoveOf<G>;
  using Ranked = RankedMoves<Move, G::max_moves>;

 public:
  PlainPicker(const G& game, const PositionOf<G>& position, Hints hints, HistoryView history) {
    ranked_.assign(moves_to_search(game, position), [&](Move move) {
      if (MoveCode::of(move) == hints.table_move) return Ranked::max_priority;
      const int learned = history[move_slot(game, position, move)];
      if constexpr (HasMovePriority<G>) {
        return 500 * game.move_priority(position, move) + learned / 32;
      }
      return learned;
    });
  }

  void skip_quiet_moves() {}

  MoveCode next() {
    if (ranked_.empty()) return {};
    return MoveCode::of(ranked_.pop());
  }

 private:
  Ranked ranked_;
};

/// Keeps the order of a list, such as the one that iterative deepening chose for the root.
template <class Move, class List = std::span<const Move>>
class ListPicker {
 public:
  explicit ListPicker(const List& moves) : moves_(moves) {}

  void skip_quiet_moves() {}

  MoveCode next() {
    if (taken_ == moves_.size()) return {};
    return MoveCode::of(moves_[taken_++]);
  }

 private:
  List moves_;
  std::size_t taken_ = 0;
};

template <bool ordering, Game G, class HistoryView>
auto make_picker(const G& game, const PositionOf<G>& position, Hints hints, HistoryView history) {
  if constexpr (!ordering) {
    return ListPicker<MoveOf<G>, MovesOf<G>>(game.moves(position));
  } else if constexpr (Tactical<G>) {
    return StagedPicker<G, HistoryView>(game, position, hints, history);
  } else {
    return PlainPicker<G, HistoryView>(game, position, hints, history);
  }
}

}  // namespace plywood
