// Whatever stops a search, what it claims is true. Each claim is held to a search by the rules
// alone.
#include "core/search/minimax.hpp"
#include "games/chess/searches.hpp"
#include "parallel/guided_mcts.hpp"
#include "parallel/lazy_smp.hpp"
#include "parallel/root_mcts.hpp"
#include "parallel/ybw.hpp"
#include "tests/support/subjects.hpp"

namespace plywood::test {
namespace {

/// Checks claims about one root, as far as a small budget reaches.
template <Game G>
class Referee {
  using Position = PositionOf<G>;
  using Move = MoveOf<G>;

 public:
  Referee(const G& game, const Root<G>& root, int& confirmed)
      : game_(game), root_(root), path_(game, root), confirmed_(confirmed) {}

  void check(const SearchResult<Move>& result) {
    for (const auto& line : result.lines) check_line(line.score, line.moves);
    const Score score = result.score();
    if (is_decisive(score)) expect(true, root_.position, path_.root(), score);
    if constexpr (Finite<G>) {
      const int left = game_.plies_left(root_.position);
      if (result.depth < left) return;
      if (is_decisive(score)) {
        expect(false, root_.position, path_.root(), score + (score > 0 ? 1 : -1));
      } else {
        EXPECT_EQ(score, draw_score);
        expect_no_win_within(left);
      }
    }
  }

  void check(const MctsResult<Move>& result) {
    for (const auto& move : result.moves) check_line(move.proven.value_or(0), move.line);
    const auto score = proven_score(result);
    if (score == draw_score) expect_no_win_within(max_ply);
    if (score && is_decisive(*score)) expect(true, root_.position, path_.root(), *score);
  }

 private:
  void check_line(Score score, const std::vector<Move>& moves) {
    ASSERT_FALSE(moves.empty());
    Position end = root_.position;
    for (const Move move : moves) {
      ASSERT_TRUE(game_.moves(end).contains(move));
      end = game_.after(end, move);
    }
    if (!is_decisive(score)) return;
    EXPECT_EQ(std::ssize(moves), plies_to_end(score));
    EXPECT_EQ(winner_at(end), winner_of(score));
    const Position child = game_.after(root_.position, moves[0]);
    expect(true, child, path_.root().child(game_.hash(child)), score);
  }

  void expect_no_win_within(int plies) {
    expect(false, root_.position, path_.root(), win_at(plies));
    expect(false, root_.position, path_.root(), loss_at(plies));
  }

  /// `score` is from the root's view.
  void expect(bool is_forced, const Position& position, const Frame& frame, Score score) {
    nodes_left_ = sanitized ? 2000 : 20'000;
    const bool found = forces(winner_of(score), position, frame, plies_to_end(score));
    if (nodes_left_ < 0) return;
    EXPECT_EQ(found, is_forced) << "a score of " << score << " at ply " << frame.ply;
    ++confirmed_;
  }

  bool forces(Side winner, const Position& position, const Frame& frame, int last_ply) {
    if (--nodes_left_ < 0 || (frame.ply > 0 && is_drawn(game_, position, frame))) return false;
    if (game_.outcome(position) || frame.ply >= last_ply) return winner_at(position) == winner;
    const auto wins = [&](Move move) {
      const Position child = game_.after(position, move);
      return forces(winner, child, frame.child(game_.hash(child)), last_ply);
    };
    const auto moves = game_.moves(position);
    return game_.side_to_move(position) == winner ? std::any_of(moves.begin(), moves.end(), wins)
                                                  : std::all_of(moves.begin(), moves.end(), wins);
  }

  Side winner_of(Score score) const {
    const Side mover = game_.side_to_move(root_.position);
    return score > 0 ? mover : opposite(mover);
  }

  std::optional<Side> winner_at(const Position& position) const {
    const Outcome outcome = game_.outcome(position).value_or(Outcome::draw);
    if (outcome == Outcome::draw) return std::nullopt;
    const Side mover = game_.side_to_move(position);
    return outcome == Outcome::win ? mover : opposite(mover);
  }

