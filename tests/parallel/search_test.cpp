// Every depth-limited search, at every thread count, against plain minimax.
#include "core/search/minimax.hpp"
#include "games/chess/searches.hpp"
#include "parallel/lazy_smp.hpp"
#include "parallel/ybw.hpp"
#include "tests/support/subjects.hpp"

namespace plywood::test {
namespace {

/// Small enough for shallow trees, and with both kinds of split: always, and only for idle threads.
constexpr SplitRule split_everywhere{0, 0, 8};
constexpr std::size_t tiny_table = 2048;

template <class Subject>
struct Searches : testing::Test, Subject {
  using G = GameOf<Subject>;
  using Evaluator = typename Subject::Evaluator;
  using Policy = SearchPolicy<G, Evaluator, minimax_equivalent>;
  using Result = SearchResult<MoveOf<G>>;

  Result truth(const Root<G>& root, Depth plies = Subject::depth) {
    Budget unlimited;
    return Minimax<G, Evaluator>(Subject::game, unlimited).search(root, plies);
  }

  /// Each line's score must be the true one of its rank, and of its own first move.
  static void expect_lines(const Result& found, const Result& truth) {
    for (std::size_t rank = 0; rank < found.lines.size(); ++rank) {
      const auto& line = found.lines[rank];
      // Minimax lists moves that give the same position one by one.
      if (rank == 0 || !MergesMoves<G>) {
        EXPECT_EQ(line.score, truth.lines[rank].score);
      }
      EXPECT_TRUE(std::any_of(truth.lines.begin(), truth.lines.end(), [&](const auto& other) {
        return other.moves[0] == line.moves[0] && other.score == line.score;
      }));
    }
  }

  /// First aborts a search at a random node, to show that its score is no bound and that what it
  /// leaves in the table is sound.
  template <class Search>
  void expect_minimax(Search search) {
    Random random(conditions().seed);
    for (const int threads : conditions().thread_counts) {
      Team team(threads);
      SearchTable table(tiny_table);
      SearchContext<Policy> context(Subject::game, table, threads);
      for (int round = 0; round < 12 && !HasFailure(); ++round) {
        const Root<G> root = random_root(Subject::game, random);
        const DeepeningOptions<MoveOf<G>> options{.lines = round % 3 == 0 ? 3U : 1U};
        context.clear();
        const std::uint64_t allowed = 1 + random.below(600);
        Budget brief({.depth = Subject::depth, .nodes = allowed});
        const Result early = search(team, context, root, brief, options);
        EXPECT_TRUE(Subject::game.moves(root.position).contains(early.best()));
        if (early.depth > 0 && !is_win(early.score())) {
          EXPECT_EQ(early.score(), truth(root, early.depth).score());
        }
        EXPECT_LE(brief.nodes(), allowed);

        Budget budget({.depth = Subject::depth});
        expect_lines(search(team, context, root, budget, options), truth(root));
      }
    }
  }
};
TYPED_TEST_SUITE(Searches, SearchSubjects);

TYPED_TEST(Searches, AlphaBetaEqualsMinimax) {
  this->expect_minimax([](Team& /*team*/, auto&... rest) { return deepen(rest...); });
}

TYPED_TEST(Searches, LazySmpEqualsMinimax) {
  this->expect_minimax([](auto&... all) { return lazy_smp_search(all...); });
}

TYPED_TEST(Searches, YbwEqualsMinimax) {
  this->expect_minimax([](auto&... all) { return ybw_search(all..., split_everywhere); });
}

TEST(LazySmp, AnExceptionStopsTheHelpers) {
  const chess::Chess game;
  for (const int threads : conditions().thread_counts) {
    Team team(threads);
    SearchTable table(mebibyte);
    SearchContext<chess::FastFullWidth> context(game, table, threads);
    Budget endless({.time = Seconds::max()});
    const auto fail = [](const auto& result) {
      if (result.depth == 4) throw std::runtime_error("the caller's own fault");
    };
    EXPECT_THROW(
        lazy_smp_search(team, context, {chess::Chess::start()}, endless, {.on_iteration = fail}),
        std::runtime_error);
  }
}

}  // namespace
}  // namespace plywood::test
