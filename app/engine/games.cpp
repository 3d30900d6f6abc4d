#include "app/engine/games.hpp"

#include <fmt/format.h>

#include "app/errors.hpp"
#include "games/text.hpp"

namespace plywood::app {

const std::vector<GameEntry>& all_games() {
  static const std::vector<GameEntry> games{
      {"chess", make_chess, {"--eval", "--chess960", "--book", "--syzygy"}},
      {"connect4", make_connect4, {"--size", "--zero-based", "--book"}},
      {"tictactoe", make_tictactoe, {}},
      {"kalah", make_kalah, {"--size", "--rules"}},
      {"pentago", make_pentago, {}},
  };
  return games;
}

const GameEntry& game_named(std::string_view name) {
  std::vector<std::string_view> names;
  for (const GameEntry& game : all_games()) {
    if (game.name == name) return game;
    names.push_back(game.name);
  }
  throw WrongCall(fmt::format("--game: there is no game {}; choose from {}", quote(name),
                              fmt::join(names, ", ")));
}

}  // namespace plywood::app
