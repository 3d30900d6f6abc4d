#include "app/options/options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "app/options/values.hpp"

namespace plywood::app {
namespace {

using Value = const std::string&;

}  // namespace

Options Options::operator+(const Options& more) const {
  Options all = *this;
  all.insert(all.end(), more.begin(), more.end());
  return all;
}

Options Options::filtered(Names names, bool keeps_them) const {
  Options kept = *this;
  std::erase_if(kept, [&](const Option& option) {
    return (std::ranges::count(names, option.name) > 0) != keeps_them;
  });
  return kept;
}

Option flag(std::string_view name, std::string help, bool& target) {
  return {name, "", std::move(help), [&target](Value) { target = true; }};
}

// clang-format off
Options game_options(GameOptions& game) {
  return {
    {"--game", "NAME", fmt::to_string(fmt::join(BuiltInGame::names(), ", ")), [&](Value v) { game.name = v; }},
    {"--size", "WxH", "Connect Four: columns x rows, 4x4 to 12x9 or 9x13 (7x6). Kalah: pits x stones (6x4)",
     [&](Value v) { game.size = v; }},
    {"--inarow", "N", "Connect Four: the length of the line that wins, 3 to 6 (4)",
     [&](Value v) { game.inarow = read_int(v, 3, 6); }},
    {"--rules", "NAME", "Kalah: standard (the default), empty-capture or sweep",
     [&](Value v) { game.rules = v; }},
    flag("--zero-based", "Connect Four: columns count from 0, in and out", game.zero_based),
    flag("--chess960", "chess: castling is written king takes rook", game.chess960),
    {"--book", "FILE", "an opening book: Polyglot for chess, or one made by `plywood book`",
     [&](Value v) { game.book = v; }},
    flag("--no-book", "search even positions that a book has", game.no_book),
    {"--syzygy", "DIR", "chess: a folder of Syzygy tablebases", [&](Value v) { game.syzygy = v; }},
  };
}

Options engine_options(EngineOptions& engine) {
  return {
    {"--search", "NAME", "minimax, textbook, alphabeta, lazy-smp, ybw or mcts (default: the game's fastest)",
     [&](Value v) { engine.algorithm = read_algorithm(v); }},
    {"--threads", "N", "threads on one position",
     [&](Value v) { engine.threads = read_int(v, 1, most_threads); }},
    {"--jobs", "N", "positions at once",
     [&](Value v) { engine.jobs = read_int(v, 1, most_threads); }},
    {"--hash", "MIB", "the size of one table",
     [&](Value v) { engine.table_bytes = read_mebibytes(v); }},
    flag("--full-width", "chess: no forward pruning or reductions before quiescence", engine.full_width),
    {"--eval", "NAME", "chess: fast (piece-square tables) or strong (default)",
     [&](Value v) { engine.evaluation = read_evaluation(v); }},
    flag("--ordering", "textbook: try the likeliest moves first", engine.ordering),
    flag("--transpositions", "textbook: remember searched positions in a table", engine.transpositions),
    {"--leaves", "HOW", "mcts: playout or evaluate (default: the game's stronger way)",
     [&](Value v) { engine.leaves = read_leaves(v); }},
    {"--seed", "N", "mcts: seeds its random choices (default 1)",
     [&](Value v) { engine.seed = read_count(v, 0, UINT64_MAX); }},
    {"--exploration", "C", "mcts: how much to favour moves that were tried little (default 1)",
     [&](Value v) { engine.exploration = static_cast<float>(read_real(v, 0, 1000)); }},
  };
}

Options limit_options(Limits& limits) {
  return {
    {"--depth", "N", "plies to search", [&](Value v) { limits.depth = read_int(v, 1, max_depth); }},
    {"--nodes", "N", "nodes for each position, such as 500k or 2M",
     [&](Value v) { limits.nodes = read_count(v, 1, largest_count); }},
    {"--time", "SECONDS", "time for each position",
     [&](Value v) { limits.time = Seconds(read_real(v, 1e-6, 1e9)); }},
    {"--playouts", "N", "mcts: playouts for each position",
     [&](Value v) { limits.playouts = read_count(v, 1, largest_count); }},
  };
}
// clang-format on

Option encoding_option(std::optional<std::string>& encoding) {
  return {"--encoding", "NAME", "of the files, such as cp1251 (default: UTF-8, UTF-16 or Latin-1)",
          [&](Value v) { encoding = v; }};
}

}  // namespace plywood::app
