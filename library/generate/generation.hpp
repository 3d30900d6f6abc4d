// A sequence of distinct positions. Samples are numbered, and each follows from the seed and its
// number alone, so any thread or process may play it. They are then taken in order, and those that
// were seen before are dropped.
#pragma once

#include "core/random.hpp"
#include "core/table/huge_buffer.hpp"
#include "library/plywood/generate.hpp"

namespace plywood {

/// A Bloom filter, with all of a position's bits in one word. Its memory is fixed, and the price is
/// that it now and then takes a new position for an old one. It never errs the other way.
class SeenPositions {
 public:
  explicit SeenPositions(std::size_t bytes) : memory_(bytes), words_(bytes / 8) {}

  /// False if it seems to be there already.
  bool add(std::uint64_t hash);

 private:
  HugeBuffer memory_;
  std::size_t words_;
};

class Generation {
 public:
  using Sink = std::function<void(const std::string& text)>;

  /// Throws UsageError.
  Generation(Position start, const GenerateRequest& request);

  int jobs() const { return engine_.options().jobs.value(); }
  std::uint64_t found() const { return found_; }
  /// Throws UsageError if the table is too small for so many positions.
  void check_room(std::uint64_t count) const;

  /// Gives `sink` new positions until `count` have been found in all, none turns up for long, or
  /// `stop` is raised.
  void find(std::uint64_t count, const Sink& sink, const AbortFlag* stop,
            Cluster* cluster = nullptr);
  /// At a cluster's followers: plays the samples that the leader asks for.
  void follow(Cluster& cluster, const AbortFlag* stop);

  /// Counts the next position as found, without playing for it. Throws InputError.
  void recall(std::string_view text);

 private:
  struct Sample {
    std::string text{};  ///< empty if every game ended too soon
    std::uint64_t hash = 0;
    std::uint64_t effort = 0;  ///< the plies and the games that it took
  };
  struct Block;

  Block play_block(std::uint64_t first, int job, const AbortFlag& stop);
  Sample play_sample(std::uint64_t number, int job, const AbortFlag& stop);
  std::optional<int> level_at(std::uint64_t ply, std::uint64_t plies) const;
  Position after_one_move(const Position& position, std::optional<int> level, Random& random,
                          int job, const AbortFlag& stop);
  /// Returns whether it is new.
  bool consider(const Sample& sample);
  bool has_run_dry() const;

  Position start_;
  GenerateRequest request_;
  Engine engine_;
  SeenPositions seen_;
  std::uint64_t block_size_;  ///< in samples
  std::uint64_t next_sample_ = 0;
  std::uint64_t found_ = 0;
  /// After `recall`, samples that were seen before come again, and say nothing of what is left.
  bool is_catching_up_ = false;
  std::uint64_t idle_samples_ = 0;  ///< since the last new position
  std::uint64_t idle_effort_ = 0;
};

}  // namespace plywood
