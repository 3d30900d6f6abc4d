// Two benchmarks' results, as ratios.
#pragma once

#include "app/records/record.hpp"

namespace plywood::app {

/// `rows` with B / A for one thread and for each machine's most, and `warnings` where the two did
/// not do the same work.
Record compare_results(const Record& a, const Record& b);

}  // namespace plywood::app
