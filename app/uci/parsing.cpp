#include "app/uci/parsing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "app/commands/options.hpp"
#include "games/chess/notation.hpp"
#include "games/input_error.hpp"
#include "games/text.hpp"

namespace plywood::app::uci {

namespace {

using Value = std::string_view;

struct Option {
  std::string_view name;
  std::string_view declaration;
  void (*set)(Settings&, Value);
};

bool read_check(Value value) { return read_choice(to_lower(value), {"false", "true"}) == 1; }

std::optional<std::string> read_path(Value value) {
  if (value.empty() || value == "<empty>") return std::nullopt;
  return std::string(value);
}

// clang-format off
constexpr auto all_options = std::to_array<Option>({
  {"Threads", "spin default 1 min 1 max 1024",
   [](Settings& s, Value v) { s.equipment.threads = static_cast<int>(read_count(v, 1, 1024)); }},
  {"Hash", "spin default 16 min 1 max 1048576",
   [](Settings& s, Value v) { s.equipment.table_bytes = read_count(v, 1, 1 << 20) * mebibyte; }},
  {"MultiPV", "spin default 1 min 1 max 256",
   [](Settings& s, Value v) { s.lines = read_count(v, 1, 256); }},
  {"Ponder", "check default false",  // it only tells the GUI that `go ponder` is understood
   [](Settings&, Value v) { read_check(v); }},
  {"Move Overhead", "spin default 10 min 0 max 10000",
   [](Settings& s, Value v) { s.overhead = Seconds(read_real(v, 0, 10'000) / 1000); }},
  {"UCI_Chess960", "check default false",
   [](Settings& s, Value v) { s.equipment.chess960 = read_check(v); }},
  {"SyzygyPath", "string default <empty>",
   [](Settings& s, Value v) { s.equipment.syzygy = read_path(v); }},
  {"OwnBook", "check default true",
   [](Settings& s, Value v) { s.own_book = read_check(v); }},
  {"BookFile", "string default <empty>",
   [](Settings& s, Value v) { s.equipment.book = read_path(v); }},
  {"Search", "combo default lazy-smp var lazy-smp var ybw var mcts var alphabeta var minimax",
   [](Settings& s, Value v) { s.equipment.search = read_search(to_lower(v)); }},
  {"Eval", "combo default strong var strong var fast",
   [](Settings& s, Value v) { s.equipment.evaluation = read_evaluation(to_lower(v)); }},
  {"FullWidth", "check default false",
   [](Settings& s, Value v) { s.equipment.full_width = read_check(v); }},
});
// clang-format on

/// Removes the words up to and including `keyword`, and returns those before it.
std::string take_until(std::string_view& text, std::string_view keyword) {
  std::string words;
  for (auto word = take_word(text); !word.empty() && word != keyword; word = take_word(text)) {
    (words += words.empty() ? "" : " ") += word;
  }
  return words;
}

std::optional<chess::Move> legal_move(const chess::Position& position, std::string_view text) {
  try {
    return chess::read_move(position, text);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

/// The numbers of a `go` command, by the word before each.
class Numbers {
 public:
  void set(std::string_view name, std::int64_t value) { values_[name] = value; }

  std::optional<std::int64_t> get(std::string_view name, std::int64_t least,
                                  std::int64_t most) const {
    const auto found = values_.find(name);
    if (found == values_.end()) return std::nullopt;
    return std::clamp(found->second, least, most);
  }
  std::optional<int> count(std::string_view name, int least, int most) const {
    const auto value = get(name, least, most);
    return value ? std::optional(static_cast<int>(*value)) : std::nullopt;
  }
  std::optional<Seconds> time(std::string_view name) const {
    const auto value = get(name, 0, 1'000'000'000'000);
    return value ? std::optional(Seconds(static_cast<double>(*value) / 1000)) : std::nullopt;
  }

 private:
  std::map<std::string_view, std::int64_t> values_;
};

std::optional<GameClock> read_clock(const Numbers& numbers, chess::Colour side, Seconds overhead) {
  const bool white = side == chess::white;
  // Given only the opponent's clock, that is the best guess at our own.
  auto remaining = numbers.time(white ? "wtime" : "btime");
  if (!remaining) remaining = numbers.time(white ? "btime" : "wtime");
  if (!remaining) return std::nullopt;
  const auto moves = numbers.count("movestogo", 0, 1000);
  return GameClock{*remaining, numbers.time(white ? "winc" : "binc").value_or(Seconds(0)),
                   moves > 0 ? moves : std::nullopt, overhead};
}

}  // namespace

std::string describe_options() {
  std::string text = "option name Clear Hash type button\n";
  for (const Option& option : all_options) {
    text += fmt::format("option name {} type {}\n", option.name, option.declaration);
  }
  return text;
}

void set_option(std::string_view arguments, Settings& settings) {
  take_until(arguments, "name");
  const std::string name = take_until(arguments, "value");
  for (const Option& option : all_options) {
    if (to_lower(option.name) == to_lower(name)) return option.set(settings, trim(arguments));
  }
  throw InputError(fmt::format("there is no option {}", quote(name)));
}

ChessRoot read_position(std::string_view arguments, bool chess960) {
  const std::string_view kind = take_word(arguments);
  const std::string fen = take_until(arguments, "moves");
  if (kind != "startpos" && kind != "fen") throw InputError("startpos or fen must come first");
  const chess::Chess game;
  ChessRoot root{chess::read_fen(kind == "fen" ? fen : chess::start_fen, chess960).position};
  for (const std::string_view move : split(arguments)) {
    if (move == "0000" && !root.position.checkers()) {
      root = {root.position.after_pass()};
    } else {
      root.play(game, chess::read_move(root.position, move));
    }
  }
  return root;
}

Go read_go(std::string_view arguments, const chess::Position& position, Seconds overhead) {
  Go go;
  Numbers numbers;
  std::string_view keyword;
  for (const std::string_view word : split(arguments)) {
    const auto move = keyword == "searchmoves" ? legal_move(position, word) : std::nullopt;
    if (const auto number = to_integer<std::int64_t>(word)) {
      numbers.set(keyword, *number);
    } else if (move) {
      if (std::find(go.only_moves.begin(), go.only_moves.end(), *move) == go.only_moves.end()) {
        go.only_moves.push_back(*move);
      }
    } else if (word.find_first_of("12345678") == std::string_view::npos) {  // not an illegal move
      keyword = word;
    }
    go.infinite = go.infinite || word == "infinite";
    go.ponder = go.ponder || word == "ponder";
  }
  go.limits = {.depth = numbers.count("depth", 1, max_depth),
               .nodes = numbers.get("nodes", 1, INT64_MAX),
               .time = numbers.time("movetime")};
  go.mate = numbers.count("mate", 1, max_depth / 2);
  go.clock = read_clock(numbers, position.side(), overhead);
  go.infinite = go.infinite || (!go.ponder && !go.is_bounded());
  return go;
}

}  // namespace plywood::app::uci
