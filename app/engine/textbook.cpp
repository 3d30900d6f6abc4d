#include "games/textbook/textbook.hpp"

#include "app/engine/games.hpp"
#include "app/engine/search_tree.hpp"

namespace plywood::app {

SearchTree textbook_tree(std::string_view text, const TreeRequest& request, Budget& budget) {
  using textbook::Textbook;
  const Textbook game(text);
  TreeRequest to_the_leaves = request;
  to_the_leaves.depth = game.height();
  return search_tree<OwnEvaluator<Textbook>>(
      game, {Textbook::start()}, to_the_leaves, budget,
      [](Textbook::Position /*at*/, Textbook::Move move) { return std::to_string(move + 1); });
}

}  // namespace plywood::app