  const G& game_;
  const Root<G>& root_;
  RootPath path_;
  int& confirmed_;
  int nodes_left_ = 0;
};

/// The last few positions of a random game that ended with no move left, where claims abound.
template <Game G>
std::vector<Root<G>> last_positions(const G& game, Random& random) {
  constexpr std::size_t count = 6;
  for (;;) {
    std::vector<Root<G>> roots;
    Root<G> root{game.start()};
    while (!game.outcome(root.position) && roots.size() < 150) {
      roots.push_back(root);
      const auto moves = game.moves(root.position);
      root.play(game, moves[random.below(moves.size())]);
    }
    if (game.outcome(root.position) && roots.size() >= count) {
      return {roots.end() - count, roots.end()};
    }
  }
}

struct SelectiveChessSubject : ChessSubject {
  static constexpr Techniques uses = chess::FastSelective::uses;
};

template <class Subject>
struct Claims : testing::Test, Subject {
  using G = GameOf<Subject>;
  static constexpr Techniques techniques = [] {
    if constexpr (requires { Subject::uses; }) return Subject::uses;
    return full_width;
  }();
  using Policy = SearchPolicy<G, typename Subject::Evaluator, techniques>;

  /// Follows games to their ends, as a player does, with budgets from one node to some thousands.
  template <class Search>
  void expect_true_claims(Search search) {
    Random random(conditions().seed);
    int confirmed = 0;
    for (const int threads : conditions().thread_counts) {
      Team team(threads);
      SearchTable table(64 << 10);
      SearchContext<Policy> context(Subject::game, table, threads);
      for (int round = 0; round < (sanitized ? 3 : 20) && !HasFailure(); ++round) {
        for (const Root<G>& root : last_positions(Subject::game, random)) {
          Referee<G> referee(Subject::game, root, confirmed);
          const DeepeningOptions<MoveOf<G>> options{
              random.below(3) == 0 ? 3U : 1U, [&](const auto& result) { referee.check(result); }};
          Budget budget({.nodes = 1 + random.below(2U << random.below(14))});
          table.grow_older();
          referee.check(search(team, context, root, budget, options));
        }
      }
    }
    EXPECT_GT(confirmed, 0);
  }
};
using ClaimSubjects =
    testing::Types<ChessSubject, SelectiveChessSubject, Connect4Standard, KalahSubject>;
TYPED_TEST_SUITE(Claims, ClaimSubjects);

TYPED_TEST(Claims, OfLazySmpAreTrue) {
  this->expect_true_claims([](auto&... all) { return lazy_smp_search(all...); });
}

TYPED_TEST(Claims, OfYbwAreTrue) {
  this->expect_true_claims([](auto&... all) { return ybw_search(all..., {0, 0, 8}); });
}

TYPED_TEST(Claims, OfMinimaxAreTrue) {
  this->expect_true_claims([](Team&, auto& context, auto& root, Budget& budget, auto& options) {
    return minimax_search<GameOf<TypeParam>, typename TypeParam::Evaluator>(context.game, root,
                                                                            budget, options.lines);
  });
}

TYPED_TEST(Claims, OfMctsAreTrue) {
  this->expect_true_claims([](Team& team, auto& context, auto& root, Budget& budget, auto&) {
    // A random game of chess is hundreds of moves long.
    Budget shorter(
        {.nodes = budget.limits().nodes, .playouts = Tactical<GameOf<TypeParam>> ? 200 : 20'000});
    return RootMcts(context.game, team, mebibyte).search(root, shorter);
  });
}

TYPED_TEST(Claims, OfGuidedMctsAreTrue) {
  using Searched = GameOf<TypeParam>;
  using Guide = EvaluationGuide<Searched, typename TypeParam::Evaluator>;
  this->expect_true_claims([](Team& team, auto& context, auto& root, Budget& budget, auto&) {
    Budget shorter({.nodes = budget.limits().nodes, .playouts = 2000});
    return GuidedMcts<Searched, Guide>(context.game, team, 64 * mebibyte).search(root, shorter);
  });
}

TEST(LazySmp, ThreadsVoteUnlessOneHasAProof) {
  const auto moves = chess::legal_moves(chess::Chess::start());
  std::vector<SearchResult<chess::Move>> results{
      {{{20, {moves[0]}}}, 13}, {{{25, {moves[1]}}}, 11}, {{{25, {moves[1]}}}, 12}};
  EXPECT_EQ(best_result<chess::Chess>(results, true), 2U);
  EXPECT_EQ(best_result<chess::Chess>(results, false), 0U);
  results[1].lines[0].score = win_at(9);
  EXPECT_EQ(best_result<chess::Chess>(results, true), 1U);
}

}  // namespace
}  // namespace plywood::test
