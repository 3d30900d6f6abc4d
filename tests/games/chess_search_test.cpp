#include <algorithm>
#include <memory>
#include <thread>

#include "core/search/deepening.hpp"
#include "games/chess/searches.hpp"
#include "games/text.hpp"
#include "parallel/lazy_smp.hpp"
#include "parallel/ybw.hpp"
#include "tests/support/subjects.hpp"

namespace plywood::chess {
namespace {

template <class Policy>
std::pair<Score, std::uint64_t> score_and_nodes(const Root<Chess>& root, Depth depth) {
  const Chess game;
  SearchTable table(mebibyte);
  SearchContext<Policy> context(game, table, 1);
  Budget budget({.depth = depth});
  const Score score = deepen(context, root, budget).score();
  return {score, budget.nodes()};
}

/// The shortcut counts moves that it does not make, which is honest only if nothing else changes.
TEST(ChessSearch, TheStandPatShortcutChangesNeitherScoreNorNodes) {
  using Plain = SearchPolicy<Chess, FastEvaluator, Techniques{}>;
  static_assert(FastFullWidth::uses.stand_pat_shortcut && !Plain::uses.stand_pat_shortcut);
  Random random(1);
  std::vector<Root<Chess>> roots{{read_fen("8/8/4k3/8/8/3RK3/8/8 w - - 96 90").position},
                                 {read_fen("r3k2r/8/8/8/8/8/8/R3K2R w KQkq -").position}};
  const std::size_t count = test::sanitized ? 8 : 30;
  while (roots.size() < count) roots.push_back(test::random_root(Chess(), random));
  for (const Root<Chess>& root : roots) {
    EXPECT_EQ(score_and_nodes<FastFullWidth>(root, 5), score_and_nodes<Plain>(root, 5))
        << write_fen(root.position);
  }
}

TEST(ChessSearch, SelectiveSearchesFindAMateInTwoOnAnyThreads) {
  const Chess game;
  const Root<Chess> root{read_fen("3r2k1/5ppp/8/8/8/8/4RPPP/4R1K1 w - -").position};
  for (const int threads : test::conditions().thread_counts) {
    Team team(threads);
    SearchTable table(mebibyte);
    SearchContext<StrongSelective> context(game, table, threads);
    Budget first({.depth = 10});
    EXPECT_EQ(lazy_smp_search(team, context, root, first).score(), win_at(3));
    context.clear();
    Budget second({.depth = 10});
    EXPECT_EQ(ybw_search(team, context, root, second, {}, {0, 0, 8}).score(), win_at(3));
  }
}

void expect_legal_line(Position position, const std::vector<Move>& line) {
  EXPECT_FALSE(line.empty());
  for (const Move move : line) {
    ASSERT_TRUE(Chess().moves(position).contains(move)) << write_fen(position);
    position = position.after(move);
  }
}

TEST(ChessSearch, SelectiveSearchesStoppedAtAnyMomentGiveALegalLine) {
  const Chess game;
  Random random(test::conditions().seed);
  for (const int threads : test::conditions().thread_counts) {
    Team team(threads);
    SearchTable tiny_table(2048);
    SearchContext<StrongSelective> context(game, tiny_table, threads);
    for (int round = 0; round < 8; ++round) {
      const Root<Chess> root = test::random_root(game, random);
      Budget budget;
      const std::jthread stopper([&budget, delay = std::chrono::microseconds(random.below(8000))] {
        std::this_thread::sleep_for(delay);
        budget.stop();
      });
      const auto result = round % 2 == 0 ? lazy_smp_search(team, context, root, budget)
                                         : ybw_search(team, context, root, budget);
      expect_legal_line(root.position, result.lines[0].moves);
    }
  }
}

Position with_colours_swapped(const Position& position) {
  Position swapped;
  for (const Colour colour : colours) {
    for (const Square square : position.pieces(colour)) {
      swapped.put(~colour, position.piece_on(square), relative(black, square));
    }
  }
  swapped.set_turn(~position.side(), position.halfmove_clock());
  for (const Square square : position.castling_rooks()) {
    swapped.allow_castling(relative(black, square));
  }
  return swapped;
}

TEST(ChessEvaluation, TreatsBothColoursAlike) {
  const Chess game;
  const FastEvaluator fast(game);
  const auto strong = std::make_unique<StrongEvaluator>(game);
  Random random(2);
  for (int round = 0; round < 300; ++round) {
    const Position position = test::random_root(game, random).position;
    EXPECT_EQ(fast(position), fast(with_colours_swapped(position)));
    EXPECT_EQ((*strong)(position), (*strong)(with_colours_swapped(position)))
        << write_fen(position);
  }
}

}  // namespace
}  // namespace plywood::chess
