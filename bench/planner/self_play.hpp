// Makes the planner's lessons by walking down proofs that are never carried out.
//
// A side that expects to reach its beta plays the move that it would prove, and the other side
// plays any, as often as its refutation is large. So each level of a proof is met about as often.
// Every move on the way is judged by the network one ply later, or proven if it is small. What the
// end of the line shows is then passed back up (temporal differences; Sutton).
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "bench/planner/lesson.hpp"

namespace plywood::planner {

/// About `count` lessons, in equal shares for `sizes`. Each board must fit one word.
std::vector<Lesson> make_lessons(const connect4::PlannerWeights& weights,
                                 std::span<const connect4::Size> sizes, std::uint64_t seed,
                                 std::size_t count);

}  // namespace plywood::planner
