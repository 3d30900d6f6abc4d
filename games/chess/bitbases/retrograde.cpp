#include "games/chess/bitbases/retrograde.hpp"

#include <atomic>
#include <memory>
#include <mutex>
#include <thread>

#include "games/chess/bitbases/bitbase.hpp"
#include "games/chess/bitbases/moves.hpp"

namespace plywood::chess::bitbases {

namespace {

/// A bitbase is never changed or freed once it is here, so reading needs no lock.
std::atomic<const Bitbase*>& shelf_of(const Placement& sorted) {
  static std::array<std::array<std::atomic<const Bitbase*>, Man::kinds>, Man::kinds> shelves{};
  return shelves[sorted.men[0].kind()][sorted.men[1].kind()];
}

bool must_stop(Budget& budget) {
  budget.stop_if_late();
  return budget.flag().raised();
}

/// A man's squares, in groups that no move leads back into: a pawn's ranks, from the farthest.
std::vector<Bitboard> stages_of(Man man) {
  if (man.piece != pawn) return {man.is_present() ? everywhere : Bitboard::of(Square{})};
  std::vector<Bitboard> ranks;
  for (int rank = 6; rank > 0; --rank) ranks.push_back(rank_squares(man.colour, rank));
  return ranks;
}

/// Black starts out safe everywhere. A position in which it has no safe move is lost, and then no
/// position from which White can move there is safe. That goes on until nothing changes.
class Retrograde {
 public:
  explicit Retrograde(const Placement& material)
      : material_(material), lost_(material), safe_(material), in_danger_(material) {}

  /// Black's losses with Black to move, or null if the budget ended first.
  std::unique_ptr<Bitbase> run(Budget& budget) && {
    for (const Bitboard first : stages_of(material_.men[0])) {
      for (const Bitboard second : stages_of(material_.men[1])) {
        for_each_placement(first, second, [&](const Placement& at) { set_up(at); });
        for (bool has_changed = true; has_changed;) {
          if (must_stop(budget)) return nullptr;
          has_changed = false;
          for_each_placement(first, second,
                             [&](const Placement& at) { has_changed |= settle(at); });
        }
      }
    }
    return std::make_unique<Bitbase>(std::move(lost_));
  }

 private:
  void for_each_placement(Bitboard first, Bitboard second, auto visit) const {
    for (const Square king_at : lost_.king_squares()) {
      for (const Square b : second) {
        for (const Square a : first)
          visit(Placement{king_at, {material_.men[0].on(a), material_.men[1].on(b)}});
      }
    }
  }

  /// Conversions lead to positions that are finished, so they are tried only once.
  void set_up(const Placement& at) {
    if (at.overlaps()) return;
    const auto finished = [&](Colour mover, const Placement& next) {
      const bool has_same_men =
          next.men[0].piece == at.men[0].piece && next.men[1].piece == at.men[1].piece;
      return has_same_men ? (mover == white ? lost_ : safe_)[next] : good_for(mover, next);
    };
    safe_.add(at, at.legal(white) - by_conversions(white, at, finished));
    in_danger_.add(at, at.legal(black) - stalemates(at) - by_conversions(black, at, finished));
  }

  /// True if it finds new losses.
  bool settle(const Placement& at) {
    const Bitboard in_danger = in_danger_[at];
    if (!in_danger) return false;
    const auto safe = [&](Colour /*mover*/, const Placement& next) { return safe_[next]; };
    const Bitboard lost = without_reversible_move(black, in_danger, at, safe);
    if (!lost) return false;
    in_danger_.remove(at, lost);
    lost_.add(at, lost);
    take_back_white_moves(at, lost);
    return true;
  }

  void take_back_white_moves(const Placement& at, Bitboard lost) {
    for (const Square from : at.king_steps()) safe_.remove({from, at.men}, lost);
    for (const std::size_t slot : both_men) {
      const Man man = at.men[slot];
      if (man.colour != white) continue;
      for (const Square from : at.reversible_moves(man))
        safe_.remove(at.with(slot, man.on(from)), lost - between(from, man.square));
    }
  }

  Placement material_;
  Bitbase lost_;       ///< with Black to move
  Bitbase safe_;       ///< with White to move
  Bitbase in_danger_;  ///< with Black to move: not yet lost, nor saved by a conversion or stalemate
};

bool is_made(const Placement& material) {
  return !material.has_white_man() || shelf_of(material.sorted()).load() != nullptr;
}

bool make_with_successors(const Placement& material, Budget& budget) {
  if (is_made(material)) return true;
  for (const std::size_t slot : both_men) {
    const Man man = material.men[slot];
    if (man.is_present() && !make_with_successors(material.without(slot), budget)) return false;
    if (man.piece != pawn) continue;
    for (const Piece piece : promotions) {
      if (!make_with_successors(material.with(slot, man.as(piece)), budget)) return false;
    }
  }
  shelf_of(material.sorted()) = Retrograde(material.sorted()).run(budget).release();
  return is_made(material);
}

}  // namespace

bool make(const Placement& material, Budget& budget) {
  static std::mutex making;
  while (!is_made(material)) {
    if (must_stop(budget)) return false;
    // To block on the lock could be to miss a deadline or a stop.
    const std::unique_lock lock(making, std::try_to_lock);
    if (lock) return make_with_successors(material, budget);
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return true;
}

/// Only Black's turns are stored, which halves the memory. White's take a ply of search.
Bitboard good_for(Colour mover, const Placement& at) {
  if (!at.has_white_man()) return mover == black ? at.legal(white) : Bitboard{};
  if (mover == black) return without_move(white, at.legal(white), at, good_for);
  const Placement sorted = at.sorted();
  return (*shelf_of(sorted).load())[sorted];
}

}  // namespace plywood::chess::bitbases
