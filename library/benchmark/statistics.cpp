#include "library/benchmark/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace plywood::bench {
namespace {

/// A series is cut into this many stretches of time.
constexpr std::size_t stretches = 6;

double mean(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double standard_deviation(std::span<const double> values) {
  const double middle = mean(values);
  double squares = 0;
  for (const double value : values) squares += (value - middle) * (value - middle);
  return std::sqrt(squares / static_cast<double>(values.size() - 1));
}

/// The fall from the first `cut` samples of each series to its others, if nearly every later sample
/// is slower than nearly every earlier one. Mann and Whitney's U counts such pairs.
double fall_at(std::size_t cut, const std::vector<std::span<const double>>& series) {
  constexpr std::size_t fewest_pairs = 8;
  std::size_t pairs = 0;
  std::size_t falling_pairs = 0;
  std::vector<double> falls;
  for (const std::span<const double> samples : series) {
    std::vector later(samples.begin() + static_cast<std::ptrdiff_t>(cut), samples.end());
    std::ranges::sort(later);
    for (const double early : samples.first(cut)) {
      falling_pairs += std::ranges::lower_bound(later, early) - later.begin();
    }
    pairs += cut * later.size();
    falls.push_back(1 - median(later) / median(samples.first(cut)));
  }
  return pairs >= fewest_pairs && 10 * falling_pairs >= 9 * pairs ? median(falls) : 0;
}

}  // namespace

double median(std::span<const double> values) {
  std::vector sorted(values.begin(), values.end());
  std::ranges::sort(sorted);
  return (sorted[(sorted.size() - 1) / 2] + sorted[sorted.size() / 2]) / 2;
}

// This is the method of batch means, but without its division by the root of their number. A
// machine's speed drifts with its heat and its neighbours, as much from minute to minute as within
// one, so the whole series is taken to be no surer than one stretch of it.
double uncertainty_of(std::span<const double> samples) {
  constexpr double student_t = 2.57;    // for 95% and six stretches
  constexpr double factor_for_two = 9;  // what even independent samples need
  const std::size_t count = std::min(samples.size(), stretches);
  if (count < 2) return median(samples);
  std::vector<double> means;
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t begin = i * samples.size() / count;
    means.push_back(mean(samples.subspan(begin, (i + 1) * samples.size() / count - begin)));
  }
  return std::min(median(samples),
                  (count == 2 ? factor_for_two : student_t) * standard_deviation(means));
}

std::optional<double> lasting_fall(const std::vector<std::span<const double>>& series) {
  constexpr double least_fall = 0.03;
  double fall = 0;
  for (std::size_t stretch = 1; stretch < stretches; ++stretch) {
    const std::size_t cut = stretch * series.at(0).size() / stretches;
    if (cut > 0) fall = std::max(fall, fall_at(cut, series));
  }
  return fall >= least_fall ? std::optional(fall) : std::nullopt;
}

}  // namespace plywood::bench
