#include "library/batch/read/rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <sstream>
#include <utility>

#include "core/text/text.hpp"

namespace plywood {
namespace {

/// A review needs the moves, whatever else a row has.
int rank_of_column(std::string_view name, const ReadContext& context) {
  constexpr int above_positions = 100;
  const int rank = file_notation(context.game).column_rank(name);
  const bool holds_game =
      name == "moves" || (rank > 0 && (name == "pgn" || name == "pdn" || name == "movetext"));
  return context.options.by_game && holds_game ? above_positions + rank : rank;
}

/// `r2c5` is the pattern `r#c#` with the numbers 2 and 5. `c5` is a cell as players name it.
std::pair<std::string, std::vector<int>> numbering_of(std::string_view name) {
  std::string pattern;
  std::vector<int> numbers;
  while (!name.empty()) {
    const std::string_view digits = name.substr(0, name.find_first_not_of("0123456789"));
    pattern += digits.empty() ? to_lower(name[0]) : '#';
    if (!digits.empty()) numbers.push_back(to_integer(digits).value_or(0));
    name.remove_prefix(std::max<std::size_t>(1, digits.size()));
  }
  return {pattern, numbers};
}

/// Numbered columns, one for each cell: `pos_01` to `pos_42`, `r0c0` to `r5c6`, or `a1` to `g6`.
std::optional<PositionColumns> board_columns(const Names& names, const BuiltInGame& game) {
  const auto height = static_cast<std::size_t>(game.properties().column_height());
  if (height == 0 || names.size() < 4 * height) return std::nullopt;
  const std::size_t cells = height * game.move_names().size();
  std::map<std::string, std::map<std::vector<int>, std::size_t>> by_pattern;
  for (std::size_t column = 0; column < names.size(); ++column) {
    const auto [pattern, numbers] = numbering_of(names[column]);
    if (!numbers.empty()) by_pattern[pattern][numbers] = column;
    if (pattern.size() == 2 && pattern[1] == '#' && pattern[0] >= 'a' && pattern[0] <= 'l' &&
        std::cmp_less_equal(numbers[0], height))
      by_pattern[""][{-numbers[0], pattern[0]}] = column;  // such rows count from the bottom
  }
  for (const auto& [pattern, group] : by_pattern) {
    if (group.size() != cells) continue;
    PositionColumns board;
    for (const auto& [numbers, column] : group) board.columns.push_back(column);
    board.name = names[board.columns[0]];
    return board;
  }
  return std::nullopt;
}

/// By a stream, because Emscripten's library has no `from_chars` for real numbers.
std::optional<double> real_in(const std::string& word) {
  if (const auto whole = to_integer(word)) return *whole;
  std::istringstream in(word);
  in.imbue(std::locale::classic());
  double number = 0;
  return in >> number && in.eof() ? std::optional(number) : std::nullopt;
}

/// As `Cells` has it, from a letter, a truth value, or a whole number in any of NumPy's spellings.
std::optional<int> stone_in(std::string_view cell) {
  const std::string word = to_lower(trim(cell));
  if (word.empty() || word == "b" || word == "." || word == "_" || word == "false") return 0;
  if (word == "x" || word == "true") return 1;
  if (word == "o") return 2;
  const std::optional<double> number = real_in(word);
  const bool is_stone = number == -1 || number == 0 || number == 1 || number == 2;
  return is_stone ? std::optional(static_cast<int>(*number)) : std::nullopt;
}

/// The complaint about two places that are equally good.
std::string ambiguity(std::string_view one, std::string_view other) {
  return fmt::format("the positions could be in column {} or {}; choose with `column`", quote(one),
                     quote(other));
}

std::vector<Row> first_rows_of(LineReader& lines, const RowFormat& format,
                               const ReadContext& context) {
  constexpr std::size_t enough = 100;
  ReadContext quiet = context;
  quiet.warn = [](const std::string& /*message*/) {};
  while (lines.peek() != nullptr && is_blank(*lines.peek())) lines.skip(1);
  LineReader sample = lines.sample();
  const auto reader = format.make_reader(sample, quiet);
  std::vector<Row> rows;
  for (auto row = reader->next(); row && rows.size() < enough; row = reader->next()) {
    rows.push_back(std::move(*row));
  }
  return rows;
}

/// What some rows hold in one place.
struct Readings {
  Readings(const PositionColumns& place, std::span<const Row* const> rows, const BuiltInGame& game)
      : name(place.name) {
    int balance = 0;
    for (const Row* row : rows) {
      Input input;
      place.fill(input, row->input.cells);
      read_list(input, game);
      const auto problem = input.text.empty() ? std::nullopt : try_to_read(game, input);
      hashes.push_back(problem ? std::optional(problem->position.hash()) : std::nullopt);
      if (!input.text.empty()) balance += problem ? 1 : -1;
    }
    are_positions = balance > 0;
  }

