#pragma once

#include "app/engine/engine.hpp"
#include "app/records/item.hpp"

namespace plywood::app {

/// The item's position, with all that its game or its table's other columns say about it. Throws
/// InputError.
Problem problem_of(const Item& item, const Engine& engine);

}  // namespace plywood::app
