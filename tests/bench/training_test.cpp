#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <memory>
#include <set>
#include <sstream>

#include "bench/support/files.hpp"
#include "bench/training/chess_examples.hpp"
#include "bench/training/connect4_examples.hpp"
#include "bench/training/labelling.hpp"
#include "bench/training/searched_endings.hpp"
#include "bench/training/self_play.hpp"
#include "bench/training/trainer.hpp"
#include "games/chess/evaluation/fast.hpp"
#include "games/chess/evaluation/network.hpp"
#include "tests/support/subjects.hpp"

namespace plywood::training {
namespace {

namespace fs = std::filesystem;

network::Parameters nothing() { return network::Parameters(network::Shape{}); }

class Training : public testing::Test {
 protected:
  void SetUp() override { fs::create_directories(folder); }
  void TearDown() override { fs::remove_all(folder); }

  /// An engine that answers each `eval` with a rounded value, and then with `verdict`.
  std::string mock_teacher(std::string_view verdict) const {
    const fs::path path = folder / "teacher";
    bench::replace_file(path, fmt::format(R"(#!/bin/sh
      while read -r command others; do
        if [ "$command" = eval ]; then echo 'NNUE evaluation +9.99 (white side)'; echo "{}"; fi
      done)",
                                          verdict));
    fs::permissions(path, fs::perms::owner_all);
    return path;
  }

  /// Shards of random positions that the fast evaluation has labelled.
  void write_shards(const fs::path& run) const {
    Random random(1);
    for (std::size_t shard = 0; shard <= course.shards; ++shard) {
      std::vector<Sample> samples;
      while (samples.size() < 48) {
        const chess::Position position = test::random_root(chess::Chess(), random).position;
        samples.emplace_back(position, chess::FastEvaluator::score(position));
      }
      Shards<Sample>(run).write(shard, samples);
    }
  }