  bool agree_with(const Readings& other) const {
    return std::ranges::equal(hashes, other.hashes,
                              [](auto a, auto b) { return !a || !b || a == b; });
  }

  std::string name;
  std::vector<std::optional<std::uint64_t>> hashes;
  bool are_positions = false;  ///< most of those that are not empty
};

/// The moves and the score, if the text has two fields that could be those.
std::optional<std::pair<std::string_view, Score>> moves_and_score(std::string_view text) {
  constexpr std::string_view gaps = " \t,;\"";
  const std::string_view moves = take_word(text, gaps);
  const auto score = to_score(take_word(text, gaps));
  if (!score || !take_word(text, gaps).empty()) return std::nullopt;
  return std::pair(moves, *score);
}

/// Those such as `4 4`, which could be either, have no say.
bool are_mostly_scored(const std::vector<Input>& inputs, const BuiltInGame& game) {
  const auto may_be_scored = [](const Input& input) {
    return moves_and_score(input.text).has_value();
  };
  if (std::ranges::none_of(inputs, may_be_scored)) return false;
  int balance = 0;
  for (const Input& input : inputs) {
    const auto problem = try_to_read(game, input);
    if (problem && problem->notes.expected.score) ++balance;
    if (problem && !may_be_scored(input)) --balance;
  }
  return balance > 0;
}

/// Do two or more use column 0, and none the last column? Those with no 0 would then be taken for
/// other positions.
bool count_from_zero(const std::vector<Input>& inputs, const BuiltInGame& game) {
  const auto is_position = [](const Input& input, const BuiltInGame& of) {
    return try_to_read(of, input).has_value();
  };
  const auto is_suspect = [&](const Input& input) {
    return contains(input.text, '0') && !is_position(input, game);
  };
  if (game.options().zero_based || std::ranges::count_if(inputs, is_suspect) < 2) return false;
  const BuiltInGame from_zero({.name = game.options().name,
                               .size = game.options().size,
                               .no_book = true,
                               .zero_based = true,
                               .inarow = game.options().inarow});
  int with_zero = 0;
  for (const Input& input : inputs) {
    const bool fits_zero = is_position(input, from_zero);
    if (fits_zero == is_position(input, game)) continue;
    if (!fits_zero) return false;
    ++with_zero;
  }
  return with_zero >= 2;
}

class RowInputs final : public InputReader {
 public:
  RowInputs(LineReader& lines, const RowFormat& format, ReadContext& context);

  std::optional<Input> next() override;
  Names columns() const override { return first_columns_; }
  bool has_own_columns_per_input() const override { return has_keys_per_row_; }

 private:
  void choose_column(std::span<const Row> rows);
  void adopt_keys(const Row& row);
  Input input_of(Row row);
  void take_position(Row& row);
  void split_off_score(Input& input) const;

  ReadContext& context_;
  std::optional<std::string> wanted_;
  bool has_keys_per_row_;
  std::unique_ptr<RowReader> rows_;
  Names first_columns_;
  std::optional<std::string> chosen_;  ///< among columns that could each hold the positions
  bool has_scores_ = false;            ///< after the moves

