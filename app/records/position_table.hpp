#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/engine/engine.hpp"
#include "app/records/csv.hpp"
#include "app/records/item.hpp"
#include "app/records/line_reader.hpp"

namespace plywood::app {

struct TableHeader {
  char delimiter;
  std::vector<std::string> names;
  std::size_t position;  ///< which column holds the positions
};

/// The header, if `line` names a column of positions: `wanted`, or else one that the game knows.
/// Throws WrongCall if several could be meant.
std::optional<TableHeader> read_header(const LineReader& lines, const TextLine& line,
                                       const Engine& engine,
                                       const std::optional<std::string>& wanted);

/// The rows below a header.
class PositionTable final : public ItemReader {
 public:
  PositionTable(LineReader& lines, TableHeader header);

  std::optional<Item> next() override;
  std::vector<std::string> columns() const override { return *others_; }

 private:
  CsvRow read_row(const TextLine& first);
  void fill(Item& item, CsvRow row) const;

  LineReader& lines_;
  TableHeader header_;
  std::shared_ptr<const std::vector<std::string>> others_;
};

}  // namespace plywood::app
