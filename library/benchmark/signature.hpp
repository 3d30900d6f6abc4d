// Signatures: the nodes of fixed serial searches, which change with any change to what they do.
#pragma once

#include "library/benchmark/workloads.hpp"
#include "parallel/runtime.hpp"

namespace plywood::bench {

/// The same on every processor. Nothing for perft, whose counts are known, or for proofs, whose
/// nodes differ a little without vector instructions.
std::optional<std::uint64_t> signature_of(const Workload& workload,
                                          const AbortFlag* stop = nullptr);

/// Has each of the team's threads find the workload's signature, if its version names one. Throws
/// std::runtime_error if any finds another.
void check_signature(const Workload& workload, Team& team, const AbortFlag& stop);

}  // namespace plywood::bench
