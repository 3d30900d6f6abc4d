#include "library/batch/read/games.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/text/text.hpp"
#include "core/text/words.hpp"
#include "library/batch/read/pdn.hpp"
#include "library/batch/read/pgn.hpp"

namespace plywood {
namespace {

class GameInputs final : public InputReader {
 public:
  GameInputs(std::shared_ptr<const GameRecord> game, std::size_t positions, GameSource source,
             std::optional<Side> chosen, ReadContext& context)
      : game_(std::move(game)),
        positions_(positions),
        source_(std::move(source)),
        chosen_(chosen),
        context_(context) {}

  std::optional<Input> next() override {
    if (taken_ > positions_) return std::nullopt;
    Input input = taken_ < positions_ ? next_position() : end();
    if (taken_++ == 0) introduce(input);
    if (input.gets_record()) input.index = ++context_.inputs;
    if (input.gets_record() || context_.options.by_game) return input;
    return std::nullopt;
  }

 private:
  /// Every move's record repeats the names, so they are cut.
  static constexpr std::size_t longest_name = 1000;

  std::string player(int side) const {
    return std::string(first_bytes(trim(game_->players.at(side)), longest_name));
  }

  Input input_at(std::uint32_t line_of_game) const {
    return {.source = source_.place(line_of_game),
            .columns = source_.row.columns,
            .cells = source_.row.cells,
            .context = GameContext{.game = context_.games,
                                   .ply = taken_ + 1,
                                   .players = {player(0), player(1)},
                                   .tags = game_->tags,
                                   .phase = phase_,
                                   .chosen = chosen_}};
  }

  Input next_position() {
    const Position previous = position_.value();
    if (taken_ > 0) position_ = after_move(previous, game_->moves[taken_ - 1].name);
    phase_ = std::max(phase_, position_->phase());
    Input input = input_at(game_->moves.empty() ? 0 : game_->moves[taken_].line);
    input.given = position_.value();
    if (game_->moves.empty()) return input;
    const PlayedMove& move = game_->moves[taken_];
    GameContext& at = input.context.value();
    at.played = move.name;
    at.is_first_move =
        !std::exchange(has_moved_.at(static_cast<int>(position_->side_to_move())), true);
    at.is_last_move = taken_ + 1 == positions_;
    at.clock = move.clock;
    if (taken_ == 0) at.introduction = game_->introduction;
    at.comment = move.comment;
    if (context_.options.keeps_prelude) at.prelude = game_->prelude_to(taken_);
    at.seeks_puzzles =
        context_.options.seeks_puzzles && (!chosen_ || chosen_ == position_->side_to_move());
    if (at.seeks_puzzles && taken_ > 0 && game_->moves[taken_ - 1].name != null_move)
      at.lead_in = {previous.text(), {game_->moves[taken_ - 1].name}};
    return input;
  }

  Input end() const {
    Input input = input_at(game_->error_line);
    input.ends_game = true;
    if (context_.options.keeps_games) input.ended_game = game_;
    if (game_->error)
      input.error = fmt::format("game {}, ply {}: {}", context_.games, taken_ + 1, *game_->error);
    return input;
  }

  void introduce(Input& first) const {
    first.warnings = source_.row.warnings;
    for (const int side : {0, 1}) {
      if (player(side) == trim(game_->players.at(side))) continue;
      first.warnings.push_back(fmt::format("{}'s name is cut to {} bytes",
                                           context_.game.properties().players.at(side),
                                           longest_name));
    }
    first.warnings.insert(first.warnings.end(), game_->warnings.begin(), game_->warnings.end());
  }

