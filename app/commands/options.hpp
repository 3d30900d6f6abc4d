// The command line, parsed. Options that were not given are empty, so that defaults can depend on
// one another.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/benchmark/plan.hpp"
#include "app/cluster/cluster.hpp"
#include "app/engine/engine.hpp"
#include "app/engine/games.hpp"
#include "app/records/inputs.hpp"
#include "app/records/output.hpp"

namespace plywood::app {

inline constexpr int most_threads = 4096;

struct Options {
  std::string command;
  std::map<std::string, std::string, std::less<>> given;  ///< values as typed, by long name
  Cluster* cluster = nullptr;

  std::string game;
  GameOptions game_options;
  InputOptions input;
  OutputOptions output;

  std::optional<SearchKind> search;
  std::optional<int> threads;
  std::optional<int> jobs;
  std::optional<std::size_t> table_bytes;
  Limits limits;

  Evaluation evaluation = Evaluation::strong;
  bool full_width = false;
  UctOptions uct;
  std::size_t multipv = 1;
  bool white_view = false;

  bool weak = false;
  bool all_moves = false;
  bool divide = false;
  std::optional<int> book_plies;
  std::array<std::string, 2> players;
  std::optional<int> level;
  std::optional<std::string> summary_path;
  BenchOptions bench;

  /// Throws WrongCall if any of `names` was given: "NAME does not apply `where`".
  void refuse(const std::vector<std::string_view>& names, std::string_view where) const;
};

/// One option, as some commands take it.
struct OptionSpec {
  std::string_view name;
  std::string_view value_name;  ///< empty for a flag
  std::string_view help;
  /// Throws InputError with the cause.
  void (*apply)(Options& options, const std::string& value);
};

/// The option's usual meaning.
const OptionSpec& option(std::string_view name);

/// The game that the options name. Throws WrongCall if one of them belongs to another game.
std::unique_ptr<Engine> make_engine(const Options& options);

/// Accepts `k`, `M` and `G`.
std::optional<std::uint64_t> to_count(std::string_view text);

// Values. Each throws InputError with the cause.
std::uint64_t read_count(std::string_view text, std::uint64_t least, std::uint64_t most);
SearchKind read_search(std::string_view text);
Evaluation read_evaluation(std::string_view text);
OutputFormat read_format(std::string_view text, const std::vector<OutputFormat>& choices);
double read_real(std::string_view text, double least, double most);
/// Returns the index of `text` among the choices.
std::size_t read_choice(std::string_view text, const std::vector<std::string_view>& choices);

}  // namespace plywood::app
