#include "core/search/clock.hpp"

#include <gtest/gtest.h>

namespace plywood {
namespace {

/// When a search ends whose iterations come every 10 ms.
double seconds_taken(auto signs_at) {
  TimePlan plan({.remaining = Seconds(60)});
  int iteration = 0;
  while (!plan.is_enough(Seconds(0.01 * iteration), signs_at(iteration))) ++iteration;
  return 0.01 * iteration;
}

TEST(TimePlan, GivesHardMovesMoreTime) {
  const double usual = seconds_taken([](int) { return IterationSigns{false, 20, 0.7}; });
  EXPECT_GT(usual, 1);
  EXPECT_LT(usual, 4);
  EXPECT_LT(seconds_taken([](int) { return IterationSigns{false, 20, 0.98}; }), 0.7 * usual);
  EXPECT_GT(seconds_taken([](int) { return IterationSigns{true, 20, 0.7}; }), 1.3 * usual);
  EXPECT_GT(seconds_taken([](int at) { return IterationSigns{false, -10 * at, 0.7}; }),
            1.2 * usual);
}

TEST(TimePlan, GivesMoreTimeWhereTheFirstScoreWasWrong) {
  const auto seconds_from = [](Score first) {
    return seconds_taken([=](int at) { return IterationSigns{false, at == 0 ? first : 20, 0.7}; });
  };
  EXPECT_GT(seconds_from(-60), 1.3 * seconds_from(20));
  EXPECT_GT(seconds_from(100), 1.3 * seconds_from(20));
}

TEST(TimePlan, SpendsFasterAsMenComeOffButOnlyWithAnIncrement) {
  const auto most = [](double increment, double men_left) {
    return TimePlan({Seconds(60), Seconds(increment), {}, Seconds(0.01), men_left}).most();
  };
  EXPECT_GT(most(0.6, 0.5), 1.5 * most(0.6, 1));
  EXPECT_EQ(most(0, 0.5), most(0, 1));
  EXPECT_EQ(most(0.02, 0.5), most(0.02, 1));
}

/// How many moves are made, up to `wanted`, if each takes all that the plan allows, and `lag` more.
int moves_before_the_flag_falls(GameClock clock, Seconds lag, int wanted) {
  const GameClock control = clock;
  for (int move = 0; move < wanted; ++move) {
    clock.remaining -= TimePlan(clock).most() + lag;
    if (clock.remaining <= Seconds(0)) return move;
    clock.remaining += clock.increment;
    if (clock.moves_to_go && --*clock.moves_to_go == 0) {
      clock.remaining += control.remaining;
      clock.moves_to_go = control.moves_to_go;
    }
  }
  return wanted;
}

constexpr Seconds overhead{0.01};

TEST(TimePlan, LastsALongGameWithoutIncrement) {
  for (const double seconds : {1.0, 10.0, 60.0, 900.0}) {
    const GameClock clock{.remaining = Seconds(seconds), .overhead = overhead};
    EXPECT_EQ(moves_before_the_flag_falls(clock, Seconds(0.003), 100), 100) << seconds;
    EXPECT_EQ(moves_before_the_flag_falls(clock, Seconds(0.0005), 250), 250) << seconds;
  }
  const GameClock tiny{.remaining = Seconds(0.1), .overhead = overhead};
  EXPECT_EQ(moves_before_the_flag_falls(tiny, Seconds(0.0005), 80), 80);
}

TEST(TimePlan, NeverRunsOutIfTheClockCoversTheOverhead) {
  for (const double seconds : {0.05, 0.5, 5.0, 500.0}) {
    for (const double men_left : {1.0, 0.1}) {
      const GameClock clock{Seconds(seconds), Seconds(0.011), std::nullopt, overhead, men_left};
      EXPECT_EQ(moves_before_the_flag_falls(clock, overhead, 1000), 1000) << seconds;
    }
    for (const int moves : {1, 2, 40, 100}) {
      const GameClock repeating{Seconds(seconds + 0.01 * moves), {}, moves, overhead};
      EXPECT_EQ(moves_before_the_flag_falls(repeating, overhead, 1000), 1000)
          << seconds << " for " << moves;
    }
  }
}

TEST(TimePlan, ACautiousOverheadLeavesTimeToThink) {
  EXPECT_GT(TimePlan({.remaining = Seconds(60), .overhead = Seconds(2)}).most(), Seconds(0.5));
}

}  // namespace
}  // namespace plywood