  // Of the latest row. Most rows have the keys of the one before.
  std::shared_ptr<const Names> keys_;
  PositionColumns position_;
  std::vector<std::size_t> others_;
  std::shared_ptr<const Names> other_names_;
};

RowInputs::RowInputs(LineReader& lines, const RowFormat& format, ReadContext& context)
    : context_(context), wanted_(format.column), has_keys_per_row_(format.has_keys_per_row) {
  std::vector<Row> rows = first_rows_of(lines, format, context);
  rows_ = format.make_reader(lines, context);
  blaming(lines.name(), [&] { choose_column(rows); });
  if (auto header = rows_->header(); header && rows.empty()) rows.push_back(std::move(*header));

  std::vector<Input> inputs;
  for (Row& row : rows) {
    Input input = input_of(std::move(row));
    for (const std::string& name : input.columns ? *input.columns : Names()) {
      if (first_columns_.size() < most_columns && std::ranges::count(first_columns_, name) == 0)
        first_columns_.push_back(name);
    }
    if (!input.error) inputs.push_back(std::move(input));
  }
  if (!context.game.properties().moves_are_columns) return;
  has_scores_ = are_mostly_scored(inputs, context.game);
  if (count_from_zero(inputs, context.game)) {
    throw UsageError(
        fmt::format("{} uses column 0 and never the last, so its columns seem to count from 0: add "
                    "`zero_based`, or mend the records with a 0 if they count from 1",
                    lines.name()));
  }
}

std::optional<Input> RowInputs::next() {
  auto row = rows_->next();
  if (!row) return std::nullopt;
  Input input = input_of(std::move(*row));
  if (has_scores_ && !input.error) split_off_score(input);
  return input;
}

/// Throws InputError if two columns hold positions, and not the same ones.
void RowInputs::choose_column(std::span<const Row> rows) {
  const auto places_in = [&](const Row& row) -> std::vector<PositionColumns> {
    try {
      if (row.keys) return position_columns(*row.keys, context_, wanted_);
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): that row's record will say so
    }
    return {};
  };
  const auto first =
      std::ranges::find_if(rows, [&](const Row& row) { return places_in(row).size() > 1; });
  if (first == rows.end()) return;
  std::vector<const Row*> alike;
  for (const Row& row : rows) {
    if (row.keys && *row.keys == *first->keys) alike.push_back(&row);
  }
  std::optional<Readings> best;
  for (const PositionColumns& place : places_in(*first)) {
    Readings readings(place, alike, context_.game);
    if (!readings.are_positions) continue;
    if (best && !best->agree_with(readings)) throw InputError(ambiguity(best->name, place.name));
    if (!best) best = std::move(readings);
  }
  if (best) chosen_ = best->name;
}

void RowInputs::adopt_keys(const Row& row) {
  const auto places = position_columns(*row.keys, context_, wanted_);
  if (places.empty()) {
    const bool is_unusable = !position_columns(*row.input.columns, context_, wanted_).empty();
    throw InputError(is_unusable ? "its position is null, or an object; pandas writes an object "
                                   "for each row with orient='records'"
                                 : fmt::format("the object has no key {}",
                                               wanted_ ? quote(*wanted_)
                                                       : "for a position; name it with `column`"));
  }
  if (places.size() > 1 && !chosen_) choose_column({&row, 1});
  const auto chosen = std::ranges::find(places, chosen_, &PositionColumns::name);
  position_ = chosen != places.end() ? *chosen : places[0];

  Names names;
  others_.clear();
  for (std::size_t column = 0; column < row.keys->size(); ++column) {
    if (std::ranges::count(position_.columns, column) > 0) continue;
    others_.push_back(column);
    names.push_back((*row.input.columns)[column]);
  }
  other_names_ = std::make_shared<const Names>(std::move(names));
  // A choice that the rows have left open is tried again with the next.
  keys_ = places.size() > 1 && !chosen_ ? nullptr : row.keys;
}

Input RowInputs::input_of(Row row) {
  try {
    if (row.keys) take_position(row);
    if (!row.input.error) read_list(row.input, context_.game);
  } catch (const InputError& error) {
    row.input.error = error.what();
    row.input.columns = nullptr;
    row.input.cells.clear();
  }
  return std::move(row.input);
}

void RowInputs::take_position(Row& row) {
  if (row.keys != keys_) adopt_keys(row);
  Input& input = row.input;
  position_.fill(input, input.cells);
  input.column = position_.name;
  input.columns = other_names_;
  for (std::size_t other = 0; other < others_.size(); ++other) {
    input.cells[other].swap(input.cells[others_[other]]);
  }
  input.cells.resize(others_.size());
}

/// A line of longer moves and a score needs no help to be read so.
void RowInputs::split_off_score(Input& input) const {
  const auto fields = input.form != TextForm::bare ? moves_and_score(input.text) : std::nullopt;
  if (!fields || (input.form == TextForm::line && fields->first.size() > 2)) return;
  const auto problem = try_to_read(context_.game, input);
  if (!problem || problem->notes.expected.score) return;
  input.score = fields->second;
  input.text = std::string(fields->first);
}

}  // namespace

