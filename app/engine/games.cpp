#include "app/engine/games.hpp"

#include <fmt/format.h>

#include "app/errors.hpp"
#include "games/text.hpp"

namespace plywood::app {

// Each is in the file of its name, beside this one.
std::unique_ptr<Engine> make_chess(const GameOptions& options);
std::unique_ptr<Engine> make_connect4(const GameOptions& options);
std::unique_ptr<Engine> make_tictactoe(const GameOptions& options);
std::unique_ptr<Engine> make_kalah(const GameOptions& options);
std::unique_ptr<Engine> make_pentago(const GameOptions& options);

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

std::string game_names() {
  std::vector<std::string_view> names;
  for (const GameEntry& game : all_games()) names.push_back(game.name);
  return fmt::to_string(fmt::join(names, ", "));
}

const GameEntry& game_named(std::string_view name) {
  for (const GameEntry& game : all_games()) {
    if (game.name == name) return game;
  }
  throw WrongCall(
      fmt::format("--game: there is no game {}; choose from {}", quote(name), game_names()));
}

}  // namespace plywood::app
