#include "app/commands/options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "app/errors.hpp"
#include "games/input_error.hpp"
#include "games/text.hpp"

namespace plywood::app {

namespace {

using Value = const std::string&;

constexpr std::uint64_t largest_count = 1'000'000'000'000'000'000;

std::optional<double> to_real(std::string_view text) {
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size() || !std::isfinite(value)) {
    return std::nullopt;
  }
  return value;
}

int read_int(std::string_view text, int least, int most) {
  return static_cast<int>(
      read_count(text, static_cast<std::uint64_t>(least), static_cast<std::uint64_t>(most)));
}

Shard read_shard(std::string_view text) {
  const auto parts = split(text, "/");
  if (parts.size() != 2) throw InputError(fmt::format("{} is not I/N, such as 1/4", quote(text)));
  const std::uint64_t count = read_count(parts[1], 1, largest_count);
  return {read_count(parts[0], 1, count), count};
}

InputFormat read_input_format(std::string_view text) {
  using enum InputFormat;
  constexpr std::array formats{detect, lines, lines, lines, lines, lines,
                               lines,  table, table, table, pgn};
  return formats.at(read_choice(
      text, {"auto", "lines", "fen", "epd", "moves", "grid", "uci", "table", "csv", "tsv", "pgn"}));
}

// clang-format off
constexpr auto usual_specs = std::to_array<OptionSpec>({
  {"--size", "WxH", "Connect Four: columns x rows, 4x4 to 9x8 (7x6). Kalah: pits x stones (6x4)",
   [](Options& o, Value v) { o.game_options.size = v; }},
  {"--rules", "NAME", "Kalah: standard (the default), empty-capture or sweep",
   [](Options& o, Value v) { o.game_options.rules = v; }},
  {"--zero-based", "", "Connect Four: columns count from 0, in and out",
   [](Options& o, Value) { o.game_options.zero_based = true; }},
  {"--chess960", "", "chess: castling is written king takes rook",
   [](Options& o, Value) { o.game_options.chess960 = true; }},
  {"--book", "FILE", "an opening book: Polyglot for chess, or one made by `plywood book`",
   [](Options& o, Value v) { o.game_options.book = v; }},
  {"--syzygy", "DIR", "chess: a folder of Syzygy tablebases",
   [](Options& o, Value v) { o.game_options.syzygy = v; }},
  {"--no-book", "", "search even positions that a book has",
   [](Options& o, Value) { o.game_options.no_book = true; }},

  {"--search", "NAME", "minimax, alphabeta, lazy-smp, ybw or mcts (default: the game's fastest)",
   [](Options& o, Value v) { o.search = read_search(v); }},
  {"--threads", "N", "threads on one position",
   [](Options& o, Value v) { o.threads = read_int(v, 1, most_threads); }},
  {"--jobs", "N", "positions at once",
   [](Options& o, Value v) { o.jobs = read_int(v, 1, most_threads); }},
  {"--hash", "MIB", "the size of one table",
   [](Options& o, Value v) { o.table_bytes = read_count(v, 1, 1ULL << 32) * mebibyte; }},

  {"--depth", "N", "plies to search",
   [](Options& o, Value v) { o.limits.depth = read_int(v, 1, max_depth); }},
  {"--nodes", "N", "nodes for each position, such as 500k or 2M",
   [](Options& o, Value v) { o.limits.nodes = read_count(v, 1, largest_count); }},
  {"--time", "SECONDS", "time for each position",
   [](Options& o, Value v) { o.limits.time = Seconds(read_real(v, 1e-6, 1e9)); }},
  {"--playouts", "N", "mcts: playouts for each position",
   [](Options& o, Value v) { o.limits.playouts = read_count(v, 1, largest_count); }},
  {"--seed", "N", "mcts: seeds the random playouts (default 1)",
   [](Options& o, Value v) { o.uct.seed = read_count(v, 0, UINT64_MAX); }},
  {"--exploration", "C", "mcts: how much to favour moves that were tried little (default 1)",
   [](Options& o, Value v) { o.uct.exploration = static_cast<float>(read_real(v, 0, 1000)); }},

  {"--full-width", "", "no forward pruning or reductions before quiescence",
   [](Options& o, Value) { o.full_width = true; }},
  {"--eval", "NAME", "chess: fast (piece-square tables) or strong (default)",
   [](Options& o, Value v) { o.evaluation = read_evaluation(v); }},
  {"--multipv", "N", "how many of the best moves to score (default 1)",
   [](Options& o, Value v) { o.multipv = read_count(v, 1, 512); }},
  {"--pov", "WHO", "whose view scores take: side (to move, the default) or white",
   [](Options& o, Value v) { o.white_view = read_choice(v, {"side", "white"}) == 1; }},
  {"--weak", "", "only win, draw or loss, which is faster",
   [](Options& o, Value) { o.weak = true; }},
  {"--all-moves", "", "a score for every legal move",
   [](Options& o, Value) { o.all_moves = true; }},
  {"--divide", "", "a count for each first move",
   [](Options& o, Value) { o.divide = true; }},

  {"--input-format", "NAME", "lines, table or pgn (default: told by content)",
   [](Options& o, Value v) { o.input.format = read_input_format(v); }},
  {"--column", "NAME", "the column of a table that holds the positions",
   [](Options& o, Value v) { o.input.column = v; }},
  {"--shard", "I/N", "only every Nth input, from the Ith",
   [](Options& o, Value v) { o.input.shard = read_shard(v); }},
  {"--limit", "N", "stop after N inputs",
   [](Options& o, Value v) { o.input.limit = read_count(v, 0, largest_count); }},
  {"--format", "NAME", "table, jsonl, csv or plain (default: by the file's ending, else table)",
   [](Options& o, Value v) {
     using enum OutputFormat;
     o.output.format = read_format(v, {table, jsonl, csv, plain});
   }},
  {"--output", "FILE", "write the results to FILE",
   [](Options& o, Value v) { o.output.path = v; }},
  {"--force", "", "overwrite FILE",
   [](Options& o, Value) { o.output.force = true; }},
  {"--resume", "", "carry on where the run that wrote FILE stopped",
   [](Options& o, Value) { o.output.resume = true; }},
});
// clang-format on

}  // namespace

