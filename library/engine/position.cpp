#include "library/plywood/position.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <tuple>

#include "core/text/text.hpp"
#include "games/stone_games.hpp"
#include "library/engine/any_game.hpp"
#include "library/plywood/front_end.hpp"

namespace plywood {

using OpenGame = std::shared_ptr<const AnyGame>(const GameOptions&);

// The build defines PLYWOOD_GAMES as GAME(chess) GAME(connect4) and so on.
#define GAME(name) OpenGame open_##name;
PLYWOOD_GAMES
#undef GAME

namespace {

#define GAME(name) {#name, open_##name},
constexpr auto all_games = std::to_array<std::pair<std::string_view, OpenGame*>>({PLYWOOD_GAMES});
#undef GAME

std::shared_ptr<const AnyGame> open_game(const GameOptions& options) {
  for (const auto& [name, open] : all_games) {
    if (name == options.name) return open(options);
  }
  throw UsageError(fmt::format("`game`: there is no game {}; choose from {}", quote(options.name),
                               fmt::join(BuiltInGame::names(), ", ")));
}

std::vector<std::string> names_of_given(const GameOptions& options) {
  std::vector<std::string> given;
  if (options.size) given.emplace_back("size");
  if (options.rules) given.emplace_back("rules");
  if (options.book) given.emplace_back("book");
  if (options.syzygy) given.emplace_back("syzygy");
  if (options.no_book) given.emplace_back("no_book");
  if (options.zero_based) given.emplace_back("zero_based");
  if (options.chess960) given.emplace_back("chess960");
  if (options.inarow) given.emplace_back("inarow");
  return given;
}

}  // namespace

BuiltInGame::BuiltInGame(const GameOptions& options) : game_(open_game(options)) {
  check_options(*this, names_of_given(options));
}

std::vector<std::string> BuiltInGame::names() {
  std::vector<std::string> all;
  all.reserve(all_games.size());
  for (const auto& [name, open] : all_games) all.emplace_back(name);
  return all;
}

const GameOptions& BuiltInGame::options() const { return game_->options(); }
const GameProperties& BuiltInGame::properties() const { return game_->properties(); }
const std::vector<std::string>& BuiltInGame::warnings() const { return game_->warnings(); }
Position BuiltInGame::start() const { return {*this, "start"}; }
std::vector<std::string> BuiltInGame::move_names() const { return game_->move_names(); }

std::string_view BuiltInGame::player(Side side) const {
  return properties().players.at(static_cast<int>(side));
}

bool is_same_game(const BuiltInGame& one, const BuiltInGame& other) {
  const auto identity = [](const BuiltInGame& game) {
    const GameProperties& is = game.properties();
    return std::tie(game.options().name, is.size, is.rules, is.in_a_row, game.options().zero_based);
  };
  return identity(one) == identity(other);
}

Problem read_problem(const BuiltInGame& game, std::string_view text, TextForm form,
                     std::span<const std::uint64_t> earlier) {
  auto [state, notes] = Internals::of(game).read(text, form, earlier);
  return {Internals::position(game, std::move(state)), std::move(notes)};
}

Position::Position(BuiltInGame game, AnyPosition::Pointer state, std::vector<std::string> warnings)
    : game_(std::move(game)), state_(std::move(state)), warnings_(std::move(warnings)) {}

Position::Position(const BuiltInGame& game, std::string_view text, TextForm form) : game_(game) {
  auto [state, notes] = Internals::of(game).read(text, form, {});
  state_ = std::move(state);
  warnings_ = std::move(notes.warnings);
}

Position Position::from_moves(const BuiltInGame& game, const std::vector<std::string>& moves) {
  return game.start().after_moves(moves);
}

Position Position::from_cells(const BuiltInGame& game, const Cells& cells) {
  const GameProperties& grid = game.properties();
  return Internals::position(
      game, Internals::of(game).from_cells(grid_cells(cells, grid.rows, grid.columns)));
}

const std::string& Position::text() const { return state_->text(); }
std::string Position::diagram() const { return state_->diagram(); }
Side Position::side_to_move() const { return state_->side_to_move(); }
bool Position::has_moves() const { return !state_->final_outcome(); }
bool Position::is_worth_solving() const { return state_->is_worth_solving(); }
Phase Position::phase() const { return state_->phase(); }
std::vector<std::string> Position::legal_moves() const { return state_->legal_moves(); }
NamedMove Position::read_move(std::string_view move) const { return state_->read_move(move); }
Position Position::after_pass() const { return {game_, state_->after_pass(), warnings_}; }
std::uint64_t Position::hash() const { return state_->hash(); }

std::string Position::draw(Palette palette, const std::vector<std::string>& notes) const {
  return state_->draw(palette, notes);
}

std::optional<Outcome> Position::outcome() const {
  if (const auto outcome = state_->final_outcome()) return outcome;
  return state_->is_drawn_by_rule() ? std::optional(Outcome::draw) : std::nullopt;
}

std::optional<std::string_view> Position::draw_to_claim() const {
  return has_moves() ? state_->draw_to_claim() : std::nullopt;
}

Position Position::after(std::string_view move) const {
  return {game_, state_->after(move), warnings_};
}

Position Position::after_moves(const std::vector<std::string>& moves) const {
  AnyPosition::Pointer state = state_;
  for (std::size_t played = 0; played < moves.size(); ++played) {
    try {
      state = state->after(moves[played]);
    } catch (const InputError& error) {
      throw InputError(fmt::format("move {}: {}", played + 1, error.what()));
    }
  }
  return {game_, std::move(state), warnings_};
}

std::string Position::write_game(const std::vector<std::string>& moves, const Tags& tags) const {
  Transcript played{tags, text()};
  Position last = *this;
  for (const std::string& move : moves) {
    played.moves.push_back(last.read_move(move));
    last = last.after(move);
  }
  played.end = last.text();
  if (const auto outcome = last.outcome()) {
    played.result = last.side_to_move() == Side::first ? *outcome : opposite(*outcome);
  }
  return file_notation(game_).write_game(played);
}

/// The hash covers the rights that a drawing does not show, and the drawing rules out a collision.
bool Position::operator==(const Position& other) const {
  return is_same_game(game_, other.game_) && hash() == other.hash() &&
         side_to_move() == other.side_to_move() && draw() == other.draw();
}

}  // namespace plywood
