#include "bench/training/trainer.hpp"

#include <fmt/format.h>

#include <cstring>
#include <ostream>
#include <stdexcept>
#include <utility>

#include "bench/support/files.hpp"
#include "bench/training/chess_examples.hpp"
#include "bench/training/connect4_examples.hpp"
#include "bench/training/shuffle.hpp"
#include "core/text/bytes.hpp"

namespace plywood::training {

namespace {

/// Rises briefly, while Adam learns the gradients' sizes, and then falls in a line to 0.
float learning_rate(double highest, double progress) {
  constexpr double warm_up = 0.005;
  return static_cast<float>(highest * std::min(progress / warm_up, 1 - progress));
}

/// The mean of `loss_of(batch, the share of the samples before its middle)`.
template <class Subject>
double mean_over_batches(std::span<const typename Subject::Sample> samples, std::size_t batch_size,
                         auto loss_of) {
  const auto total = static_cast<double>(samples.size());
  double mean = 0;
  double done = 0;
  for (const auto batch : batches_of(samples, batch_size)) {
    const double share = static_cast<double>(batch.size()) / total;
    mean += share * loss_of(batch, done + share / 2);
    done += share;
  }
  return mean;
}

std::string checkpoint_name(network::Shape shape, const Course& course,
                            const network::Parameters& start) {
  return fmt::format("{}x{}-from-{:08x}-shards-{}-epochs-{}-rate-{}.checkpoint", shape.inputs,
                     shape.units, crc32_of(start.body()), course.shards, course.epochs,
                     course.highest_rate);
}

}  // namespace

template <class Subject>
Trainer<Subject>::Trainer(const std::filesystem::path& folder, const Course& course,
                          network::Parameters start, std::size_t threads)
    : course_(course),
      shards_(folder),
      checkpoint_(folder / checkpoint_name(Subject::shape, course, start)),
      model_(std::move(start), threads) {
  if (std::filesystem::exists(checkpoint_)) restore();
}

template <class Subject>
void Trainer<Subject>::train_round(std::ostream& log) {
  const double loss = learn(shuffled_samples());
  ++rounds_done_;
  save();
  log << fmt::format("round {} of {}: loss {:.5f}, held out {:.5f}\n", rounds_done_,
                     course_.rounds(), loss, held_out_loss());
}

/// A round takes a slice of every shard, and each epoch deals the slices afresh. A round of whole
/// shards would hold few games, which the network would learn by heart.
template <class Subject>
std::span<const typename Subject::Sample> Trainer<Subject>::shuffled_samples() {
  const std::size_t rounds = course_.rounds_per_epoch();
  Random dealer(~(rounds_done_ / rounds));
  samples_.clear();
  for (std::size_t shard = 1; shard <= course_.shards; ++shard) {
    shards_.append_to(samples_, shard, (rounds_done_ + dealer.below(rounds)) % rounds, rounds);
  }
  shuffle(samples_, rounds_done_);
  return samples_;
}

template <class Subject>
double Trainer<Subject>::learn(std::span<const Sample> samples) {
  return mean_over_batches<Subject>(
      samples, course_.batch_size, [&](const auto& batch, double share) {
        const double rounds = static_cast<double>(rounds_done_) + share;
        return model_.learn(batch, learning_rate(course_.highest_rate,
                                                 rounds / static_cast<double>(course_.rounds())));
      });
}

template <class Subject>
double Trainer<Subject>::held_out_loss() {
  std::vector<Sample> samples;
  shards_.append_to(samples, 0);
  return mean_over_batches<Subject>(samples, course_.batch_size,
                                    [&](const auto& batch, double) { return model_.loss(batch); });
}

template <class Subject>
void Trainer<Subject>::save() {
  std::string bytes(reinterpret_cast<const char*>(&rounds_done_), sizeof rounds_done_);
  model_.visit_state([&](std::span<float> state) {
    bytes.append(reinterpret_cast<const char*>(state.data()), state.size_bytes());
  });
  bench::replace_file(checkpoint_, bytes);
}

template <class Subject>
void Trainer<Subject>::restore() {
  const std::string bytes = bench::read_file(checkpoint_);
  std::size_t taken = 0;
  const auto take = [&](auto state) {
    if (taken + state.size_bytes() <= bytes.size()) {
      std::memcpy(state.data(), &bytes[taken], state.size_bytes());
    }
    taken += state.size_bytes();
  };
  take(std::span(&rounds_done_, 1));
  model_.visit_state(take);
  if (taken != bytes.size() || rounds_done_ > course_.rounds()) {
    throw std::runtime_error(checkpoint_.string() + " is damaged, or of another network");
  }
}

template class Trainer<ChessSubject>;
template class Trainer<Connect4Subject>;

}  // namespace plywood::training
