#include <set>

#include "games/pentago/lines.hpp"
#include "tests/support/subjects.hpp"

namespace plywood::test {
namespace {

/// The number of distinct positions at each ply.
template <Game G>
std::vector<std::size_t> census(const G& game, int plies) {
  std::vector<PositionOf<G>> level{game.start()};
  std::vector<std::size_t> counts;
  for (int ply = 0; ply < plies; ++ply) {
    std::set<std::uint64_t> seen;
    std::vector<PositionOf<G>> next;
    for (const auto& position : level) {
      for (const auto move : moves_to_search(game, position)) {
        const auto child = game.after(position, move);
        if (seen.insert(game.key(child)).second) next.push_back(child);
      }
    }
    counts.push_back(next.size());
    level = std::move(next);
  }
  return counts;
}

TEST(TicTacToe, Has5478Positions) {
  std::size_t positions = 1;
  for (const std::size_t count : census(tictactoe::TicTacToe(), 9)) positions += count;
  EXPECT_EQ(positions, 5478U);
}

template <Game G>
std::uint64_t count_games(const G& game, const PositionOf<G>& position) {
  std::uint64_t games = game.outcome(position) ? 1 : 0;
  for (const auto move : game.moves(position))
    games += count_games(game, game.after(position, move));
  return games;
}

TEST(TicTacToe, Has255168Games) {
  const tictactoe::TicTacToe game;
  EXPECT_EQ(count_games(game, game.start()), 255'168U);
}

TEST(Pentago, HasTheKnownPositionsByPly) {
  EXPECT_EQ(census(pentago::Pentago(), 4), (std::vector<std::size_t>{36, 1260, 21'420, 353'430}));
}

TEST(Pentago, LinesAreCountedAsOneByOne) {
  using namespace pentago;
  EXPECT_EQ(std::set(cells_of_line.begin(), cells_of_line.end()).size(), 32U);
  EXPECT_TRUE(std::ranges::all_of(cells_of_line, has_five));
  Random random(1);
  for (int round = 0; round < 2000; ++round) {
    const Stones stones = random.next() & board;
    const LineCounts counts(stones);
    const std::array at_least{counts.at_least_one(), counts.at_least_two(), counts.at_least_three(),
                              counts.at_least_four()};
    for (std::size_t line = 0; line < cells_of_line.size(); ++line) {
      const auto held = std::ranges::count_if(at_least, [&](Lines set) { return set >> line & 1; });
      ASSERT_EQ(held, std::min(4, std::popcount(stones & cells_of_line[line]))) << stones;
    }
  }
}

TEST(Pentago, MergedMovesGiveEachPositionOnce) {
  const pentago::Pentago game;
  Random random(1);
  for (int round = 0; round < 200; ++round) {
    const auto position = random_root(game, random).position;
    std::set<std::uint64_t> all;
    std::multiset<std::uint64_t> merged;
    for (const auto move : game.moves(position)) all.insert(game.key(game.after(position, move)));
    for (const auto move : game.distinct_moves(position)) {
      merged.insert(game.key(game.after(position, move)));
    }
    ASSERT_TRUE(std::ranges::equal(all, merged));
  }
}

}  // namespace
}  // namespace plywood::test
