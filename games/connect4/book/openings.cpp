#include "games/connect4/book/openings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <iterator>
#include <set>

#include "core/text/errors.hpp"
#include "games/connect4/notation/moves.hpp"

namespace plywood::connect4 {

namespace {

/// The fewest positions that the plies after `ply` can have, up to `last_ply`. On every board a ply
/// has twice those of the one before until a quarter is filled, and at least as many until half is.
double fewest_to_come(Size size, std::size_t positions, int ply, int last_ply) {
  auto level = static_cast<double>(positions);
  double sum = 0;
  while (++ply <= std::min(last_ply, size.cells() / 2)) {
    if (ply <= size.cells() / 4) level *= 2;
    sum += level;
  }
  return sum;
}

void require_room(double positions) {
  if (positions < most_openings) return;
  throw InputError(fmt::format("a book holds at most {} positions, and this one would have more",
                               most_openings));
}

}  // namespace

std::vector<Opening> openings(Size size, int plies, const AbortFlag& stop) {
  const WideConnect4 game(size);
  std::deque<Opening> level(1);  // a vector that grows would need three times the memory
  double total = 0;
  for (int ply = 0; ply < plies; ++ply) {
    std::set<Uint128> seen;
    std::deque<Opening> next;
    for (const auto& [stones, moves] : level) {
      if (stop.raised()) return {};
      for (const Column move : game.moves(stones)) {
        const auto child = game.after(stones, move);
        if (game.outcome(child) || !seen.insert(game.key(child)).second) continue;
        next.push_back({child, Notation{size}.extended(moves, move)});
        ++total;
      }
      require_room(total + fewest_to_come(size, next.size(), ply + 1, plies));
    }
    level = std::move(next);
  }
  return {std::move_iterator(level.begin()), std::move_iterator(level.end())};
}

}  // namespace plywood::connect4