void PositionColumns::fill(Input& input, const Names& cells) const {
  input.form = form();
  input.text = cells[columns[0]];
  if (columns.size() == 1) return;
  Cells board;
  for (const std::size_t column : columns) {
    if (!board.values.empty()) (input.text += ',') += cells[column];
    const auto stone = stone_in(cells[column]);
    board.values.push_back(stone.value_or(0));
    if (!stone && !input.error)
      input.error =
          fmt::format("a cell is {}, but cells are 0, 1, and 2 or -1", quote(cells[column]));
  }
  input.given = std::move(board);
}

TextForm PositionColumns::form() const {
  const bool has_moves = is_same_name(name, "moves") || is_same_name(name, "movetext");
  return has_moves ? TextForm::moves_cell : TextForm::line;
}

std::vector<PositionColumns> position_columns(const Names& names, const ReadContext& context,
                                              const std::optional<std::string>& wanted) {
  std::vector<std::pair<int, std::size_t>> ranked;
  for (std::size_t column = 0; column < names.size(); ++column) {
    const std::string name = to_lower(trim(names[column]));
    const int rank = wanted ? int{name == to_lower(*wanted)} : rank_of_column(name, context);
    if (rank > 0) ranked.emplace_back(-rank, column);
  }
  std::ranges::sort(ranked);
  if (ranked.size() > 1 && ranked[0].first == ranked[1].first)
    throw InputError(ambiguity(names[ranked[0].second], names[ranked[1].second]));

  // Where a game's moves are how its positions are written, `moves` may also be a count of them.
  const bool has_rivals = !wanted && context.game.properties().column_height() > 0;
  std::vector<PositionColumns> found;
  for (const auto& [rank, column] : ranked) {
    if (found.empty() || has_rivals) found.push_back({names[column], {column}});
  }
  auto board = board_columns(names, context.game);
  if (board && wanted && is_same_name(*wanted, board->name)) return {std::move(*board)};
  if (board && !wanted) found.push_back(std::move(*board));
  return found;
}

Names distinct(Names names) {
  std::set<std::string> taken;
  for (std::size_t column = 0; column < names.size(); ++column) {
    std::string& name = names[column];
    if (name.empty()) name = fmt::format("column_{}", column + 1);
    while (!taken.insert(name).second) name += fmt::format("_{}", column + 1);
  }
  return names;
}

std::unique_ptr<InputReader> inputs_of_rows(LineReader& lines, const RowFormat& format,
                                            ReadContext& context) {
  return std::make_unique<RowInputs>(lines, format, context);
}

}  // namespace plywood
