// A network in training, for any game. The same batches give the same weights on any number of
// threads.
#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>
#include <span>
#include <stdexcept>
#include <vector>

#include "bench/support/jobs.hpp"
#include "bench/training/input_family.hpp"
#include "bench/training/pass.hpp"

namespace plywood::training {

/// An error matters less the more one side is ahead. This sigmoid flattens more slowly than the
/// logistic, so that the network still tells a won position from a better one.
inline float squashed(float output) { return output / std::sqrt(1 + output * output); }

/// Of the loss by the output. A few labels are far off, so a large error pulls no harder (Huber).
inline float slope_of_loss(float output, float error) {
  constexpr float largest_pull = 0.2F;
  const float square = 1 + output * output;
  return limited(error, largest_pull) / (square * std::sqrt(square));
}

template <class Subject>
class Model {
  using Sample = typename Subject::Sample;
  static constexpr network::Shape shape = Subject::shape;

 public:
  /// It begins by scoring as `start` does, which may have fewer units, no narrow inputs and no
  /// head, or be empty.
  Model(network::Parameters start, std::size_t threads) : input_slopes_(std::min(threads, parts)) {
    if (!fits(start.shape())) throw std::runtime_error("the network to start from does not fit");
    Random random(1);
    layers_->begin(random);
    layers_->pair_with(start, [](float& weight, auto integer, Grain grain) {
      weight = static_cast<float>(static_cast<double>(integer) / grain.one);
    });
    families_.reserve(Subject::shared_inputs);
    while (families_.size() < Subject::shared_inputs) {
      families_.emplace_back(families_.size(), start, random);
    }
    for (std::size_t first = shape.inputs; first < shape.all_inputs(); first += narrow_family) {
      narrow_families_.emplace_back(first, start, random);
    }
    gains_.fill(1000);
    round_all();
  }

  const network::Parameters& parameters() const { return parameters_; }

  float output(const Sample& sample) const {
    return Pass<shape>(network::Weights(parameters_), Subject::example_of(sample)).output();
  }

  /// The mean squared error of the outputs, once they and the targets are squashed into (-1, 1).
  double loss(std::span<const Sample> batch) {
    return study(batch, [](const auto&...) {});
  }

  /// One step of gradient descent. Returns the loss before it.
  double learn(std::span<const Sample> batch, float rate) {
    const double loss = study(batch, [&](const Pass<shape>& pass, float slope, auto&... found) {
      pass.go_back(slope, *layers_, gains_, found...);
    });
    const float share = 1 / static_cast<float>(batch.size());
    Findings<shape>& all = added_findings();
    learn_inputs(share, rate);
    learn_layers(all.slopes, share, rate);
    adjust_gains(all.squares, share);
    return loss;
  }

  /// Calls `visit` with each span of floats that a checkpoint must hold; it may change them.
  void visit_state(auto visit) {
    for (Family& family : families_) family.visit_state(visit);
    for (NarrowFamily& family : narrow_families_) family.visit_state(visit);
    visit(flat(*layers_));
    visit(flat(gains_));
    adam_.visit_state(visit);
    round_all();
  }

 private:
  using Family = InputFamily<shape, shape.inputs / Subject::shared_inputs, Subject::shared_inputs,
                             shape.units>;
  using NarrowFamily = InputFamily<shape, narrow_family, 1, shape.narrow_units()>;
  using Units = std::array<float, shape.units>;
  /// A batch is cut up alike for any number of threads, since sums of floats depend on their order.
  static constexpr std::size_t parts = 8;

  static bool fits(network::Shape start) {
    const bool has_this_head = start.measures == shape.measures && start.neurons == shape.neurons;
    return start.units == 0 ||
           (start.inputs == shape.inputs && start.outputs == shape.outputs &&
            start.units <= shape.units && start.narrow_inputs <= shape.narrow_inputs &&
            (start.neurons == 0 || has_this_head));
  }

  void sort_by_kind(std::span<const Sample> batch) {
    std::array<std::size_t, Subject::kinds> places{};
    for (const Sample& sample : batch) ++places[Subject::kind_of(sample)];
    std::exclusive_scan(places.begin(), places.end(), places.begin(), std::size_t{0});
    sorted_.resize(batch.size());
    for (const Sample& sample : batch) sorted_[places[Subject::kind_of(sample)]++] = sample;
  }