void Options::refuse(const std::vector<std::string_view>& names, std::string_view where) const {
  for (const std::string_view name : names) {
    if (given.contains(name)) throw WrongCall(fmt::format("{} does not apply {}", name, where));
  }
}

const OptionSpec& option(std::string_view name) {
  static const std::string games = game_names();
  static const OptionSpec game{"--game", "NAME", games, [](Options& o, Value v) { o.game = v; }};
  if (name == game.name) return game;
  for (const OptionSpec& spec : usual_specs) {
    if (spec.name == name) return spec;
  }
  throw std::logic_error(fmt::format("no option {}", name));
}

std::unique_ptr<Engine> make_engine(const Options& options) {
  const GameEntry& game = game_named(options.game);
  if (options.game_options.no_book) options.refuse({"--book"}, "with --no-book");
  for (const GameEntry& other : all_games()) {
    for (const std::string_view name : other.own_options) {
      if (std::find(game.own_options.begin(), game.own_options.end(), name) !=
          game.own_options.end()) {
        continue;
      }
      options.refuse({name}, fmt::format("to {} (see --game)", game.name));
    }
  }
  return game.make(options.game_options);
}

std::optional<std::uint64_t> to_count(std::string_view text) {
  if (const auto whole = to_integer<std::uint64_t>(text)) return whole;
  const std::size_t suffix =
      text.empty() ? std::string_view::npos : std::string_view("kmg").find(to_lower(text.back()));
  double scale = 1;
  if (suffix != std::string_view::npos) {
    scale = std::pow(1000, suffix + 1);
    text.remove_suffix(1);
  }
  const double count = to_real(text).value_or(-1) * scale;
  if (count < 0 || count > 1e18 || std::abs(count - std::round(count)) > 1e-3) return std::nullopt;
  return static_cast<std::uint64_t>(std::round(count));
}

std::uint64_t read_count(std::string_view text, std::uint64_t least, std::uint64_t most) {
  const auto count = to_count(text);
  if (!count || *count < least || *count > most) {
    throw InputError(
        fmt::format("{} is not a whole number from {} to {}", quote(text), least, most));
  }
  return *count;
}

SearchKind read_search(std::string_view text) {
  return static_cast<SearchKind>(
      read_choice(text, {"minimax", "alphabeta", "lazy-smp", "ybw", "mcts"}));
}

Evaluation read_evaluation(std::string_view text) {
  return static_cast<Evaluation>(read_choice(text, {"fast", "strong"}));
}

OutputFormat read_format(std::string_view text, const std::vector<OutputFormat>& choices) {
  std::vector<std::string_view> names;
  names.reserve(choices.size());
  for (const OutputFormat format : choices) names.push_back(name_of(format));
  return choices[read_choice(text, names)];
}

double read_real(std::string_view text, double least, double most) {
  const auto value = to_real(text);
  if (!value || *value < least || *value > most) {
    throw InputError(fmt::format("{} is not a number from {} to {}", quote(text), least, most));
  }
  return *value;
}

std::size_t read_choice(std::string_view text, const std::vector<std::string_view>& choices) {
  const auto found = std::find(choices.begin(), choices.end(), text);
  if (found == choices.end()) {
    throw InputError(fmt::format("{} is not one of {}", quote(text), fmt::join(choices, ", ")));
  }
  return static_cast<std::size_t>(found - choices.begin());
}

}  // namespace plywood::app
