// Other processes that share a batch, or the leaves of a long proof. One leads: it reads, writes,
// and lends each of the others' jobs a thread that sends it work and waits for the answer. So
// order, buffering and resuming are as in one process. Every process calls `run_batch` with the
// same options.
#pragma once

#include <optional>
#include <string>

#include "core/limits.hpp"

namespace plywood {

class Cluster {
 public:
  virtual ~Cluster() = default;

  virtual bool leads() const = 0;

  // Every process makes the same calls of these two, and `enlist` is the last.
  /// Returns the leader's text.
  virtual std::string share(std::string text) = 0;
  virtual void enlist(int own_jobs) = 0;
  /// To the leader, how many jobs the followers have in all; to those, 0.
  virtual int remote_jobs() const = 0;
  /// To the leader, a number from 1 that the jobs of one process have in common.
  virtual int process_of(int remote_job) const { return 1 + remote_job; }

  /// For the leader. Nothing if `stop` is raised first.
  virtual std::optional<std::string> ask(int remote_job, std::string request,
                                         const AbortFlag& stop) = 0;

  /// For a follower. Nothing once the leader is done, or `stop` is raised.
  virtual std::optional<std::string> next_request(int job, const AbortFlag& stop) = 0;
  virtual void reply(int job, std::string answer) = 0;
};

}  // namespace plywood
