#include "games/connect4/definition.hpp"

#include <fmt/format.h>

#include "core/text/bytes.hpp"

namespace plywood::connect4 {

GameProperties properties_of(const Notation& notation) {
  const Size size = notation.size;
  return {.players = {"first player", "second player"},
          .stones = {"x", "o"},
          .size = fmt::format("{}x{}", size.width, size.height),
          .rows = size.height,
          .columns = size.width,
          .in_a_row = notation.in_a_row,
          .moves_are_columns = true,
          .aliases = "connectfour connectx fourinarow",
          .has_built_in_book = true,  // so that `no_book` suits every size and length
          .is_small = size.cells() <= Size{}.cells(),
          .counts_plies = true,
          .small_lead = 12};
}

std::shared_ptr<const Book> open_book(const GameOptions& options, Size size) {
  if (!options.book) {
    if (options.no_book || size != Size{}) return nullptr;
    return {std::shared_ptr<void>(), &Book::built_in()};  // no one need own it
  }
  return blaming("`book` " + *options.book, [&] {
    auto book = std::make_shared<const Book>(read_whole_file(*options.book));
    if (book->size() == size) return book;
    throw InputError(fmt::format("the book is for another board; add `size={}x{}`",
                                 book->size().width, book->size().height));
  });
}

}  // namespace plywood::connect4
