// What each process of a cluster has found, until the others have heard it. Without this they
// would each prove the positions that their leaves have in common.
#pragma once

#include <deque>
#include <map>
#include <mutex>
#include <string>

namespace plywood::proof {

/// It is kept by the leader. Any thread may call it.
class Exchange {
 public:
  /// `findings` are a journal's bytes.
  void publish(int process, std::string findings) {
    const std::scoped_lock lock(mutex_);
    bytes_ += news_.emplace_back(process, std::move(findings)).second.size();
    for (; bytes_ > most_bytes || news_.size() > most_items; ++forgotten_) {
      bytes_ -= news_.front().second.size();
      news_.pop_front();
    }
  }

  /// What the other processes have published since this one last asked.
  std::string news_for(int process) {
    const std::scoped_lock lock(mutex_);
    std::string findings;
    std::size_t& heard = heard_[process];
    for (heard = std::max(heard, forgotten_); heard < forgotten_ + news_.size(); ++heard) {
      const auto& [finder, bytes] = news_[heard - forgotten_];
      if (finder != process) findings += bytes;
    }
    return findings;
  }

 private:
  /// A process that falls further behind misses the oldest, which only costs it work.
  static constexpr std::size_t most_bytes = 16 << 20;
  static constexpr std::size_t most_items = 1 << 14;

  std::mutex mutex_;
  std::deque<std::pair<int, std::string>> news_;
  std::size_t bytes_ = 0;
  std::size_t forgotten_ = 0;
  std::map<int, std::size_t> heard_;  ///< by process, how many items since the first
};

}  // namespace plywood::proof
