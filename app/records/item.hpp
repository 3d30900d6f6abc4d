#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace plywood::app {

/// One input, found but not yet parsed: parsing is left to the threads that search.
struct Item {
  std::uint64_t index = 0;  ///< from 1, over all inputs
  std::string source{};
  std::string text{};
  std::optional<std::string> error{};
  bool typed = false;  ///< given on the command line

  /// A table's other columns, and this row's cells in them.
  std::shared_ptr<const std::vector<std::string>> columns{};
  std::vector<std::string> cells{};

  double share_read = 0;  ///< of all input, if its size is known

  std::size_t bytes() const {
    std::size_t total = sizeof(Item) + source.capacity() + text.capacity();
    for (const std::string& cell : cells) total += sizeof cell + cell.capacity();
    return total;
  }
};

/// Finds the items in one file.
class ItemReader {
 public:
  virtual ~ItemReader() = default;
  virtual std::optional<Item> next() = 0;
  /// The columns that its items carry along.
  virtual std::vector<std::string> columns() const { return {}; }
};

}  // namespace plywood::app
