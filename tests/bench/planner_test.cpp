#include <gtest/gtest.h>

#include "bench/planner/backprop.hpp"
#include "bench/planner/optimiser.hpp"
#include "bench/planner/self_play.hpp"
#include "games/connect4/planner/planner.hpp"

namespace plywood::planner {
namespace {

const std::vector<Lesson>& some_lessons() {
  static constexpr std::array sizes{connect4::Size{9, 4}, connect4::Size{7, 7}};
  static const auto made = make_lessons(connect4::built_in_planner(), sizes, 1, 48);
  return made;
}

class Pupil {
 public:
  explicit Pupil(std::unique_ptr<Model> first) : model(std::move(first)) {}

  Errors learn(std::span<const Lesson> lessons) {
    transpose(*model, *transposed_);
    Errors errors;
    for (const Lesson& lesson : lessons) backprop_->learn({&lesson, 1}, errors);
    return errors;
  }

  std::unique_ptr<Model> model;
  std::unique_ptr<Model> gradient = std::make_unique<Model>();

 private:
  std::unique_ptr<Model> transposed_ = std::make_unique<Model>();
  std::unique_ptr<Backprop> backprop_ = std::make_unique<Backprop>(*model, *transposed_, *gradient);
};

TEST(Planner, TheIntegersComputeWhatTheFloatsDo) {
  std::vector<Lesson> own_opinions = some_lessons();
  for (Lesson& lesson : own_opinions) {
    const auto given = prospects_of_moves(connect4::built_in_planner(), lesson.question);
    for (std::size_t x = 0; x < given.size(); ++x) {
      if (lesson.moves[x]) lesson.moves[x] = given[x];
    }
  }
  const Errors errors = Pupil(model_from(connect4::built_in_planner())).learn(own_opinions);
  ASSERT_GT(errors.moves, 100);
  EXPECT_LT(errors.of_chances / errors.moves, 1e-4);
  EXPECT_LT(errors.of_sizes / errors.moves, 0.1);
}

TEST(Planner, ARandomNetworkLearnsItsLessons) {
  Random random(1);
  Pupil pupil(random_model(random));
  Optimiser optimiser(*pupil.model);
  const auto lessons = std::span(some_lessons()).first(4);
  const Errors before = pupil.learn(lessons);
  for (int step = 0; step < 24; ++step) {
    optimiser.step(*pupil.gradient, 0.002F);
    pupil.learn(lessons);
  }
  const Errors after = pupil.learn(lessons);
  EXPECT_LT(after.of_chances, before.of_chances);
  EXPECT_LT(after.of_sizes, before.of_sizes * 0.8);
}

/// Allen's and Allis's result: only the middle column wins.
TEST(Planner, FavoursTheOneWinningMoveOfTheUsualBoard) {
  const auto moves = prospects_of_moves(connect4::built_in_planner(), {.size = {7, 6}, .beta = 1});
  const std::span columns(moves.data(), 7);
  EXPECT_EQ(std::ranges::min_element(columns, {}, &Prospect::burden) - columns.begin(), 3);
}

TEST(Prospect, APositionNeedsOneYesOrEveryNo) {
  const Prospect sure{1, 10, 0};
  const Prospect hopeless{0, 0, 12};
  const Prospect won = prospect_of_position(std::array{hopeless, sure});
  EXPECT_GT(won.chance, 0.999);
  EXPECT_NEAR(won.size(), 10, 0.1);
  const Prospect lost = prospect_of_position(std::array{hopeless, hopeless});
  EXPECT_EQ(lost.chance, 0);
  EXPECT_NEAR(lost.size(), 13, 0.1);
}

}  // namespace
}  // namespace plywood::planner
