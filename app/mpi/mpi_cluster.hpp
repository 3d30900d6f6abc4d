#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <vector>

#include "library/plywood/batch.hpp"

namespace plywood::app {

/// Rank 0 leads. After `enlist` one thread makes every MPI call. It polls and sleeps,
/// because MPI's blocking calls spin and would take a core from the search.
class MpiCluster final : public Cluster {
 public:
  MpiCluster(int& argc, char**& argv);
  MpiCluster(const MpiCluster&) = delete;
  MpiCluster& operator=(const MpiCluster&) = delete;
  ~MpiCluster() override;

  bool leads() const override { return rank_ == 0; }
  std::string share(std::string text) override;
  void enlist(int own_jobs) override;
  int remote_jobs() const override { return leads() ? static_cast<int>(mailboxes_.size()) : 0; }
  int process_of(int remote_job) const override { return mailboxes_[remote_job].sender.rank; }
  std::optional<std::string> ask(int remote_job, std::string request,
                                 const AbortFlag& stop) override;
  std::optional<std::string> next_request(int job, const AbortFlag& stop) override;
  void reply(int job, std::string answer) override;

  /// Ends every rank if the run failed here, since the others might wait for ever.
  void end(int status);

 private:
  /// A message's tag is its job's number at the follower. An empty message dismisses that job.
  struct Address {
    int rank;
    int job;
  };
  struct Message {
    Address to;
    std::string bytes;
  };
  struct Mailbox {
    Address sender;
    std::optional<std::string> message;
    std::condition_variable filled;
  };

  void post(Message message);
  std::optional<std::string> collect(int mailbox, const AbortFlag& stop);
  void poll_messages();
  bool receive_one();
  void stop_polling();

  int rank_ = 0;
  int ranks_ = 1;
  std::vector<int> first_mailbox_;  ///< of each rank
  std::mutex mutex_;
  std::deque<Mailbox> mailboxes_;
  std::vector<Message> outbox_;
  std::condition_variable posted_;
  bool closing_ = false;
  std::thread poller_;
};

}  // namespace plywood::app
