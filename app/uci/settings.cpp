#include "app/uci/settings.hpp"

#include <fmt/format.h>

#include "app/options/values.hpp"
#include "app/uci/parsing.hpp"
#include "core/text/text.hpp"
#include "library/plywood/levels.hpp"

namespace plywood::app::uci {
namespace {

using Value = std::string_view;

struct UciOption {
  std::string_view name;
  std::string_view declaration;
  void (*set)(Settings&, Value);
};

bool read_check(Value value) { return read_choice(to_lower(value), {"false", "true"}) == 1; }

std::optional<std::string> read_path(Value value) {
  if (value.empty() || value == "<empty>") return std::nullopt;
  return std::string(value);
}

/// GUIs and scripts know Stockfish's scale, on which 20 is full strength.
std::optional<int> read_skill(Value value) {
  constexpr int full_strength = 20;
  const int skill = read_int(value, 0, full_strength);
  if (skill == full_strength) return std::nullopt;
  return std::min(1 + skill / 2, top_level);
}

// clang-format off
constexpr auto all_options = std::to_array<UciOption>({
  {"Threads", "spin default 1 min 1 max 1024",
   [](Settings& s, Value v) { s.engine.threads = read_int(v, 1, 1024); }},
  {"Hash", "spin default 16 min 1 max 1048576",
   [](Settings& s, Value v) { s.engine.table_bytes = read_count(v, 1, 1 << 20) * mebibyte; }},
  {"MultiPV", "spin default 1 min 1 max 256",
   [](Settings& s, Value v) { s.lines = read_count(v, 1, 256); }},
  {"Ponder", "check default false",  // it only tells the GUI that `go ponder` is understood
   [](Settings&, Value v) { read_check(v); }},
  {"Move Overhead", "spin default 10 min 0 max 10000",
   [](Settings& s, Value v) { s.overhead = Seconds(read_real(v, 0, 10'000) / 1000); }},
  {"Skill Level", "spin default 20 min 0 max 20",
   [](Settings& s, Value v) { s.level = read_skill(v); }},
  {"Seed", "spin default 0 min 0 max 2147483647",
   [](Settings& s, Value v) { s.seed = read_count(v, 0, INT32_MAX); }},
  {"UCI_Chess960", "check default false",
   [](Settings& s, Value v) { s.game.chess960 = read_check(v); }},
  {"UCI_ShowWDL", "check default false",
   [](Settings& s, Value v) { s.shows_wdl = read_check(v); }},
  {"SyzygyPath", "string default <empty>",
   [](Settings& s, Value v) { s.game.syzygy = read_path(v); }},
  {"OwnBook", "check default true",
   [](Settings& s, Value v) { s.own_book = read_check(v); }},
  {"BookFile", "string default <empty>",
   [](Settings& s, Value v) { s.game.book = read_path(v); }},
  {"Search", "combo default lazy-smp var lazy-smp var ybw var mcts var alphabeta var textbook var minimax",
   [](Settings& s, Value v) { s.engine.algorithm = read_algorithm(to_lower(v)); }},
  {"Leaves", "combo default evaluate var evaluate var playout",
   [](Settings& s, Value v) { s.engine.leaves = read_leaves(to_lower(v)); }},
  {"Eval", "combo default strong var strong var fast",
   [](Settings& s, Value v) { s.engine.evaluation = read_evaluation(to_lower(v)); }},
  {"FullWidth", "check default false",
   [](Settings& s, Value v) { s.engine.full_width = read_check(v); }},
});
// clang-format on

}  // namespace

std::string as_uci_option(std::string_view keyword, std::string_view /*value*/) {
  constexpr auto names =
      std::to_array<std::pair<std::string_view, std::string_view>>({{"threads", "Threads"},
                                                                    {"hash", "Hash"},
                                                                    {"chess960", "UCI_Chess960"},
                                                                    {"syzygy", "SyzygyPath"},
                                                                    {"book", "BookFile"}});
  for (const auto& [known, name] : names) {
    if (known == keyword) return std::string(name);
  }
  return std::string(keyword);
}

std::string describe_options() {
  std::string text = "option name Clear Hash type button\n";
  for (const UciOption& option : all_options) {
    text += fmt::format("option name {} type {}\n", option.name, option.declaration);
  }
  return text;
}

void set_option(std::string_view arguments, Settings& settings) {
  take_until(arguments, "name");
  const std::string name = take_until(arguments, "value");
  for (const UciOption& option : all_options) {
    if (to_lower(option.name) == to_lower(name)) return option.set(settings, trim(arguments));
  }
  throw InputError(fmt::format("there is no option {}", quote(name)));
}

}  // namespace plywood::app::uci
