// The frame of every command that turns positions into records: it reads, runs the jobs, and
// writes in order. The command supplies only the answer to one position.
#pragma once

#include <memory>
#include <optional>

#include "app/commands/clerk.hpp"
#include "app/commands/command.hpp"
#include "app/commands/record_writer.hpp"
#include "app/commands/resources.hpp"

namespace plywood::app {

/// A command's game and inputs, opened and checked.
class Batch {
 public:
  /// With no INPUT, reads `otherwise`.
  explicit Batch(const Options& options, std::string_view otherwise = "-");

  const Engine& engine() const { return *engine_; }
  bool is_one_position() const { return layout_.one_position; }
  /// Throws WrongCall if writing `path` would destroy an input.
  void protect_inputs_from(const std::string& path) const;

  /// The threads for this staffing, and in a cluster those that wait on the other processes.
  Staff& hire(Staffing staffing);

  ExitStatus run(const Work& work);

 private:
  /// At a cluster's followers: answers what the leader sends.
  ExitStatus follow(Clerk& clerk);

  const Options& options_;
  AbortFlag stop_;
  std::unique_ptr<Engine> engine_;
  std::optional<Inputs> inputs_;  ///< none at a cluster's followers
  Layout layout_;
  std::unique_ptr<Staff> staff_;
};

}  // namespace plywood::app
