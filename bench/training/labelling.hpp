// Makes samples: positions from self-play, with the teacher's evaluations.
#pragma once

#include <cstdint>
#include <vector>

#include "bench/training/openings.hpp"
#include "bench/training/sample.hpp"
#include "bench/training/teacher.hpp"
#include "games/chess/syzygy.hpp"

namespace plywood::training {

/// The seed and the built-in network decide which positions they are. The `tablebase`, which may
/// be null, overrules the teacher.
std::vector<Sample> label(Teacher& teacher, const chess::Tablebase* tablebase,
                          const Openings& openings, std::uint64_t seed, std::size_t count);

}  // namespace plywood::training
