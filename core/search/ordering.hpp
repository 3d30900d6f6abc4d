// Move ordering. Alpha-beta visits about the square root of minimax's nodes, but only if the best
// move comes first. A picker's `next` gives a move, or none at the end. It goes by a ranking, which
// gives `quiet` moves their priorities within 16 signed bits, and `noisy` ones too if the game's
// own order will not do. It says what a noisy move's `least_gain` in the exchange must be for it to
// come before the quiet ones.
#pragma once

#include <array>
#include <optional>
#include <span>

#include "core/game.hpp"
#include "core/search/history.hpp"
#include "core/search/ranked_moves.hpp"
#include "core/table/search_table.hpp"

namespace plywood {

/// A table entry takes longer to come from memory than a move takes to make. So a node prefetches
/// its children's entries as soon as it knows their moves, if the game can tell their hashes.
/// A function that only prefetches must be inlined, or g++ drops the call as having no effect.
template <Game G>
struct Prefetcher {
  [[gnu::always_inline]] void expect(const G& game, const PositionOf<G>& position,
                                     MoveOf<G> move) const {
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

/// Moves that were good elsewhere, and may not be legal here.
struct Hints {
  MoveCode table_move;
  Killers killers;
};

/// Generates moves in stages, so that an early cutoff saves the later ones: the table's move,
/// winning captures, killers, quiet moves by history, losing captures. Its lists come through
/// `Source`, which is a Prefetcher or a Sieve.
template <Tactical G, class Ranking, class Source>
class StagedPicker {
  using Move = MoveOf<G>;

 public:
  StagedPicker(const G& game, const PositionOf<G>& position, Hints hints, Ranking ranking,
               Source& source)
      : game_(game), position_(position), hints_(hints), ranking_(ranking), source_(source) {}

  const Ranking& ranking() const { return ranking_; }
  void skip_quiet_moves() { skip_quiet_ = true; }

  /// Of the quiet moves that are still to come, gives only these, and last of all. The table's move
  /// must have been taken.
  void keep_quiet_moves(const MovesOf<G>& moves) {
    for (const Move move : moves) {
      if (is_still_to_come(move)) deferred_.push_back(move);
    }
    skip_quiet_moves();
  }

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
        stage_ = Stage::killers;
        [[fallthrough]];
      case Stage::killers:
        if (const auto move = next_killer()) return move;
        if (!skip_quiet_) rank_quiet_moves();
        stage_ = Stage::quiet;
        [[fallthrough]];
      case Stage::quiet:
        if (const auto move = next_quiet()) return move;
        stage_ = Stage::deferred;
        [[fallthrough]];
      case Stage::deferred:
        if (deferred_taken_ < deferred_.size()) {
          return MoveCode::of(deferred_[deferred_taken_++]);
        }
    }
    return {};
  }

 private:
  enum class Stage : std::uint8_t { table_move, rank_noisy, good_noisy, killers, quiet, deferred };

  static constexpr bool ranks_noisy = requires(Ranking ranking, Move move) { ranking.noisy(move); };

  bool is_legal(MoveCode code) const { return code && game_.is_legal(position_, code.as<Move>()); }

  void rank_noisy_moves() {
    if constexpr (ranks_noisy) {
      ranked_.assign(source_.noisy_moves(game_, position_),
                     [&](Move move) { return ranking_.noisy(move); });
    } else {
      noisy_.emplace(game_, position_);
    }
  }

  MoveCode next_noisy() {
    if constexpr (!ranks_noisy) return noisy_->next();
    return ranked_.empty() ? MoveCode() : MoveCode::of(ranked_.pop());
  }

  void rank_quiet_moves() {
    ranked_.assign(source_.quiet_moves(game_, position_),
                   [&](Move move) { return ranking_.quiet(move); });
    expect_next_quiet();
  }

  /// A selective search, which is one that ranks noisy moves, looks only one quiet move ahead.
  [[gnu::always_inline]] void expect_next_quiet() {
    if constexpr (ranks_noisy) {
      if (!ranked_.empty()) source_.expect(game_, position_, ranked_.peek());
    }
  }

  MoveCode next_good_noisy() {
    while (const MoveCode code = next_noisy()) {
      if (code == hints_.table_move) continue;
      const auto move = code.as<Move>();
      if (game_.exchange_wins(position_, move, ranking_.least_gain(move))) return code;
      deferred_.push_back(move);
    }
    return {};
  }