  std::shared_ptr<const GameRecord> game_;
  std::size_t positions_;
  GameSource source_;
  std::optional<Side> chosen_;
  ReadContext& context_;
  std::size_t taken_ = 0;
  Phase phase_ = Phase::opening;
  std::optional<Position> position_ = game_->start;  ///< the latest one that was taken
  std::array<bool, 2> has_moved_{};
};

// A game that has no notation of its own for whole games is a list of moves.

/// As far as they are legal.
Names moves_in(const Input& row, const BuiltInGame& game, GameRecord& record) try {
  if (const auto* listed = row.given ? std::get_if<GamePosition>(&*row.given) : nullptr)
    return listed->moves;
  auto [moves, warnings] = file_notation(game).read_game(row.text, row.form);
  if (moves.empty()) throw InputError("it has no moves");
  record.warnings = std::move(warnings);
  return std::move(moves);
} catch (const BadMove& bad) {
  record.error = bad.what();
  return bad.legal_moves;
}

/// Do the moves, as far as they are legal, reach that position from the usual start?
bool leads_to(const Names& moves, const Position& goal) try {
  Position position = goal.game().start();
  return std::ranges::any_of(moves, [&](const std::string& move) {
    position = position.after(move);
    return position.hash() == goal.hash();
  });
} catch (const InputError&) {
  return false;
}

Position start_of_moves(const Names& moves, const GameStart& stated, const BuiltInGame& game) {
  if (!stated.start.empty()) return {game, stated.start};
  if (stated.position.empty()) return game.start();
  const Position position(game, stated.position);
  return leads_to(moves, position) ? game.start() : position;
}

std::string result_at(const Position& last, const std::string& stated) {
  const auto outcome = last.outcome();
  if (!outcome) return stated.empty() ? "*" : stated;
  if (outcome == Outcome::draw) return "1/2-1/2";
  return (outcome == Outcome::win) == (last.side_to_move() == Side::first) ? "1-0" : "0-1";
}

std::shared_ptr<const GameRecord> move_list_in(const Input& row, const BuiltInGame& game) {
  const GameDetails details = details_in(row, game);
  const auto record = std::make_shared<GameRecord>();
  record->players = details.players;
  record->error = row.error;
  if (row.error) return record;
  std::optional<Position> last;
  try {
    const GameStart stated = start_in(row, game);
    const Names moves = moves_in(row, game, *record);
    last = record->start = start_of_moves(moves, stated, game);
    for (const std::string& move : moves) {
      if (!last->has_moves()) throw InputError("play went on after the end of the game");
      record->moves.push_back({last->read_move(move).name});
      last = last->after(move);
    }
  } catch (const InputError& error) {
    record->error = error.what();
  }
  for (const auto& [name, value] : details.tags) {
    if (!value.empty()) record->tags.emplace_back(name, shortened(value, longest_tag));
  }
  if (last) record->tags.emplace_back("Result", result_at(*last, details.result));
  return record;
}

}  // namespace

std::unique_ptr<InputReader> inputs_of_game(std::shared_ptr<const GameRecord> game,
                                            GameSource source, ReadContext& context) {
  context.games += game->is_game ? 1 : 0;
  const std::size_t positions =
      game->is_diagram && context.takes_newer_input(source.place(0)) ? 1 : game->moves.size();
  const auto [has_first, has_second] = context.wanted_sides(game->players, game->error.has_value());
  std::optional<Side> chosen;
  if (has_first != has_second) chosen = has_first ? Side::first : Side::second;
  if ((has_first || has_second) &&
      context.options.shard.holds(std::max<std::uint64_t>(context.games, 1))) {
    return std::make_unique<GameInputs>(std::move(game), positions, std::move(source), chosen,
                                        context);
  }
  context.inputs += positions + (game->error ? 1 : 0);  // an index means the same in all shards
  return nullptr;
}

std::string comment_on_no_game(const Input& row, std::string_view cause, Spelling spelling) {
  std::string comment =
      printable(respelled(cause, spelling) + (row.text.empty() ? "" : ": " + row.text));
  std::ranges::replace(comment, '}', ')');
  std::ranges::replace(comment, '{', '(');
  return "{ " + comment + " } *";
}

std::unique_ptr<InputReader> inputs_of_game(Input row, ReadContext& context) {
  GameSource source{[place = row.source](std::uint32_t /*line*/) { return place; }, std::move(row)};
  auto game = has_pgn(context.game)   ? pgn_game_in(source, context)
              : has_pdn(context.game) ? pdn_game_in(source, context)
                                      : move_list_in(source.row, context.game);
  return inputs_of_game(std::move(game), std::move(source), context);
}

}  // namespace plywood
