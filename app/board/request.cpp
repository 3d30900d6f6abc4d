#include "app/board/request.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/text/text.hpp"

namespace plywood::board {
namespace {

constexpr std::string_view game_keywords = "game size inarow rules no_book zero_based chess960";
constexpr int deepest_request = 5;  // two planes of a board, in a batch of one
constexpr std::size_t most_keys = 100;
constexpr std::size_t most_values = 20'000;
constexpr std::size_t most_moves = 4000;

Json parse_request(std::string_view body) try {
  std::size_t keys = 0;
  std::size_t values = 0;
  const auto within_limits = [&](int depth, Json::parse_event_t event, const Json& /*parsed*/) {
    keys += event == Json::parse_event_t::key ? 1 : 0;
    if (depth > deepest_request) throw UsageError("the request is nested too deeply");
    if (keys > most_keys || ++values > most_values)
      throw UsageError("the request has too many values");
    return true;
  };
  Json object = Json::parse(body, within_limits);
  if (!object.is_object()) throw UsageError("the request is not a JSON object");
  return object;
} catch (const Json::parse_error& error) {
  throw UsageError(fmt::format("the request is not JSON: see byte {}", error.byte));
} catch (const Json::out_of_range&) {
  throw UsageError("the request has a number that is too large");
}

std::string name_of_move(std::string_view key, const Json& move) {
  if (move.is_string()) return move;
  if (move.is_number_integer()) return move.dump();
  throw UsageError(fmt::format("{}: {} is not a move", key, quote(text_of(move))));
}

std::vector<std::string> names_of_moves(std::string_view key, const Json& list) {
  if (!list.is_array()) throw UsageError(fmt::format("{} must be a list of moves", key));
  if (list.size() > most_moves)
    throw UsageError(fmt::format("{}: a game may have {} moves at most", key, most_moves));
  std::vector<std::string> names;
  for (const Json& move : list) names.push_back(name_of_move(key, move));
  return names;
}

KeywordValue keyword_value(std::string_view key, const Json& value) {
  if (value.is_boolean()) return value.get<bool>();
  if (value.is_number_unsigned()) return value.get<std::uint64_t>();
  if (value.is_number()) return value.get<double>();
  if (value.is_array()) return names_of_moves(key, value);
  return value.is_string() ? value.get<std::string>() : text_of(value);
}

void add_cells(const Json& part, std::size_t axis, Cells& cells) {
  if (axis == cells.shape.size() && part.is_number_integer()) {
    cells.values.push_back(static_cast<int>(std::clamp<double>(part, -1e9, 1e9)));
    return;
  }
  if (axis == cells.shape.size() || !part.is_array() || std::ssize(part) != cells.shape[axis])
    throw InputError("a board is whole numbers, in rows of one length");
  for (const Json& item : part) add_cells(item, axis + 1, cells);
}

Cells cells_in(const Json& board) {
  Cells cells;
  for (const Json* part = &board; part->is_array() && !part->empty(); part = &part->front())
    cells.shape.push_back(static_cast<int>(part->size()));
  add_cells(board, 0, cells);
  return cells;
}

/// No game has a move for each cell of its board in only three columns or cells.
bool is_board(const Json& list, const GameProperties& game) {
  const auto is_cell = [](const Json& item) { return item >= -1 && item <= 2; };
  return !list.empty() && (list[0].is_array() ||
                           (std::ssize(list) == std::ptrdiff_t{game.rows} * game.columns &&
                            std::ranges::all_of(list.get_ref<const Json::array_t&>(), is_cell)));
}

}  // namespace

std::string text_of(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Request::Request(std::string_view body, std::string_view usual_game, std::string_view shared,
                 std::string_view own) {
  keywords.game.name = usual_game;
  const auto is_among = [](std::string_view key, std::string_view names) {
    return std::ranges::count(split(names), key) > 0;
  };
  Json object = parse_request(body);
  for (auto&& item : object.items()) {
    const std::string& key = item.key();
    const bool is_own = is_among(key, own);
    if (!is_own && !is_among(key, game_keywords) && !is_among(key, shared)) {
      throw UsageError(
          fmt::format("{} is not a key of this call, which takes {}", quote(key),
                      fmt::join(split(fmt::format("{} {} {}", own, game_keywords, shared)), ", ")));
    }
    if (item.value().is_null()) continue;
    if (is_own) {
      own_[key] = std::move(item.value());
    } else {
      keywords.set(key, keyword_value(key, item.value()));
    }
  }
}

bool Request::flag(const char* key) const {
  if (has(key) && !own_[key].is_boolean())
    throw UsageError(fmt::format("{} must be true or false", key));
  return has(key) && own_[key] == true;
}

std::optional<std::uint64_t> Request::count(const char* key, std::uint64_t least,
                                            std::uint64_t most) const {
  if (!has(key)) return std::nullopt;
  return count_in(key, keyword_value(key, own_[key]), least, most);
}

std::optional<std::string> Request::text(const char* key) const {
  if (!has(key)) return std::nullopt;
  if (!own_[key].is_string()) throw UsageError(fmt::format("{} must be text", key));
  return own_[key].get<std::string>();
}

std::optional<std::string> Request::bytes(const char* key) const {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  const auto encoded = text(key);
  if (!encoded) return std::nullopt;
  std::string decoded;
  std::size_t pending = 0;
  int bits = 0;
  for (const char digit : trim(*encoded, "=")) {
    if (!contains(digits, digit)) throw UsageError(fmt::format("{} must be in base64", key));
    pending = pending << 6 | digits.find(digit);
    bits += 6;
    if (bits >= 8) decoded += static_cast<char>(pending >> (bits -= 8));
  }
  return decoded;
}

std::optional<std::string> Request::move(const char* key) const {
  return has(key) ? std::optional(name_of_move(key, own_[key])) : std::nullopt;
}

/// Only a game that has a built-in book takes `no_book`, and to ask it first would load that book.
BuiltInGame Request::rules() const try {
  GameOptions options = keywords.game;
  options.no_book = true;
  return BuiltInGame(options);
} catch (const UsageError&) {
  return BuiltInGame(keywords.game);
}

GivenPosition Request::start(const BuiltInGame& game) const {
  if (!has("position")) throw UsageError("the request has no position");
  const Json& position = own_["position"];
  if (position.is_string() || position.is_number_unsigned())
    return GamePosition(name_of_move("position", position));
  if (!position.is_array())
    throw UsageError("position must be text, a list of moves, or the cells of a board");
  if (is_board(position, game.properties())) return cells_in(position);
  return GamePosition("start", names_of_moves("position", position));
}

std::vector<std::string> Request::moves() const {
  return has("moves") ? names_of_moves("moves", own_["moves"]) : std::vector<std::string>();
}

GivenPosition Request::given(const BuiltInGame& game) const {
  if (moves().empty()) return start(game);
  Position position = position_of(game, start(game));
  for (const std::string& move : moves()) position = after_move(position, move);
  return position;
}

Position after_move(const Position& position, const std::string& move) {
  return move == "0000" ? position.after_pass() : position.after(move);
}

}  // namespace plywood::board
