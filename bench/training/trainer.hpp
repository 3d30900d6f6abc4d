// Trains a network on shards of samples. Memory does not grow with their number.
#pragma once

#include <cstddef>
#include <filesystem>
#include <iosfwd>
#include <span>
#include <vector>

#include "bench/training/model.hpp"
#include "bench/training/shards.hpp"

namespace plywood::training {

struct Course {
  /// Those numbered from 1. Shard 0 is held out, to measure the loss on positions never seen.
  std::size_t shards = 1;
  std::size_t epochs = 1;
  std::size_t shards_per_round = 16;  ///< in size; a checkpoint follows each round
  std::size_t batch_size = 65536;
  double highest_rate = 0.003;

  std::size_t rounds_per_epoch() const { return (shards - 1) / shards_per_round + 1; }
  std::size_t rounds() const { return epochs * rounds_per_epoch(); }
};

/// They are of one size, and at most `largest`. A last batch of a few samples would take a whole
/// step in a nearly random direction, and undo hundreds of good ones.
template <class Sample>
std::vector<std::span<Sample>> batches_of(std::span<Sample> samples, std::size_t largest) {
  std::vector<std::span<Sample>> batches;
  for (std::size_t left = (samples.size() + largest - 1) / largest; left > 0; --left) {
    batches.push_back(samples.first(samples.size() / left));
    samples = samples.subspan(batches.back().size());
  }
  return batches;
}

/// Stopping and going on changes nothing in the result.
template <class Subject>
class Trainer {
  using Sample = typename Subject::Sample;

 public:
  /// Goes on from this course's checkpoint in `folder`, if there is one, and else from `start`.
  Trainer(const std::filesystem::path& folder, const Course& course, network::Parameters start,
          std::size_t threads);

  bool is_finished() const { return rounds_done_ == course_.rounds(); }
  /// Reports the losses to `log`.
  void train_round(std::ostream& log);
  const Model<Subject>& model() const { return model_; }

 private:
  std::span<const Sample> shuffled_samples();
  double learn(std::span<const Sample> samples);
  double held_out_loss();
  void save();
  void restore();

  Course course_;
  Shards<Sample> shards_;
  std::filesystem::path checkpoint_;
  Model<Subject> model_;
  std::vector<Sample> samples_;  ///< a round's
  std::size_t rounds_done_ = 0;
};

}  // namespace plywood::training
