// Turns one item into one record.
#pragma once

#include <mutex>
#include <optional>

#include "app/commands/record_writer.hpp"
#include "app/commands/resources.hpp"

namespace plywood::app {

class Clerk {
 public:
  Clerk(const Engine& engine, Staff& staff, const Work& work, const RecordWriter& writer,
        const AbortFlag& stop)
      : engine_(engine),
        staff_(staff),
        work_(work),
        writer_(writer),
        stop_(stop),
        searches_(static_cast<std::size_t>(staff.staffing().jobs)) {}

  /// Nothing if a stop cut it short. Each job may call it from its own thread.
  std::optional<Finished> finish(const Item& item, int job);

  /// About the search that has run longest, if that is long; for the progress line.
  std::string longest_search();

 private:
  Finished answer(const Item& item, int job);
  Finished refuse(const Item& item, const std::string& error) const;

  struct alignas(cache_line) Search {
    std::mutex mutex;
    const Budget* budget = nullptr;
    std::optional<Bounds> bounds;
  };

  const Engine& engine_;
  Staff& staff_;
  const Work& work_;
  const RecordWriter& writer_;
  const AbortFlag& stop_;
  std::vector<Search> searches_;
};

}  // namespace plywood::app
