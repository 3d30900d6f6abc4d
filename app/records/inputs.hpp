// Everything that a command was given to read, as one numbered stream of items.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/engine/engine.hpp"
#include "app/records/item.hpp"
#include "app/records/line_reader.hpp"

namespace plywood::app {

enum class InputFormat : std::uint8_t { detect, lines, table, pgn };

/// Every `count`th input, from the `first`th.
struct Shard {
  std::uint64_t first = 1;
  std::uint64_t count = 1;

  bool holds(std::uint64_t number) const { return (number - 1) % count == first - 1; }
};

struct InputOptions {
  std::vector<std::string> arguments{};
  InputFormat format = InputFormat::detect;
  std::optional<std::string> column{};
  Shard shard{};
  std::optional<std::uint64_t> limit{};
  bool reads_games = false;  ///< the game is chess, so an input may be PGN
  bool chess960 = false;
  bool whole_games = false;  ///< an item marks each game's end, and `limit` counts games
};

std::string neither_file_nor_position(std::string_view argument, std::string_view cause);

class Inputs {
 public:
  /// Throws WrongCall if a file cannot be opened.
  Inputs(InputOptions options, const Engine& engine, const AbortFlag& stop);
  Inputs(const Inputs&) = delete;
  Inputs& operator=(const Inputs&) = delete;
  ~Inputs();

  bool is_one_typed_position() const;
  bool includes(const struct stat& file) const;

  /// The other columns of all tables. For a pipe this waits for its first lines.
  std::vector<std::string> columns();
  /// Is one of them PGN? Ask for the columns first.
  bool has_games() const { return has_games_; }

  std::optional<Item> next();

 private:
  struct Input;

  void open(Input& input);
  std::optional<Item> next_of(Input& input);

  InputOptions options_;
  const Engine& engine_;
  const AbortFlag& stop_;
  std::vector<Input> inputs_;
  std::size_t current_ = 0;
  Numbering numbering_;
  bool has_games_ = false;
  std::uint64_t delivered_ = 0;
  std::uint64_t total_bytes_ = 0;
  std::uint64_t finished_bytes_ = 0;
};

}  // namespace plywood::app
