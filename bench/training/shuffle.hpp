#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "core/random.hpp"

namespace plywood::training {

/// Fisher and Yates. Unlike std::shuffle it gives the same order with every library.
template <class Item>
void shuffle(std::vector<Item>& items, std::uint64_t seed) {
  constexpr std::size_t lead = 16;
  Random random(seed);
  Random ahead = random;  // draws the same places sooner, so that they can be fetched in time
  for (std::size_t i = 0; i < lead; ++i) ahead.next();
  for (std::size_t left = items.size(); left > 1; --left) {
    if (left > lead) __builtin_prefetch(&items[ahead.below(left - lead)]);
    std::swap(items[left - 1], items[random.below(left)]);
  }
}

}  // namespace plywood::training
