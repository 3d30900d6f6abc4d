#include "app/records/position_lines.hpp"

#include <fmt/core.h>

#include "games/text.hpp"

namespace plywood::app {

bool is_skipped(const TextLine& line) {
  return !line.defect && (trim(line.text, " \t\f\v,;").empty() || trim(line.text).starts_with('#'));
}

Item item_at(const LineReader& lines, const TextLine& line) {
  return {.source = fmt::format("{}:{}", lines.file().name(), line.number),
          .text = line.text,
          .error = line.defect};
}

std::optional<Item> PositionLines::next() {
  while (const auto line = lines_.next()) {
    const bool below_grid = std::exchange(below_grid_, false);
    if (is_skipped(*line)) continue;
    const LineRole role = line->defect ? LineRole::position : engine_.role_of(line->text);
    if (role == LineRole::grid_row) return read_grid(*line);
    // `1 2 3 4 5 6 7` is also a game, so it is decoration only if it touches a grid.
    if (role == LineRole::frame && (below_grid || next_is(LineRole::grid_row))) {
      below_grid_ = below_grid;
    } else if (role != LineRole::heading) {
      return item_at(lines_, *line);
    }
  }
  return std::nullopt;
}

/// Looks past one further frame line, as in column numbers above a rule.
bool PositionLines::next_is(LineRole role) {
  std::vector<TextLine> seen;
  std::optional<LineRole> found;
  while (seen.size() < 2 && found.value_or(LineRole::frame) == LineRole::frame &&
         lines_.is_ready()) {
    auto line = lines_.next();
    if (!line) break;
    found = is_skipped(*line) || line->defect ? LineRole::position : engine_.role_of(line->text);
    seen.push_back(std::move(*line));
  }
  lines_.put_back(std::move(seen));
  return found == role;
}

/// A grid with too many rows is taken whole, to be refused: its top rows might pass for a board.
/// Grids with nothing between them are therefore told apart only by a whole number of boards.
Item PositionLines::read_grid(const TextLine& first) {
  constexpr std::size_t most_grids = 16;
  std::vector<TextLine> rows{first};
  const auto height = static_cast<std::size_t>(engine_.grid_rows());
  while (rows.size() < most_grids * height && (rows.size() % height != 0 || lines_.is_ready())) {
    auto line = lines_.next();
    if (!line) break;
    if (is_skipped(*line) || engine_.role_of(line->text) != LineRole::grid_row) {
      lines_.put_back(std::move(*line));
      break;
    }
    rows.push_back(std::move(*line));
  }
  const std::size_t used = rows.size() % height == 0 ? height : rows.size();
  for (; rows.size() > used; rows.pop_back()) lines_.put_back(std::move(rows.back()));

  Item item = item_at(lines_, first);
  for (std::size_t row = 1; row < used; ++row) item.text += '/' + rows[row].text;
  below_grid_ = true;
  return item;
}

}  // namespace plywood::app
