// Other processes that share a batch. One leads: it reads, writes, and lends each of the others'
// jobs a thread that sends it an item and waits for the record. So order, buffering and resuming
// are the ordinary pipeline's. app/mpi implements this.
#pragma once

#include <optional>
#include <string>

#include "core/limits.hpp"

namespace plywood::app {

class Cluster {
 public:
  virtual ~Cluster() = default;

  virtual bool leads() const = 0;

  // Every process calls these once, in this order.
  /// Returns the leader's text.
  virtual std::string share(std::string text) = 0;
  /// Returns to the leader how many jobs the followers have in all, and to those 0.
  virtual int enlist(int own_jobs) = 0;

  /// For the leader. Nothing if `stop` is raised first.
  virtual std::optional<std::string> ask(int remote_job, std::string request,
                                         const AbortFlag& stop) = 0;

  /// For a follower. Nothing once the leader is done.
  virtual std::optional<std::string> next_request(int job) = 0;
  virtual void reply(int job, std::string answer) = 0;
};

}  // namespace plywood::app
