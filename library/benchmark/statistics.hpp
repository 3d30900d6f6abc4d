// What a series of rates says. Each series is in the order that it was measured in.
#pragma once

#include <optional>
#include <span>
#include <vector>

namespace plywood::bench {

double median(std::span<const double> values);

/// How far the median is likely to lie from the average of many such medians; docs/benchmark.md
/// says how often that held. It is at most the median itself, and that for a single sample.
double uncertainty_of(std::span<const double> samples);

/// By what share the rate fell and stayed down, if it did. The series took turns, and are as long
/// as each other.
std::optional<double> lasting_fall(const std::vector<std::span<const double>>& series);

}  // namespace plywood::bench
