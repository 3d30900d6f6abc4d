#pragma once

#include <memory>
#include <string>

#include "app/engine/engine.hpp"
#include "games/connect4/book.hpp"
#include "games/connect4/notation.hpp"

namespace plywood::app {

struct Connect4Setup {
  connect4::Notation notation;
  std::shared_ptr<const connect4::Book> book;
};

/// The part of the Connect Four engine that is the same for every geometry: reading and drawing.
class Connect4Board : public Engine {
 public:
  explicit Connect4Board(const connect4::Notation& notation) : notation_(notation) {}

  Problem read(std::string_view text) const override;
  int position_column_rank(std::string_view name) const override;
  LineRole role_of(std::string_view line) const override;
  int grid_rows() const override { return notation_.size.height; }
  std::vector<std::string> move_names() const override;
  std::string draw(const Problem& problem, const std::vector<std::string>& notes,
                   Palette palette) const override;
  std::string player_name(Side side) const override {
    return side == Side::first ? "first player" : "second player";
  }
  std::string player_label(Side side) const override {
    return player_name(side) + (side == Side::first ? " (x)" : " (o)");
  }
  SearchKind default_search() const override { return SearchKind::ybw; }

 private:
  virtual Problem problem_of(const connect4::Grid& grid, std::string normalised) const = 0;
  virtual connect4::Grid grid_in(const Problem& problem) const = 0;

  connect4::Notation notation_;
};

// A file each, so that they compile in parallel.
std::unique_ptr<Engine> make_standard_connect4(const Connect4Setup& setup);
std::unique_ptr<Engine> make_narrow_connect4(const Connect4Setup& setup);
std::unique_ptr<Engine> make_wide_connect4(const Connect4Setup& setup);

}  // namespace plywood::app
