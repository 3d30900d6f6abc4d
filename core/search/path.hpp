// The line from the start of the game to a node. Each frame lives on the stack of the task that
// made it and links to its parent, so a task that joins a split shares the ancestors for free.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/game.hpp"

namespace plywood {

inline constexpr int no_slot = -1;

struct Frame {
  const Frame* parent = nullptr;
  std::uint64_t hash = 0;
  int ply = 0;                  ///< 0 at the root, negative in the game before it
  int slot = no_slot;           ///< of the move that led here; none after a pass
  int reach = 0;                ///< plies back to the first frame, or to the last pass
  Score evaluation = no_score;  ///< set by a selective search, unless in check
  Score correction = 0;         ///< the part of that which it has learned

  Frame child(std::uint64_t child_hash, int move_slot = no_slot) const {
    return {this, child_hash, ply + 1, move_slot, reach + 1};
  }
  /// A pass is no move of the game, so no repetition reaches across it.
  Frame after_pass(std::uint64_t child_hash) const { return {this, child_hash, ply + 1}; }
  const Frame* grandparent() const { return parent != nullptr ? parent->parent : nullptr; }
  /// That of the move so many plies before the last.
  int slot_before(int plies) const {
    const Frame* frame = this;
    for (; plies > 0 && frame->parent != nullptr; --plies) frame = frame->parent;
    return frame->slot;
  }

  /// One repetition inside the search is as good as a draw, since either side can force the next.
  /// Positions from the game itself must really occur three times.
  bool repeats(int reversible_plies) const {
    if (reversible_plies < 4) return false;
    int earlier_times = 0;
    const Frame* earlier = this;
    for (int back = 2; back <= std::min(reversible_plies, reach); back += 2) {
      earlier = earlier->parent->parent;
      if (earlier->hash == hash && (earlier->ply > 0 || ++earlier_times == 2)) return true;
    }
    return false;
  }
};

template <Game G>
[[gnu::always_inline]] inline bool is_drawn(const G& game, const PositionOf<G>& position,
                                            const Frame& frame) {
  if constexpr (Repeating<G>) {
    return game.drawn_by_rule(position) || frame.repeats(game.reversible_plies(position));
  }
  return false;
}

/// Does a score from a table hold here? The same board may have been stored with more time left
/// before a draw by rule.
template <Game G>
bool holds_at(const G& game, const PositionOf<G>& position, int ply, Score score) {
  if constexpr (Repeating<G>) {
    if (is_proof<G>(score)) return plies_to_proof(score) - ply <= game.plies_until_draw(position);
    return !game.draw_looms(position);
  }
  return true;
}

/// What to search: a position that is not over, and how the game got there.
template <Game G>
struct Root {
  PositionOf<G> position;
  std::vector<std::uint64_t> earlier{};  ///< hashes of the positions before it, oldest first
  std::vector<MoveOf<G>> only_moves{};   ///< the legal moves to choose from; all if empty

  bool allows(MoveOf<G> move) const {
    return only_moves.empty() || std::ranges::find(only_moves, move) != only_moves.end();
  }

  bool repeats_a_third_time(const G& game, MoveOf<G> move) const {
    return std::ranges::count(earlier, game.hash(game.after(position, move))) >= 2;
  }

  std::vector<MoveOf<G>> candidates(const G& game) const {
    if (!only_moves.empty()) return only_moves;
    const auto moves = moves_to_search(game, position);
    return {moves.begin(), moves.end()};
  }

  /// The hashes, sorted, of the positions that one more visit would draw.
  std::vector<std::uint64_t> repeated(const G& game) const {
    std::vector<std::uint64_t> twice;
    for (auto at = earlier.begin(); at != earlier.end(); ++at) {
      if (*at == game.hash(position) || std::find(earlier.begin(), at, *at) != at) {
        twice.push_back(*at);
      }
    }
    std::ranges::sort(twice);
    twice.erase(std::ranges::unique(twice).begin(), twice.end());
    return twice;
  }

  void play(const G& game, MoveOf<G> move) {
    earlier.push_back(game.hash(position));
    position = game.after(position, move);
    int reach = 0;
    if constexpr (Repeating<G>) reach = game.reversible_plies(position);
    if (std::ssize(earlier) > reach) earlier.erase(earlier.begin(), earlier.end() - reach);
  }
};

/// The frames of the game up to and including the root.
class RootPath {
 public:
  template <Game G>
  RootPath(const G& game, const Root<G>& root) {
    frames_.reserve(root.earlier.size() + 1);
    first_ply_ = -static_cast<int>(root.earlier.size());
    for (const std::uint64_t hash : root.earlier) append(hash);
    append(game.hash(root.position));
  }
  RootPath(const RootPath&) = delete;
  RootPath& operator=(const RootPath&) = delete;

  const Frame& root() const { return frames_.back(); }

 private:
  void append(std::uint64_t hash) {
    frames_.push_back(frames_.empty() ? Frame{nullptr, hash, first_ply_} : root().child(hash));
  }

  int first_ply_ = 0;
  std::vector<Frame> frames_;
};

/// A principal variation, built on the way back up the tree.
template <class Move>
struct Line : MoveList<Move, max_ply + 1> {
  void set(Move first, const Line& rest) {
    this->clear();
    this->push_back(first);
    for (const Move move : rest) this->push_back(move);
  }
};

}  // namespace plywood
