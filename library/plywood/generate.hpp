// Seeded sets of distinct, unfinished positions, to label as training data. docs/learning.md says
// how they are drawn.
#pragma once

#include "batch.hpp"

namespace plywood {

/// With the start, these decide the sequence of positions. The jobs do not.
struct GenerateRequest {
  int least_plies = 0;  ///< from the start
  int most_plies = 0;
  std::uint64_t seed = 1;
  std::optional<int> level{};  ///< of both players; with none, they move at random
  /// The memory for telling which positions have been seen. A byte is enough for two.
  std::size_t table_bytes = std::size_t{32} << 20;
  std::optional<int> jobs{};  ///< by default one for each allowed CPU
};

class Generation;

/// Gives a sequence piece by piece. One thread at a time may call it.
class PLYWOOD_PUBLIC Generator {
 public:
  /// Throws UsageError.
  Generator(const Position& start, const GenerateRequest& request);

  /// The texts of the next positions. There are fewer if no new one turns up for long, or if `stop`
  /// is raised. Throws UsageError if the table cannot hold so many more.
  std::vector<std::string> take(std::size_t count, const AbortFlag* stop = nullptr);

 private:
  std::shared_ptr<Generation> generation_;
};

struct GenerateOptions {
  GenerateRequest request{};
  std::uint64_t count = 0;  ///< in all shards together
  Shard shard{};
  std::string path = "-";
  bool force = false;         ///< overwrites a file that holds something
  bool resume = false;        ///< goes on after the lines in `path`, also to a larger `count`
  bool owns_machine = false;  ///< the run sets a `ThreadAllowance`
  Cluster* cluster = nullptr;
  const AbortFlag* stop = nullptr;
  /// Hears from time to time how many positions have been found.
  std::function<void(std::uint64_t)> on_progress{};
};

/// Writes a position a line, and returns how many the set has come to, in all shards together. That
/// is below `count` if no new one turns up for long, or after a stop. A cluster's followers return
/// nothing. A UsageError comes before anything is written.
PLYWOOD_PUBLIC std::optional<std::uint64_t> generate_file(const Position& start,
                                                          const GenerateOptions& options);

}  // namespace plywood
