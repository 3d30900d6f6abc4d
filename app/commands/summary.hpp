// What a run has produced so far.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "app/records/item.hpp"
#include "app/records/kept_records.hpp"

namespace plywood::app {

enum class Status : std::uint8_t { ok, over, unsolved, error };

/// A record as text, with what the summary needs of it.
struct Finished {
  std::uint64_t index = 0;  ///< 0 if it only marks the end of a game
  std::string text{};
  std::uint64_t nodes = 0;
  float share_read = 0;
  Status status = Status::ok;
  std::optional<bool> correct{};
  bool used_column_zero = false;
  std::string aside{};  ///< for `Work::in_order`
  std::shared_ptr<const WholeGame> ended_game{};

  bool is_failure() const { return status == Status::error || status == Status::unsolved; }
  std::size_t bytes() const {
    return sizeof(Finished) + text.capacity() + aside.capacity() + bytes_of(ended_game);
  }
};

class Summary {
 public:
  Summary() = default;
  /// Starts from the records of an earlier run.
  Summary(std::uint64_t records, const KeptRecords& kept, bool failed)
      : earlier_(records), tally_(kept), failed_(failed) {}

  void add(const Finished& record);

  /// Of this run alone.
  std::uint64_t records() const { return records_; }
  std::uint64_t nodes() const { return nodes_; }
  std::uint64_t all_records() const { return earlier_ + records_; }
  /// Of the input that was left when this run began.
  double share_done() const { return (share_read_ - first_share_) / (1.000001 - first_share_); }
  bool has_failures() const { return failed_; }
  bool suspects_zero_based() const { return suspects_zero_based_; }

  /// "1,000 positions in 2.1 s, 998 of 1,000 correct, 2 errors"
  std::string text(double seconds) const;

 private:
  std::uint64_t earlier_ = 0;
  std::uint64_t records_ = 0;
  KeptRecords tally_;
  std::uint64_t nodes_ = 0;
  double first_share_ = 0;
  double share_read_ = 0;
  bool failed_ = false;
  bool suspects_zero_based_ = false;
};

}  // namespace plywood::app
