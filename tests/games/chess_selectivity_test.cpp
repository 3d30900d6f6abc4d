// What chess tells the selective search, and what that search makes of it.
#include <algorithm>

#include "core/search/deepening.hpp"
#include "games/chess/notation/moves.hpp"
#include "games/chess/searches.hpp"
#include "games/chess/wdl.hpp"
#include "tests/support/subjects.hpp"

namespace plywood::chess {
namespace {

TEST(Survey, AgreesWithMakingEachMove) {
  Random random(test::conditions().seed);
  for (int round = 0; round < 300; ++round) {
    const Position position = test::random_root(Chess(), random).position;
    const Survey survey(position);
    const Moves quiet_checks = survey.quiet_checks(position);
    std::size_t found = 0;
    for (const Move move : quiet_moves(position)) {
      if (!move.is_plain() || move.mover() == king) continue;
      const bool checks = position.after(move).checkers().has(move.to());
      EXPECT_EQ(survey.checks(move), checks) << write_fen(position);
      EXPECT_EQ(Chess::checks(position, move), checks) << write_fen(position);
      const auto is_attacked = [&](Square square) {
        return int{position.is_attacked(square, ~position.side(), position.occupied())};
      };
      EXPECT_EQ(survey.danger(move), 2 * is_attacked(move.from()) + is_attacked(move.to()));
      EXPECT_EQ(survey.is_safe(move), is_attacked(move.to()) == 0);
      EXPECT_LT(survey.quiet_class(move), int{Survey::quiet_classes});
      found += std::size_t{checks && move.mover() != pawn && quiet_checks.contains(move)};
      EXPECT_TRUE(!checks || move.mover() == pawn || quiet_checks.contains(move));
    }
    EXPECT_EQ(found, quiet_checks.size());
  }
}

struct RandomRanking {
  int quiet(Move move) const {
    return static_cast<int>(mix_bits(MoveCode::of(move).bits() + salt) % 99);
  }
  int noisy(Move move) const { return quiet(move); }
  static Score least_gain(Move /*move*/) { return 0; }

