// The games that the command line knows.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/engine/engine.hpp"

namespace plywood::app {

struct GameOptions {
  std::optional<std::string> size{};
  std::optional<std::string> rules{};
  bool zero_based = false;
  bool chess960 = false;
  std::optional<std::string> book{};
  std::optional<std::string> syzygy{};
  bool no_book = false;
};

struct GameEntry {
  std::string_view name;
  /// Throws WrongCall for a bad value.
  std::unique_ptr<Engine> (*make)(const GameOptions&);
  /// The options that apply to this game, of those that do not apply to all.
  std::vector<std::string_view> own_options;
};

const std::vector<GameEntry>& all_games();
/// "chess, connect4, …"
std::string game_names();
/// Throws WrongCall for an unknown name.
const GameEntry& game_named(std::string_view name);

/// Searches a tree of leaf values such as `[[2,3],[5,9]]` to its leaves. Throws InputError.
SearchTree textbook_tree(std::string_view text, const TreeRequest& request, Budget& budget);

}  // namespace plywood::app
