// The values of options. Each `read_` function throws InputError with the cause.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "library/plywood/batch.hpp"

namespace plywood::app {

inline constexpr std::uint64_t largest_count = 1'000'000'000'000'000'000;

std::optional<double> to_real(std::string_view text);
/// Accepts `k`, `M` and `G`.
std::optional<std::uint64_t> to_count(std::string_view text);

std::uint64_t read_count(std::string_view text, std::uint64_t least, std::uint64_t most);
/// Returns bytes.
std::size_t read_mebibytes(std::string_view text);
int read_int(std::string_view text, int least, int most);
double read_real(std::string_view text, double least, double most);
/// Returns the index of `text` among the choices.
std::size_t read_choice(std::string_view text, const std::vector<std::string_view>& choices);
Shard read_shard(std::string_view text);
Algorithm read_algorithm(std::string_view text);
Leaves read_leaves(std::string_view text);
Evaluation read_evaluation(std::string_view text);

}  // namespace plywood::app
