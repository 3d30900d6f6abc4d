#pragma once

#include "app/engine/engine.hpp"
#include "app/records/item.hpp"
#include "app/records/line_reader.hpp"

namespace plywood::app {

/// A comment, an empty line, or an empty row of a spreadsheet.
bool is_skipped(const TextLine& line);

/// An item that starts at `line`, with its defect if it has one.
Item item_at(const LineReader& lines, const TextLine& line);

/// A file with a position on each line, or with boards drawn over several.
class PositionLines final : public ItemReader {
 public:
  PositionLines(LineReader& lines, const Engine& engine) : lines_(lines), engine_(engine) {}

  std::optional<Item> next() override;

 private:
  bool next_is(LineRole role);
  Item read_grid(const TextLine& first);

  LineReader& lines_;
  const Engine& engine_;
  bool below_grid_ = false;
};

}  // namespace plywood::app
