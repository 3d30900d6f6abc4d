#pragma once

#include <memory>

#include "app/records/inputs.hpp"

namespace plywood::app {

/// Tells a file's format from its first lines, and returns a reader for the rest. Throws WrongCall
/// if the options ask for a table and there is none.
std::unique_ptr<ItemReader> detect_format(LineReader& lines, const Engine& engine,
                                          const InputOptions& options, Numbering& numbering);

}  // namespace plywood::app
