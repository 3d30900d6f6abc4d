// Reasons not to trust a result.
#pragma once

#include "library/benchmark/results.hpp"

namespace plywood::bench {

/// The gravest come first. They follow from the results alone, so those of any release can be
/// asked.
std::vector<std::string> warnings_about(const Results& results);

}  // namespace plywood::bench
