// What a run has produced so far.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace plywood::app {

enum class Status : std::uint8_t { ok, over, unsolved, error };

/// A record as text, with what the summary needs of it.
struct Finished {
  std::string text;
  std::uint64_t nodes = 0;
  float share_read = 0;
  Status status = Status::ok;
  std::optional<bool> correct{};
  bool used_column_zero = false;

  std::size_t bytes() const { return sizeof(Finished) + text.capacity(); }
};

class Summary {
 public:
  void add(const Finished& record);

  std::uint64_t records() const { return records_; }
  std::uint64_t nodes() const { return nodes_; }
  double share_read() const { return share_read_; }
  bool has_failures() const { return errors_ + unsolved_ > 0; }
  bool suspects_zero_based() const { return suspects_zero_based_; }

  /// "1,000 positions in 2.1 s, 998 of 1,000 correct, 2 errors"
  std::string text(double seconds) const;

 private:
  std::uint64_t records_ = 0;
  std::uint64_t errors_ = 0;
  std::uint64_t unsolved_ = 0;
  std::uint64_t checked_ = 0;
  std::uint64_t correct_ = 0;
  std::uint64_t nodes_ = 0;
  double share_read_ = 0;
  bool suspects_zero_based_ = false;
};

}  // namespace plywood::app