  MoveCode next_killer() {
    while (!skip_quiet_ && killers_taken_ < 2) {
      const MoveCode code = killers_taken_++ == 0 ? hints_.killers.newer : hints_.killers.older;
      if (code == hints_.table_move || !is_legal(code)) continue;
      if (!game_.is_noisy(position_, code.as<Move>())) return code;
    }
    return {};
  }

  MoveCode next_quiet() {
    while (!skip_quiet_ && !ranked_.empty()) {
      const Move move = ranked_.pop();
      expect_next_quiet();
      if (!is_hinted(MoveCode::of(move))) return MoveCode::of(move);
    }
    return {};
  }

  bool is_still_to_come(Move quiet) const {
    const MoveCode code = MoveCode::of(quiet);
    if (code == hints_.table_move) return false;
    if (code == hints_.killers.newer) return killers_taken_ < 1;
    if (code == hints_.killers.older) return killers_taken_ < 2;
    return stage_ < Stage::quiet || (stage_ == Stage::quiet && ranked_.holds(quiet));
  }

  bool is_hinted(MoveCode code) const {
    const auto& [newer, older] = hints_.killers;
    return (code == hints_.table_move) | (code == newer) | (code == older);
  }

  const G& game_;
  const PositionOf<G>& position_;
  Hints hints_;
  Ranking ranking_;
  Source& source_;
  Stage stage_ = Stage::table_move;
  bool skip_quiet_ = false;
  std::size_t killers_taken_ = 0;
  std::size_t deferred_taken_ = 0;
  RankedMoves<Move, G::max_moves> ranked_;
  std::optional<NoisyPicker<G>> noisy_;
  MovesOf<G> deferred_;  ///< losing captures, and quiet moves that were kept
};

/// For games whose moves are all of a kind: the table's move, then by the game's own guess, then
/// by history. If the game can judge a move from elsewhere, the killers follow the table's move,
/// and the others are listed only if those fail.
template <Game G, class Ranking>
class PlainPicker {
  using Move = MoveOf<G>;
  using Ranked = RankedMoves<Move, G::max_moves>;

 public:
  PlainPicker(const G& game, const PositionOf<G>& position, Hints hints, Ranking ranking)
      : game_(game),
        position_(position),
        hints_{hints.table_move, hints.killers.newer, hints.killers.older},
        ranking_(ranking) {
    if constexpr (!JudgesMoves<G>) rank();
  }

  MoveCode next() {
    if constexpr (JudgesMoves<G>) {
      while (stage_ < hints_.size()) {
        const MoveCode code = hints_[stage_];
        const bool is_new = stage_++ == 0 || code != hints_[0];
        if (code && is_new && game_.allows_hint(position_, code.as<Move>())) return code;
      }
      if (stage_++ == hints_.size()) rank();
    }
    while (!ranked_.empty()) {
      const MoveCode code = MoveCode::of(ranked_.pop());
      if (!JudgesMoves<G> || std::ranges::find(hints_, code) == hints_.end()) return code;
    }
    return {};
  }

 private:
  void rank() {
    ranked_.assign(moves_to_search(game_, position_), [&](Move move) {
      if (MoveCode::of(move) == hints_[0]) return Ranked::max_priority;
      const int learned = ranking_.quiet(move);
      if constexpr (HasMovePriority<G>) {
        return 500 * game_.move_priority(position_, move) + learned / 32;
      }
      return learned;
    });
  }

  const G& game_;
  const PositionOf<G>& position_;
  std::array<MoveCode, 3> hints_;
  Ranking ranking_;
  std::size_t stage_ = 0;
  Ranked ranked_;
};

/// Keeps the order of a list, such as the one that iterative deepening chose for the root.
template <class Move, class List = std::span<const Move>>
class ListPicker {
 public:
  explicit ListPicker(const List& moves) : moves_(moves) {}

  MoveCode next() {
    if (taken_ == moves_.size()) return {};
    return MoveCode::of(moves_[taken_++]);
  }

 private:
  List moves_;
  std::size_t taken_ = 0;
};

template <Game G, class Ranking>
auto make_picker(const G& game, const PositionOf<G>& position, Hints hints, Ranking ranking,
                 const Prefetcher<G>& prefetcher) {
  if constexpr (Tactical<G>) {
    return StagedPicker(game, position, hints, ranking, prefetcher);
  } else {
    return PlainPicker<G, Ranking>(game, position, hints, ranking);
  }
}

}  // namespace plywood
