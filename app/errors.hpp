#pragma once

#include <stdexcept>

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

}  // namespace plywood::app
