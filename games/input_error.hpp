#pragma once

#include <stdexcept>

namespace plywood {

/// Text that is no position or move. The message names the cause; the caller adds the place.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace plywood
