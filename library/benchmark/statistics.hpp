// What a series of rates says. Each series is in the order that it was measured in.
#pragma once

#include <optional>
#include <span>
#include <vector>

namespace plywood::bench {

double median(std::span<const double> values);

/// How far the median of another such series may lie from the rate that they scatter around, 19
/// times in 20. It is at most the median itself, and that for a single sample.
double uncertainty_of(std::span<const double> samples);

/// By what share the rate fell and stayed down, if it did. The series took turns, and are as long
/// as each other.
std::optional<double> lasting_fall(const std::vector<std::span<const double>>& series);

}  // namespace plywood::bench
