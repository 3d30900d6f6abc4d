#include <gtest/gtest.h>

#include <thread>

#include "games/chess/bitbases/small_endings.hpp"
#include "games/chess/chess.hpp"

namespace plywood::chess {
namespace {

Position at(std::string_view fen) { return read_fen(fen).position; }

Outcome solved(const Position& position) {
  Budget budget;
  EXPECT_TRUE(solve_small_ending(position, budget));
  return small_ending_outcome(position);
}

/// Of three or four men; none if it is illegal.
std::optional<Position> random_ending(Random& random) {
  Position position;
  const auto put = [&](Colour colour, Piece piece) {
    const Bitboard edges = (rank_squares(0) | rank_squares(7)).only_if(piece == pawn);
    const Bitboard free = ~(position.occupied() | edges);
    position.put(colour, piece, nth_square(free, random.below(free.count())));
  };
  for (const Colour colour : colours) put(colour, king);
  for (int men = random.below(8) == 0 ? 1 : 2; men > 0; --men)
    put(colours.at(random.below(2)), all_pieces.at(random.below(king)));
  const Colour mover = colours.at(random.below(2));
  if (position.is_attacked(position.king_square(~mover), mover, position.occupied())) return {};
  position.set_turn(mover, 0);
  return position;
}

TEST(Bitbases, AgreeWithSyzygy) {
#ifdef PLYWOOD_SANITIZED
  GTEST_SKIP() << "making all of them takes minutes under a sanitizer";
#endif
  const char* data = std::getenv("PLYWOOD_TEST_DATA");
  if (data == nullptr) GTEST_SKIP() << "PLYWOOD_TEST_DATA is not set";
  const Tablebase tablebase(std::string(data) + "/chess/syzygy");
  Random random(1);
  for (int tried = 0; tried < 200'000; ++tried) {
    const std::optional<Position> position = random_ending(random);
    if (!position) continue;
    const std::optional<Outcome> end = Chess::outcome(*position);
    ASSERT_EQ(solved(*position), end ? end : tablebase.outcome(*position)) << write_fen(*position);
  }
}

TEST(Bitbases, KnowTheClassics) {
  // Réti's study of 1921, and Saavedra's, in which only a promotion to a rook wins.
  EXPECT_EQ(solved(at("7K/8/k1P5/7p/8/8/8/8 w - -")), Outcome::draw);
  EXPECT_EQ(solved(at("7K/8/k1P5/7p/8/8/8/8 b - -")), Outcome::win);
  EXPECT_EQ(solved(at("8/8/1KP5/3r4/8/8/8/k7 w - -")), Outcome::win);
  EXPECT_EQ(solved(at("2Q5/8/8/8/3r4/8/2K5/k7 b - -")), Outcome::draw);
  EXPECT_EQ(solved(at("2R5/8/8/8/3r4/8/2K5/k7 b - -")), Outcome::loss);
  // Whoever may capture in passing is first to promote.
  EXPECT_EQ(solved(at("7k/8/8/8/Pp6/8/8/7K b - a3")), Outcome::win);
}

TEST(Bitbases, AStopLeavesNothingHalfMade) {
  const Position lost = at("8/8/6n1/8/4R3/7K/k7/8 b - -");
  for (const double seconds : {0.0, 0.001, 0.004, 0.016}) {
    Budget budget({.time = Seconds(seconds)});
    if (solve_small_ending(lost, budget)) break;
    EXPECT_TRUE(budget.flag().raised());
  }
  EXPECT_EQ(solved(lost), Outcome::loss);
}

TEST(Bitbases, AreMadeByAnyOfManyThreads) {
  std::array<std::jthread, 8> threads;
  for (std::jthread& thread : threads) {
    thread = std::jthread([] {
      EXPECT_EQ(solved(at("8/8/8/8/3k4/8/8/KBN5 w - -")), Outcome::win);
      EXPECT_EQ(solved(at("8/8/8/8/3k4/8/8/KNN5 w - -")), Outcome::draw);
    });
  }
}

}  // namespace
}  // namespace plywood::chess
