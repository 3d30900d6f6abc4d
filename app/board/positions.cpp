// The rules and the notation, for a page that knows neither.
#include <fmt/format.h>

#include "app/board/calls.hpp"
#include "core/text/text.hpp"

namespace plywood::board {
namespace {

Json named_move(const Position& position, const std::string& move) {
  const NamedMove named = move == "0000" ? NamedMove{move, "--"} : position.read_move(move);
  return {{"name", named.name}, {"shown", named.shown}};
}

Json as_keywords(const std::vector<std::string>& messages) {
  Json list = Json::array();
  for (const std::string& message : messages) list.push_back(respelled(message, as_keyword));
  return list;
}

void add_position(const Position& position, Json& answer) {
  answer["text"] = position.text();
  answer["diagram"] = position.diagram();
  answer["side"] = position.side_to_move();
  answer["isWorthSolving"] = position.is_worth_solving();
  if (const auto outcome = position.outcome()) answer["outcome"] = name_of(*outcome);
  if (const auto rule = position.draw_to_claim()) answer["drawnBy"] = *rule;
  answer["legal"] = Json::array();
  for (const std::string& move : position.legal_moves())
    answer["legal"].push_back(named_move(position, move));
}

/// The usual start has a short name, which keeps addresses short.
Json start_and_moves(const Position& start, const std::vector<std::string>& moves,
                     const std::vector<std::string>& warnings) {
  const bool is_usual = start.text() == start.game().start().text();
  return {{"position", is_usual ? "start" : start.text()},
          {"moves", moves},
          {"warnings", as_keywords(warnings)}};
}

Position end_of(const PlayedGame& played) {
  Position position = played.start.value();
  for (const std::string& move : played.moves) position = after_move(position, move);
  return position;
}

/// None if the text is no file of games at all.
std::vector<PlayedGame> first_two_games(const BuiltInGame& game, const std::string& text) try {
  return read_games(game, text, 2);
} catch (const std::runtime_error&) {
  return {};
}

}  // namespace

Json describe_position(const Request& request) {
  const BuiltInGame game = request.rules();
  const std::vector<std::string> moves = request.moves();
  const std::uint64_t ply = request.count("ply", 0, moves.size()).value_or(moves.size());
  Position position = position_of(game, request.start(game));
  Json answer{{"game", Json::parse(describe_game(game))},
              {"start", position.text()},
              {"moves", Json::array()}};
  for (std::size_t played = 0;; ++played) {
    if (played == ply) add_position(position, answer);
    if (played == moves.size()) return answer;
    try {
      Json move = named_move(position, moves[played]);
      move["side"] = position.side_to_move();
      answer["moves"].push_back(std::move(move));
      position = after_move(position, moves[played]);
    } catch (const InputError& error) {
      throw InputError(fmt::format("move {}: {}", played + 1, error.what()));
    }
  }
}

/// Where `solve` would read the text, its reading stands, and the moves that lead there come with
/// it if they are known. Other text may still be a game, as `annotate` reads them.
Json read_pasted(const Request& request) {
  const BuiltInGame game = request.rules();
  const std::string text(trim(request.text("text").value_or("")));
  if (text.empty()) throw InputError("there is nothing to read");
  const std::vector<PlayedGame> games = first_two_games(game, text);
  const bool has_moves = !games.empty() && !games[0].moves.empty();
  try {
    const Position position(game, text);
    if (has_moves && !games[0].error && end_of(games[0]) == position)
      return start_and_moves(games[0].start.value(), games[0].moves, position.warnings());
    return start_and_moves(position, {}, position.warnings());
  } catch (const InputError&) {
    const bool is_game = has_moves && !games[0].error;
    const bool are_moves_positions = game.properties().moves_are_columns;
    if (has_moves && !is_game && !are_moves_positions) throw InputError(*games[0].error);
    if (!is_game || are_moves_positions) throw;
  }
  std::vector<std::string> warnings;
  if (games.size() > 1) warnings.emplace_back("this is the first of the games; a review shows all");
  return start_and_moves(games[0].start.value(), games[0].moves, warnings);
}

/// By Reinhard Scharnagl's numbering, in which the usual start is 518.
Json chess960_start(const Request& request) {
  constexpr std::array<std::string_view, 10> knights{"nnrkr", "nrnkr", "nrknr", "nrkrn", "rnnkr",
                                                     "rnknr", "rnkrn", "rknnr", "rknrn", "rkrnn"};
  const auto number = static_cast<std::size_t>(request.count("number", 0, 959).value_or(518));
  std::string others(knights.at(number / 96));
  others.insert(number / 16 % 6, 1, 'q');
  std::string black(8, ' ');
  black[number % 4 * 2 + 1] = black[number / 4 % 4 * 2] = 'b';
  for (const char man : others) black[black.find(' ')] = man;
  std::string white = black;
  std::ranges::transform(white, white.begin(), to_upper);
  const BuiltInGame game({.name = "chess", .chess960 = true});
  const std::string fen = fmt::format("{}/pppppppp/8/8/8/8/PPPPPPPP/{} w KQkq - 0 1", black, white);
  return start_and_moves(Position(game, fen), {}, {});
}

}  // namespace plywood::board
