#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "games/input_error.hpp"

namespace plywood::app {

enum ExitStatus : int {  // NOLINT(performance-enum-size): it is what main returns
  finished = 0,
  finished_with_errors = 1,  ///< a record is `error` or `unsolved`
  wrong_call = 2,
  stopped_early = 3,
  signalled = 128,  ///< plus the signal's number
};

/// The call cannot be carried out as it stands, and nothing has been written. Any other exception
/// stops a run early.
class WrongCall : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Calls `read`, and turns its complaint into a wrong call that names the option.
template <class Read>
auto blaming(std::string_view option, Read read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw WrongCall(std::string(option) + ": " + error.what());
  }
}

}  // namespace plywood::app