  /// Calls `follow_up(pass, slope, findings, input_slopes)` for each sample, and returns the loss.
  double study(std::span<const Sample> batch, auto follow_up) {
    sort_by_kind(batch);
    const std::size_t threads = input_slopes_.size();
    bench::run_jobs(threads, threads, [&](std::size_t thread) {
      for (std::size_t part = thread; part < parts; part += threads) {
        study_part(part, input_slopes_[thread], follow_up);
      }
      input_slopes_[thread].settle();
    });
    double loss = 0;
    for (const Findings<shape>& found : findings_) loss += found.loss;
    return loss / static_cast<double>(batch.size());
  }

  void study_part(std::size_t part, InputSlopes<shape>& input_slopes, auto follow_up) {
    const network::Weights weights(parameters_);
    Findings<shape>& found = findings_[part] = {};
    const std::size_t end = (part + 1) * sorted_.size() / parts;
    for (std::size_t i = part * sorted_.size() / parts; i < end; ++i) {
      const Example<shape> example = Subject::example_of(sorted_[i]);
      const Pass<shape> pass(weights, example);
      const float error = squashed(pass.output()) - squashed(example.target);
      found.loss += error * error;
      follow_up(pass, slope_of_loss(pass.output(), error), found, input_slopes);
    }
  }

  Findings<shape>& added_findings() {
    const auto add = [](auto& sum, auto& more) {
      std::ranges::transform(flat(sum), flat(more), flat(sum).begin(), std::plus());
    };
    for (Findings<shape>& found : std::span(findings_).subspan(1)) {
      add(findings_[0].slopes, found.slopes);
      add(findings_[0].squares, found.squares);
    }
    return findings_[0];
  }

  void learn_inputs(float share, float rate) {
    Units scales;
    for (std::size_t unit = 0; unit < shape.units; ++unit) {
      scales[unit] = share / gains_[place_of(unit)];
    }
    const auto teach = [&](auto& families) {
      bench::run_jobs(families.size(), input_slopes_.size(), [&](std::size_t number) {
        families[number].learn(input_slopes_, scales, rate);
        families[number].write(parameters_);
      });
    };
    teach(families_);
    teach(narrow_families_);
  }

  void learn_layers(Layers<shape>& slopes, float share, float rate) {
    for (float& slope : flat(slopes)) slope *= share;
    for (float& weight : flat(layers_->outputs)) weight *= 1 - 0.01F * rate;
    adam_.step(flat(*layers_), flat(slopes), rate);
    round_layers();
  }

  /// A slope is rounded to a byte. At this size little is lost in rounding, and few are cut off.
  void adjust_gains(const Units& squares, float share) {
    constexpr float usual_size = 6;
    for (std::size_t unit = 0; unit < shape.units; ++unit) {
      const float wanted = usual_size / (std::sqrt(squares[unit] * share) + 1e-6F);
      gains_[unit] = std::min(gains_[unit] * std::clamp(wanted, 0.5F, 1.1F), 1e6F);
    }
  }

  void round_layers() {
    layers_->pair_with(parameters_,
                       []<class Integer>(float& weight, Integer& rounded, Grain grain) {
                         const auto one = static_cast<float>(grain.one);
                         weight = limited(weight, static_cast<float>(grain.largest) / one);
                         rounded = static_cast<Integer>(std::nearbyint(weight * one));
                       });
  }

  void round_all() {
    for (const Family& family : families_) family.write(parameters_);
    for (const NarrowFamily& family : narrow_families_) family.write(parameters_);
    round_layers();
  }

  std::vector<Family> families_;
  std::vector<NarrowFamily> narrow_families_;
  std::unique_ptr<Layers<shape>> layers_ = std::make_unique<Layers<shape>>();
  bench::Adam adam_{flat(*layers_).size(), 1e-9F};
  Units gains_;
  network::Parameters parameters_{shape};  ///< the weights above, rounded

  std::vector<Sample> sorted_;
  std::vector<Findings<shape>> findings_{parts};
  std::vector<InputSlopes<shape>> input_slopes_;  ///< by thread
};

}  // namespace plywood::training
