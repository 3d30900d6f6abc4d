// Trains the Connect Four solver's planner.
#include <fmt/format.h>

#include <cstring>
#include <iostream>
#include <vector>

#include "bench/planner/backprop.hpp"
#include "bench/planner/optimiser.hpp"
#include "bench/planner/self_play.hpp"
#include "bench/support/files.hpp"
#include "bench/support/jobs.hpp"
#include "core/text/text.hpp"

namespace plywood::planner {
namespace {

using connect4::PlannerWeights;

constexpr std::string_view usage =
    R"(usage: planner-trainer FILE THREADS ROUNDS FIRST_RATE LAST_RATE

Goes on from the weights in FILE, or from random ones if there is no such file, and replaces it every
ten rounds. A round makes 16,384 lessons and learns from twice as many recent ones. Rates are in millionths.
)";

/// 9x4, 9x5 and 7x7 are left out, to show whether what is learned holds on other sizes.
const std::vector<connect4::Size> sizes{
    {8, 4},  {10, 4}, {11, 4}, {11, 4}, {12, 4}, {7, 5},  {8, 5},  {8, 5},
    {10, 5}, {10, 5}, {10, 5}, {11, 5}, {11, 5}, {11, 5}, {11, 5}, {11, 5},
    {12, 5}, {12, 5}, {12, 5}, {7, 6},  {7, 6},  {7, 6},  {8, 6},  {9, 6},
    {10, 6}, {6, 7},  {8, 7},  {9, 7},  {7, 8},  {8, 8},  {6, 9},  {5, 11}};

constexpr std::size_t lessons_per_round = 16384;
constexpr std::size_t rounds_remembered = 24;
constexpr std::size_t batch_size = 512;
constexpr std::size_t batches_per_round = 2 * lessons_per_round / batch_size;

std::unique_ptr<Model> read_model(const std::filesystem::path& file, Random& random) {
  if (!std::filesystem::exists(file)) return random_model(random);
  const std::string bytes = bench::read_file(file);
  if (bytes.size() != sizeof(PlannerWeights) || !bytes.starts_with(PlannerWeights::format)) {
    throw std::runtime_error(file.string() + " is not a planner of this shape");
  }
  const auto weights = std::make_unique<PlannerWeights>();
  std::memcpy(weights.get(), bytes.data(), bytes.size());
  random = Random(std::hash<std::string>{}(bytes));  // so that each run has new lessons
  return model_from(*weights);
}

class Training {
 public:
  Training(std::filesystem::path file, std::size_t threads)
      : file_(std::move(file)), model_(read_model(file_, random_)) {
    while (learners_.size() < threads) {
      learners_.push_back(std::make_unique<Learner>(*model_, *transposed_));
    }
  }

  void make_a_round_of_lessons() {
    const auto weights = rounded(*model_);
    const std::size_t threads = learners_.size();
    const std::uint64_t seed = random_.next();
    std::vector<std::vector<Lesson>> parts(threads);
    bench::run_jobs(threads, threads, [&](std::size_t part) {
      parts[part] = make_lessons(*weights, sizes, seed + part, lessons_per_round / threads);
    });
    for (const auto& part : parts) {
      for (const Lesson& lesson : part) remember(lesson);
    }
  }

  void learn_a_batch(float rate) {
    const std::vector<Lesson> batch = draw_batch();
    transpose(*model_, *transposed_);
    const std::size_t threads = learners_.size();
    bench::run_jobs(threads, threads, [&](std::size_t thread) {
      constexpr std::size_t part = Backprop::most_lessons;
      for (std::size_t first = thread * part; first < batch.size(); first += threads * part) {
        Learner& learner = *learners_[thread];
        learner.backprop.learn(std::span(batch).subspan(first, part), learner.errors);
      }
    });
    for (const auto& other : std::span(learners_).subspan(1)) gather(*other);
    optimiser_.step(learners_[0]->gradient, rate);
  }

  void save(int round) {
    const auto weights = rounded(*model_);
    bench::replace_file(file_, {reinterpret_cast<const char*>(weights.get()), sizeof *weights});
    const Errors errors = std::exchange(learners_[0]->errors, {});
    fmt::print(stderr, "round {}: squared error of chances {:.4f}, error of sizes {:.3f}\n", round,
               errors.of_chances / errors.moves, errors.of_sizes / errors.moves);
  }

 private:
  struct Learner {
    Learner(Model& model, Model& transposed) : backprop(model, transposed, gradient) {}

    Model gradient{};
    Backprop backprop;
    Errors errors;
  };

  void remember(const Lesson& lesson) {
    constexpr std::size_t most = rounds_remembered * lessons_per_round;
    if (recent_.size() < most) recent_.emplace_back();
    recent_[lessons_made_++ % most] = lesson;
  }

  /// In order of height, since lessons that are learned together all pay for the tallest.
  std::vector<Lesson> draw_batch() {
    std::vector<Lesson> batch;
    while (batch.size() < batch_size) {
      const Lesson& lesson = recent_[random_.below(recent_.size())];
      batch.push_back(random_.below(2) == 0 ? lesson : lesson.mirrored());
    }
    std::ranges::sort(batch, {}, [](const Lesson& lesson) { return lesson.question.size.height; });
    return batch;
  }

  void gather(Learner& other) {
    for_each_layer(
        [](auto& sum, auto& part) {
          std::ranges::transform(sum.weights, part.weights, sum.weights.begin(), std::plus());
          part.weights.fill(0);
        },
        learners_[0]->gradient, other.gradient);
  }

  std::filesystem::path file_;
  Random random_{1};
  std::unique_ptr<Model> model_;
  std::unique_ptr<Model> transposed_ = std::make_unique<Model>();
  Optimiser optimiser_{*model_};
  std::vector<std::unique_ptr<Learner>> learners_;
  std::vector<Lesson> recent_;
  std::size_t lessons_made_ = 0;
};

void train(Training& training, int rounds, float first_rate, float last_rate) {
  for (int round = 1; round <= rounds; ++round) {
    training.make_a_round_of_lessons();
    const float progress = static_cast<float>(round) / static_cast<float>(rounds);
    // It starts gently, while there are few lessons and Adam knows nothing of the gradients.
    const float warmth = std::min(1.0F, static_cast<float>(round) / 8);
    for (std::size_t batch = 0; batch < batches_per_round; ++batch) {
      training.learn_a_batch(warmth * std::lerp(first_rate, last_rate, progress));
    }
    if (round % 10 == 0 || round == rounds) training.save(round);
  }
}

}  // namespace
}  // namespace plywood::planner

int main(int argc, char** argv) try {
  using namespace plywood;
  const auto number = [&](int index) { return to_integer(argv[index]).value_or(-1); };
  if (argc != 6 || number(2) < 1 || number(3) < 1 || number(4) < 0 || number(5) < 0) {
    std::cerr << planner::usage;
    return 2;
  }
  const auto rate = [&](int index) { return static_cast<float>(number(index)) * 1e-6F; };
  planner::Training training(argv[1], static_cast<std::size_t>(number(2)));
  planner::train(training, number(3), rate(4), rate(5));
} catch (const std::exception& error) {
  std::cerr << "planner-trainer: " << error.what() << '\n';
  return 1;
}
