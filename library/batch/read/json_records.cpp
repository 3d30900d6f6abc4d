#include "library/batch/read/json_records.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "games/text.hpp"
#include "library/batch/read/columns.hpp"

namespace plywood {
namespace {

std::string as_cell(const Fields& value) {
  if (value.is_null()) return "";
  return value.is_string() ? value.get<std::string>() : value.dump();
}

Fields parsed(const std::string& text) try {
  return parse_json(text, true);
} catch (const Fields::exception& error) {
  // Its own place is within the record, and it ends in the text that it has read.
  const std::string_view message = error.what();
  const std::string_view cause = message.substr(message.find(": ") + 2);
  throw InputError(fmt::format("this is not JSON: {}", cause.substr(0, cause.find(';'))));
}

}  // namespace

JsonRecords::JsonRecords(LineReader& lines, ReadContext& context)
    : lines_(lines),
      context_(context),
      items_(lines, [this](std::string_view element) { return is_row_of_board(element); }) {
  if (!context.options.needs_columns) return;
  // Over a pipe, the next record may not come before this one is answered.
  const std::size_t records = S_ISREG(lines.file().status().st_mode) ? 1000 : 1;
  for (std::size_t bytes = 0; read_ahead_.size() < records && bytes < 8 * longest_line;) {
    auto input = read();
    if (!input) break;
    bytes += input->bytes();
    for (std::size_t i = 0; i < input->cells.size() && first_keys_.size() < most_columns; ++i) {
      const std::string& key = (*input->columns)[i];
      if (std::ranges::count(first_keys_, key) == 0) first_keys_.push_back(key);
    }
    read_ahead_.push_back(std::move(*input));
  }
}

/// A row of zeros is the top of a board, if perhaps one of another size.
bool JsonRecords::is_row_of_board(std::string_view element) const {
  const LineRole role = context_.game.role_of(element);
  const bool is_zeros = element.starts_with('[') && trim(element, "[]0., \n").empty() &&
                        std::ranges::count(element, '0') > 3;
  return role == LineRole::digit_row || role == LineRole::grid_row ||
         (is_zeros && role != LineRole::digit_board);
}

std::optional<Input> JsonRecords::next() {
  std::optional<Input> input;
  if (read_ahead_.empty()) {
    input = read();
  } else {
    input = std::move(read_ahead_.front());
    read_ahead_.pop_front();
  }
  if (input && input->columns && context_.options.needs_columns && !has_warned_)
    warn_of_new_key(*input);
  return input;
}

void JsonRecords::warn_of_new_key(const Input& input) {
  for (const std::string& key : *input.columns) {
    if (has_warned_ || std::ranges::count(first_keys_, key) > 0) continue;
    has_warned_ = true;
    context_.warn(
        fmt::format("{} has the key {}, which the first records lack, so the output has no column "
                    "for it; --format jsonl keeps every key",
                    input.source, quote(key)));
  }
}

std::optional<Input> JsonRecords::read() {
  const auto item = items_.next();
  if (!item) return std::nullopt;
  Input input = input_at(lines_, *item);
  if (input.error) return input;
  try {
    if (input.text.starts_with('{')) {
      fill(input, parsed(item->text));
    } else if (contains(input.text, '"')) {  // NumPy's arrays are no JSON, and have no strings
      input.text = position_text(parsed(item->text));
    }
  } catch (const InputError& error) {
    input.error = error.what();
  }
  return input;
}

/// An array of strings is a board's rows, or moves.
std::string JsonRecords::position_text(const Fields& value) const {
  if (!value.is_array() || value.empty() || !std::ranges::all_of(value, &Fields::is_string))
    return as_cell(value);
  const auto parts = value.get<std::vector<std::string>>();
  if (parts.size() == 1 && (parts[0] == "10" || parts[0] == "11" || parts[0] == "12"))
    return parts[0] + ",";  // one column, and not two
  const bool are_rows = context_.game.role_of(parts[0]) == LineRole::grid_row;
  return fmt::to_string(fmt::join(parts, are_rows ? "/" : " "));
}

void JsonRecords::fill(Input& input, const Fields& object) {
  if (object.size() > most_columns) {
    throw InputError(fmt::format("the object has more than {} keys", most_columns));
  }
  // Neither null nor an object is a position. Plywood's own records have one as their `moves`.
  Names keys;
  Names usable;
  for (const auto& [key, value] : object.items()) {
    keys.push_back(key);
    usable.push_back(value.is_null() || value.is_object() ? "" : key);
  }
  const std::optional<std::string>& wanted = context_.options.column;
  const auto found = position_columns(usable, context_.game, wanted);
  if (found.size() > 1) throw InputError(ambiguity(keys, found));
  if (found.empty()) {
    const bool is_unusable = !position_columns(keys, context_.game, wanted).empty();
    throw InputError(is_unusable ? "its position is null, or an object; pandas writes an object "
                                   "for each row with orient='records'"
                                 : fmt::format("the object has no key {}",
                                               wanted ? quote(*wanted)
                                                      : "for a position; name it with --column"));
  }

  const ColumnRoles roles(keys, found[0], context_);
  // Records mostly have the same keys, and can share them.
  if (!latest_keys_ || *latest_keys_ != roles.others)
    latest_keys_ = std::make_shared<const Names>(roles.others);
  input.columns = latest_keys_;
  input.form = roles.form;
  input.rival_cell = roles.rival_cell;
  for (const auto& [key, value] : object.items()) {
    if (key == keys[found[0]]) {
      input.text = position_text(value);
    } else {
      input.cells.push_back(as_cell(value));
    }
  }
}

}  // namespace plywood
