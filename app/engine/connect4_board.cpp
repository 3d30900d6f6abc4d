#include "app/engine/connect4_board.hpp"

#include <fmt/core.h>

#include "app/engine/games.hpp"
#include "app/errors.hpp"
#include "app/records/file.hpp"
#include "games/text.hpp"

namespace plywood::app {

using namespace connect4;

Problem Connect4Board::read(std::string_view text) const {
  Reading reading = read_position(text, notation_);
  Problem problem = problem_of(reading.grid, std::move(reading.normalised));
  problem.expected.score = reading.expected_score;
  problem.expected.outcome = reading.expected_outcome;
  return problem;
}

int Connect4Board::position_column_rank(std::string_view name) const {
  if (name == "moves") return 2;
  return name == "position" || name == "board" || name == "grid" || name == "sequence" ? 1 : 0;
}

LineRole Connect4Board::role_of(std::string_view line) const {
  if (const auto cells = grid_row(line); cells && std::ssize(*cells) <= largest_size.width) {
    return LineRole::grid_row;
  }
  if (is_grid_frame(line, notation_.size)) return LineRole::frame;
  // Copies of the UCI data set often start with the names of the cells.
  std::string_view rest = line;
  const auto field = [&] { return to_lower(take_word(rest, " \t,;\"")); };
  return field() == "a1" && field() == "a2" && field() == "a3" ? LineRole::heading
                                                               : LineRole::position;
}

std::vector<std::string> Connect4Board::move_names() const {
  std::vector<std::string> names;
  names.reserve(static_cast<std::size_t>(notation_.size.width));
  for (int column = 0; column < notation_.size.width; ++column) {
    names.push_back(notation_.name(static_cast<Column>(column)));
  }
  return names;
}

std::string Connect4Board::draw(const Problem& problem, const std::vector<std::string>& notes,
                                Palette palette) const {
  const Grid grid = grid_in(problem);
  std::string text;
  const auto add_row = [&](const auto& cell_text) {
    for (int column = 0; column < grid.size().width; ++column) {
      text += fmt::format("{:>4}", cell_text(column));
    }
    text += '\n';
  };
  for (int row = grid.size().height - 1; row >= 0; --row) {
    add_row(
        [&](int column) { return "   " + palette.stone(static_cast<char>(grid.at(column, row))); });
  }
  add_row([&](int column) { return notation_.name(static_cast<Column>(column)); });
  if (!notes.empty()) add_row([&](int column) { return notes[static_cast<std::size_t>(column)]; });
  return text;
}

namespace {

std::shared_ptr<const Book> book_for(const GameOptions& options, Size size) {
  if (!options.book) {
    if (options.no_book || size != Size{}) return nullptr;
    return std::make_shared<Book>(std::string(built_in_book()));
  }
  Book book = blaming("--book " + *options.book, [&] { return Book(read_whole(*options.book)); });
  if (book.size() == size) return std::make_shared<Book>(std::move(book));
  throw WrongCall(fmt::format("--book {0}: the book is for another board; add --size {1}x{2}",
                              *options.book, book.size().width, book.size().height));
}

}  // namespace

std::unique_ptr<Engine> make_connect4(const GameOptions& options) {
  const Size size = blaming("--size", [&] { return read_size(options.size.value_or("7x6")); });
  const Connect4Setup setup{{size, options.zero_based}, book_for(options, size)};
  if (size == Size{}) return make_standard_connect4(setup);
  return size.fits_one_word() ? make_narrow_connect4(setup) : make_wide_connect4(setup);
}

}  // namespace plywood::app
