#include "app/uci/parsing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "app/options/values.hpp"
#include "core/text/text.hpp"

namespace plywood::app::uci {
namespace {

constexpr auto takes_number = std::to_array<std::string_view>(
    {"depth", "nodes", "movetime", "mate", "perft", "wtime", "btime", "winc", "binc", "movestogo"});
constexpr auto takes_none = std::to_array<std::string_view>({"infinite", "ponder", "searchmoves"});

bool is_keyword(std::string_view word) {
  return std::ranges::count(takes_number, word) + std::ranges::count(takes_none, word) > 0;
}

/// The numbers of a `go` command, by the word before each.
struct Numbers : std::map<std::string_view, double> {
  template <class Number>
  std::optional<Number> get(std::string_view name, Number least, Number most) const {
    if (!contains(name)) return std::nullopt;
    return static_cast<Number>(
        std::clamp<double>(at(name), static_cast<double>(least), static_cast<double>(most)));
  }

  std::optional<Seconds> time(std::string_view name) const {
    const auto milliseconds = get(name, 0.0, 1e11);
    return milliseconds ? std::optional(Seconds(*milliseconds / 1000)) : std::nullopt;
  }
};

double men_on(const Position& position) {
  const std::string fen = position.diagram();
  const auto is_man = [](char sign) { return sign != '/' && !is_digit(sign); };
  return static_cast<double>(std::ranges::count_if(split(fen)[0], is_man));
}

std::optional<GameClock> read_clock(const Numbers& numbers, const Position& position,
                                    Seconds overhead) {
  const bool white = position.side_to_move() == Side::first;
  // Given only the opponent's clock, that is the best guess at our own.
  auto remaining = numbers.time(white ? "wtime" : "btime");
  if (!remaining) remaining = numbers.time(white ? "btime" : "wtime");
  if (!remaining) return std::nullopt;
  const auto moves = numbers.get("movestogo", 0, 1000);
  return GameClock{*remaining, numbers.time(white ? "winc" : "binc").value_or(Seconds(0)),
                   moves > 0 ? moves : std::nullopt, overhead,
                   men_on(position) / men_on(position.game().start())};
}

/// The words up to the next keyword.
std::vector<std::string_view> take_values(std::string_view& text) {
  std::vector<std::string_view> values;
  for (std::string_view rest = text;; text = rest) {
    const std::string_view word = take_word(rest);
    if (word.empty() || is_keyword(word)) return values;
    values.push_back(word);
  }
}

/// Only the first few are worth telling.
void complain(Go& go, std::string complaint) {
  if (go.complaints.size() < 5) go.complaints.push_back(std::move(complaint));
}

void add_move(std::string_view text, const Position& position, Go& go) try {
  const std::string name = position.read_move(text).name;
  if (std::ranges::count(go.only_moves, name) == 0) go.only_moves.push_back(name);
} catch (const InputError& error) {
  complain(go, error.what());
}

/// Returns whether all of it was understood.
bool read_words(std::string_view text, const Position& position, Go& go, Numbers& numbers) {
  bool is_understood = true;
  std::string_view keyword;
  do {
    const auto values = take_values(text);
    const std::size_t wanted = std::ranges::count(takes_number, keyword);
    const auto number = wanted == 1 && !values.empty() ? to_real(values[0]) : std::nullopt;
    if (number) numbers[keyword] = *number;
    if (keyword == "searchmoves") {
      for (const std::string_view move : values) add_move(move, position, go);
    } else if (wanted == 1 && !number) {
      complain(go, fmt::format("{} needs a number", keyword));
      is_understood = false;
    } else if (values.size() > wanted) {
      complain(go, quote(values[wanted]) + " is not understood");
      is_understood = false;
    }
    go.infinite = go.infinite || keyword == "infinite";
    go.ponder = go.ponder || keyword == "ponder";
  } while (!(keyword = take_word(text)).empty());
  return is_understood;
}

}  // namespace

std::string take_until(std::string_view& text, std::string_view keyword) {
  std::string words;
  for (auto word = take_word(text); !word.empty() && word != keyword; word = take_word(text)) {
    (words += words.empty() ? "" : " ") += word;
  }
  return words;
}

Position read_position(std::string_view arguments, const BuiltInGame& chess) {
  const std::string_view kind = take_word(arguments);
  const std::string fen = take_until(arguments, "moves");
  if (kind != "startpos" && kind != "fen") throw InputError("startpos or fen must come first");
  if (kind == "startpos" && !fen.empty()) throw InputError("the word moves must follow startpos");
  Position position(chess, kind == "fen" ? fen : "start", TextForm::bare);
  for (auto move = take_word(arguments); !move.empty(); move = take_word(arguments)) {
    position = move == "0000" ? position.after_pass() : position.after(move);
  }
  return position;
}

Go read_go(std::string_view arguments, const Position& position, Seconds overhead) {
  constexpr Seconds short_search{0.2};
  Go go;
  Numbers numbers;
  const bool is_understood = read_words(arguments, position, go, numbers);
  go.limits = {.depth = numbers.get("depth", 1, max_depth),
               .nodes = numbers.get<std::uint64_t>("nodes", 1, 1ULL << 62),
               .time = numbers.time("movetime")};
  go.mate = numbers.get("mate", 1, max_depth / 2);
  go.perft = numbers.get("perft", 0, max_depth);
  go.clock = read_clock(numbers, position, overhead);

  const bool lacks_clock = !numbers.empty() && !go.is_bounded();  // as after `winc` alone
  if ((!is_understood || lacks_clock) && !go.infinite && !go.limits.time && !go.clock &&
      !go.perft) {
    go.limits.time = short_search;
    go.complaints.emplace_back("a limit may be missing, so the search is a short one");
  }
  go.infinite = !go.perft && (go.infinite || (!go.ponder && !go.is_bounded()));
  go.ponder = go.ponder && !go.perft;
  return go;
}

}  // namespace plywood::app::uci
