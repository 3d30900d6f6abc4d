// A search tree as text and as Graphviz.
#pragma once

#include <string>

#include "app/engine/engine.hpp"

namespace plywood::app {

std::string tree_as_text(const SearchTree& tree, const std::string& caption);
std::string tree_as_dot(const SearchTree& tree, const std::string& caption);

}  // namespace plywood::app