  std::uint64_t salt;
};

TEST(StagedPicker, GivesEachKeptMoveOnceWheneverItIsNarrowed) {
  const Chess game;
  const SearchTable table(mebibyte);
  const Prefetcher<Chess> source{table};
  Random random(test::conditions().seed);
  for (int round = 0; round < 500; ++round) {
    const Position position = test::random_root(game, random).position;
    const Moves moves = legal_moves(position);
    const auto any = [&] { return MoveCode::of(moves[random.below(moves.size())]); };
    Hints hints{any(), {}};
    for (int killer = 0; killer < 2; ++killer) hints.killers.add(any());
    Moves kept;
    for (const Move move : quiet_moves(position)) {
      if (random.below(3) == 0) kept.push_back(move);
    }

    StagedPicker picker(game, position, hints, RandomRanking{random.next()}, source);
    const std::size_t narrowed_at = 1 + random.below(moves.size());
    std::vector<Move> given;
    while (const MoveCode code = picker.next()) {
      given.push_back(code.as<Move>());
      if (given.size() == narrowed_at) picker.keep_quiet_moves(kept);
    }
    for (const Move move : moves) {
      const bool is_early = std::ranges::count(std::span(given).first(narrowed_at), move) > 0;
      const bool is_due = is_early || is_noisy(position, move) || kept.contains(move);
      EXPECT_EQ(std::ranges::count(given, move), int{is_due}) << write_fen(position);
    }
  }
}

TEST(HistoryEntry, LearnsOnlyWhatTheOthersHaveNot) {
  HistoryEntry entry;
  entry.add(1000, HistoryEntry::limit);
  EXPECT_EQ(entry.value(), 0);
  for (int visit = 0; visit < 100; ++visit) entry.add(1000, -HistoryEntry::limit);
  EXPECT_EQ(entry.value(), 2 * HistoryEntry::limit);
}

TEST(Corrections, LearnAnErrorOnlyWhereThePositionIsAlike) {
  const Chess game;
  const auto corrections = std::make_unique<Corrections<StrongSelective>>(game);
  const Position taught = Chess::start();
  const Position other = read_fen("4k3/p7/8/8/8/8/P7/R3K3 b - -").position;
  const Frame frame{.slot = 1};
  const auto entries = corrections->fetch(taught, frame);
  for (int visit = 0; visit < 200; ++visit) {
    entries.learn(30 - entries.correction(), 4);
  }
  EXPECT_NEAR(entries.correction(), 30, 3);
  EXPECT_EQ(corrections->fetch(other, {.slot = 2}).correction(), 0);
  corrections->clear();
  EXPECT_EQ(entries.correction(), 0);
}

TEST(Chess, EveryCheckMayWin) {
  Random random(test::conditions().seed);
  for (int round = 0; round < (test::sanitized ? 300 : 3000); ++round) {
    const Position position = test::random_root(Chess(), random).position;
    for (const Move move : legal_moves(position)) {
      EXPECT_TRUE(!position.after(move).checkers() || Chess::may_win(position, move))
          << write_fen(position) << ' ' << write_coordinates(move);
    }
  }
}

/// Composed mates in three, which begin with a waiting move.
constexpr std::array problems{"3K4/pp3B2/qrk5/bp2B3/1p1P4/1P6/5P2/8 w - -",
                              "8/1B6/8/5p2/8/8/5Qrq/1K1R2bk w - -",
                              "8/B3p3/2K1p1p1/4Pkpb/5pn1/2P2N1B/4PP2/6R1 w - -"};

TEST(SelectiveSearch, FindsTheQuickestMateAndThenStops) {
  const Chess game;
  for (const char* fen : problems) {
    SearchTable table(4 * mebibyte);
    SearchContext<StrongSelective> context(game, table, 1);
    Budget budget({.nodes = 1'000'000});
    Position position = read_fen(fen).position;
    const auto result = deepen(context, Root<Chess>{position}, budget);
    EXPECT_EQ(result.score(), win_at(5)) << fen;
    EXPECT_LT(budget.nodes(), 1'000'000U) << fen;
    EXPECT_EQ(result.lines[0].moves.size(), 5U) << fen;
    for (const Move move : result.lines[0].moves) position = position.after(move);
    EXPECT_EQ(Chess::outcome(position), Outcome::loss) << fen;
  }
}

TEST(SelectiveSearch, ClaimsNoQuickerMateWhereverItStops) {
  const Chess game;
  SearchTable table(mebibyte);
  SearchContext<StrongSelective> context(game, table, 1);
  for (const char* fen : problems) {
    for (std::uint64_t nodes = 1; nodes < 30'000; nodes += 1 + nodes / 3) {
      context.clear();
      Budget budget({.nodes = nodes});
      const auto best = deepen(context, Root<Chess>{read_fen(fen).position}, budget).lines[0];
      EXPECT_LE(best.score, win_at(5)) << fen;
      EXPECT_TRUE(!is_win(best.score) || std::ssize(best.moves) == plies_to_end(best.score)) << fen;
    }
  }
}

TEST(Wdl, SumsToAThousandAndRisesWithTheScore) {
  for (const char* fen : {"4k3/p7/8/8/8/8/P7/4K3 w - -", "qqqqkqqq/8/8/8/8/8/8/QQQQKQQQ b - -"}) {
    const Position position = read_fen(fen).position;
    Wdl before = wdl_of(position, loss_at(2));
    EXPECT_EQ(before, (Wdl{0, 0, 1000}));
    for (Score score = -2000; score <= 2000; ++score) {
      const Wdl wdl = wdl_of(position, score);
      EXPECT_TRUE(wdl.wins >= before.wins && wdl.losses <= before.losses && wdl.draws >= 0)
          << score;
      EXPECT_EQ(wdl.wins + wdl.draws + wdl.losses, 1000);
      EXPECT_EQ(wdl_of(position, -score), -wdl);
      before = wdl;
    }
  }
}

}  // namespace
}  // namespace plywood::chess