  const fs::path folder = fs::path(testing::TempDir()) / ("training" + std::to_string(getpid()));
  const Course course{.shards = 3, .epochs = 2, .shards_per_round = 2, .batch_size = 64};
  std::ostringstream log;
};

TEST_F(Training, SelfPlayGivesVariedPositionsWithoutChecks) {
  const Openings openings({});
  const auto games = std::make_unique<SelfPlay>(openings, nullptr, 1);
  std::set<std::uint64_t> different;
  std::vector<chess::Position> positions;
  while (positions.size() < 1000) games->play_game(positions);
  for (const chess::Position& position : positions) {
    EXPECT_FALSE(position.checkers()) << write_fen(position);
    different.insert(position.hash());
  }
  EXPECT_GT(different.size(), positions.size() * 9 / 10);
}

TEST_F(Training, SearchesOfEndingsGiveVariedEndingsWithoutChecks) {
  const Openings openings({});
  const auto games = std::make_unique<SearchedEndings>(openings, 1);
  std::vector<chess::Position> positions;
  while (positions.size() < 1000) games->play_game(positions);
  std::set<std::uint64_t> different;
  std::size_t endings = 0;  // a promotion may lead out of one
  for (const chess::Position& position : positions) {
    EXPECT_FALSE(position.checkers()) << write_fen(position);
    EXPECT_EQ(Sample(position, 0).phase(), position.phase()) << write_fen(position);
    different.insert(position.hash());
    endings += chess::is_ending(position.phase()) ? 1 : 0;
  }
  EXPECT_GT(different.size(), positions.size() * 9 / 10);
  EXPECT_GT(endings, positions.size() * 3 / 4);
}

TEST_F(Training, LabelsAreTheValuesOfTheTeachersNetworkForTheMover) {
  Teacher teacher(mock_teacher("NNUE evaluation        -107 (side to move, internal units)"));
  const chess::Position start = chess::Chess::start();
  EXPECT_EQ(teacher.evaluate(std::array{start, start.after_pass()}), (std::vector{-107, -107}));

  const std::size_t count = 5 * Teacher::most_positions + 9;
  const std::vector<Sample> samples = label(teacher, nullptr, Openings({}), 1, count);
  EXPECT_EQ(samples.size(), count);
  for (const Sample& sample : samples) EXPECT_EQ(std::abs(sample.score()), 107);
}

TEST_F(Training, ATablebaseOverrulesTheTeacher) {
  const char* data = std::getenv("PLYWOOD_TEST_DATA");  // NOLINT(concurrency-mt-unsafe)
  if (data == nullptr) GTEST_SKIP() << "PLYWOOD_TEST_DATA is not set";
  const chess::Tablebase tablebase(std::string(data) + "/chess/syzygy");
  Teacher teacher(mock_teacher("NNUE evaluation +107 (side to move, internal units)"));
  std::set<Score> of_endings;
  for (const Sample& sample : label(teacher, &tablebase, Openings({}), 1, 10000)) {
    if (sample.men() <= 4) of_endings.insert(sample.score());
  }
  EXPECT_EQ(of_endings, (std::set{-2300, 0, 2300}));
}

TEST_F(Training, ATeacherThatIsMissingEndsOrTalksNonsenseIsAnError) {
  const std::array start{chess::Chess::start()};
  EXPECT_THROW(Teacher(folder / "absent").evaluate(start), std::runtime_error);
  EXPECT_THROW(Teacher("true").evaluate(start), std::runtime_error);
  const char* nonsense = "NNUE evaluation 0.5 (side to move, internal units)";
  EXPECT_THROW(Teacher(mock_teacher(nonsense)).evaluate(start), std::runtime_error);
  const std::vector many(200, chess::Chess::start());
  EXPECT_THROW(Teacher(mock_teacher("Final evaluation")).evaluate(many), std::runtime_error);
}

TEST(Batches, TakeEachSampleOnceAndLeaveNoSmallOneAtTheEnd) {
  std::vector<int> samples(2 * 64 + 1);
  const auto batches = batches_of(std::span(samples), 64);
  ASSERT_EQ(batches.size(), 3);
  for (std::size_t i = 0; i < batches.size(); ++i) {
    EXPECT_EQ(batches[i].data(), &samples[43 * i]);
    EXPECT_EQ(batches[i].size(), 43);
  }
}

TEST_F(Training, TheEngineScoresAsTheTrainedModelDoes) {
  Random random(2);
  std::vector<chess::Position> positions;
  std::vector<Sample> batch;
  while (batch.size() < 50) {
    const auto& position =
        positions.emplace_back(test::random_root(chess::Chess(), random).position);
    batch.emplace_back(position, chess::FastEvaluator::score(position));
  }
  Model<ChessSubject> model(nothing(), 2);
  const double loss_before = model.loss(batch);
  for (int step = 0; step < 12; ++step) model.learn(batch, 0.003F);
  EXPECT_LT(model.loss(batch), loss_before / 2);

  const std::string file = write_weights(model.parameters(), 1000);
  chess::Network network(file);
  for (std::size_t i = 0; i < batch.size(); ++i) {
    EXPECT_NEAR(network(positions[i]), 1000 * model.output(batch[i]), 1.01)
        << write_fen(positions[i]);
  }
}

TEST_F(Training, ItBeginsWithTheVeryWeightsThatItGoesOnFrom) {
  const network::Parameters built_in(chess::built_in_network());
  EXPECT_TRUE(Model<ChessSubject>(built_in, 1).parameters().body() == built_in.body());
  EXPECT_THROW(Model<Connect4Subject>(built_in, 1), std::runtime_error);
}

TEST_F(Training, WideningANetworkAndAddingAHeadChangeNoScore) {
  constexpr network::Shape narrow{ChessSubject::shape.inputs, 128, ChessSubject::shape.outputs};
  network::Parameters start(narrow);
  Random random(3);
  const auto scatter = [&]<class Weight>(std::span<Weight> weights) {
    for (Weight& weight : weights)
      weight = static_cast<Weight>(static_cast<int>(random.below(41)) - 20);
  };
  scatter(start.input_weights());
  scatter(start.unit_biases());
  scatter(start.output_weights());
  const Model<ChessSubject> wide(start, 1);
  for (int round = 0; round < 20; ++round) {
    const Sample sample(test::random_root(chess::Chess(), random).position, 0);
    const auto seen = ChessSubject::example_of(sample);
    const Example<narrow> example{seen.inputs, seen.wide_inputs(0).size(), 0, {}, seen.output, 0};
    EXPECT_EQ(wide.output(sample), Pass<narrow>(network::Weights(start), example).output());
  }
}

/// Moves every weight a little way along its slope, and sees the output follow.
TEST_F(Training, TheSlopesAreThoseOfTheOutput) {
  constexpr network::Shape shape = ChessSubject::shape;
  network::Parameters parameters(chess::built_in_network());
  const auto layers = std::make_unique<Layers<shape>>();
  layers->pair_with(parameters, [](float& weight, auto integer, Grain grain) {
    weight = static_cast<float>(integer) / static_cast<float>(grain.one);
  });
  const auto position =
      chess::read_fen("r1b2rk1/pp2qppp/2n1p3/3pP3/3P4/2PB1N2/P4PPP/R2Q1RK1 w - -");
  const auto example = ChessSubject::example_of({position.position, 0});
  const auto output = [&] { return Pass<shape>(network::Weights(parameters), example).output(); };
  const auto found = std::make_unique<Findings<shape>>();
  InputSlopes<shape> by_input;
  Pass<shape>::Units gains;
  gains.fill(50);
  Pass<shape>(network::Weights(parameters), example).go_back(1, *layers, gains, *found, by_input);
  by_input.settle();

  // A unit is squared, so a step up and a step down are compared, whose curvatures cancel.
  for (const network::Input input : {example.wide_inputs(0)[5], example.narrow_inputs(0)[0]}) {
    float foretold = 0;
    network::Parameters up = parameters;
    network::Parameters down = parameters;
    for (std::size_t unit = 0; unit < parameters.weights_of(input).size(); ++unit) {
      const int slope = by_input.sums(input)[unit];
      if (slope == 0 || std::abs(parameters.weights_of(input)[unit]) == INT8_MAX) continue;
      ++(slope > 0 ? up : down).weights_of(input)[unit];
      --(slope > 0 ? down : up).weights_of(input)[unit];
      foretold += 2 * static_cast<float>(std::abs(slope)) / gains[unit] / network::unit_one;
    }
    const float rise = Pass<shape>(network::Weights(up), example).output() -
                       Pass<shape>(network::Weights(down), example).output();
    EXPECT_NEAR(rise / foretold, 1, 0.25) << input;
  }

  float foretold = 0;
  const float before = output();
  found->slopes.pair_with(parameters, [&](float slope, auto& integer, Grain grain) {
    if (std::abs(slope) < 0.01F || grain.one == network::unit_one) return;
    slope > 0 ? ++integer : --integer;
    foretold += std::abs(slope) / static_cast<float>(grain.one);
  });
  EXPECT_NEAR((output() - before) / foretold, 1, 0.25);
}

TEST_F(Training, TheSlicesOfAShardAreTheWholeOfIt) {
  const std::vector whole{1, 2, 3, 4, 5, 6, 7};
  const Shards<int> shards(folder);
  shards.write(1, whole);
  for (const std::size_t slices : {1, 3, 10}) {
    std::vector<int> joined;
    for (std::size_t slice = 0; slice < slices; ++slice) shards.append_to(joined, 1, slice, slices);
    EXPECT_EQ(joined, whole) << slices;
  }
}

TEST_F(Training, NeitherStoppingNorTheThreadsChangeTheNetwork) {
  write_shards(folder / "whole");
  Trainer<ChessSubject> whole(folder / "whole", course, nothing(), 1);
  const std::string untrained = write_weights(whole.model().parameters(), 1);
  while (!whole.is_finished()) whole.train_round(log);
  const std::string trained = write_weights(whole.model().parameters(), 1);
  EXPECT_TRUE(trained != untrained);

  write_shards(folder / "stopped");
  for (std::size_t round = 0; round < course.rounds(); ++round) {
    Trainer<ChessSubject>(folder / "stopped", course, nothing(), 8).train_round(log);
  }
  const Trainer<ChessSubject> resumed(folder / "stopped", course, nothing(), 1);
  EXPECT_TRUE(resumed.is_finished());
  EXPECT_TRUE(write_weights(resumed.model().parameters(), 1) == trained);
}

TEST_F(Training, FilesThatAreCutShortAreRefused) {
  write_shards(folder);
  Trainer<ChessSubject>(folder, course, nothing(), 1).train_round(log);
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) fs::resize_file(entry, entry.file_size() - 1);
  }
  EXPECT_THROW(Trainer<ChessSubject>(folder, course, nothing(), 1), std::runtime_error);
  std::vector<Sample> samples;
  EXPECT_THROW(Shards<Sample>(folder).append_to(samples, 1), std::runtime_error);
}

}  // namespace
}  // namespace plywood::training
