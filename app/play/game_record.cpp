#include "app/play/game_record.hpp"

#include <fmt/chrono.h>

#include <ctime>

#include "games/chess/pgn_writer.hpp"

namespace plywood::app {

std::optional<Outcome> GameRecord::outcome() const {
  if (!current().over && engine_.is_drawn_by_rule(current())) return Outcome::draw;
  return current().over;
}

NamedMove GameRecord::play(std::string_view text) {
  moves_.push_back(engine_.read_move(current(), text));
  positions_.push_back(engine_.after(current(), text));
  return moves_.back();
}

bool GameRecord::undo(const std::function<bool(Side)>& is_wanted) {
  for (std::size_t kept = moves_.size(); kept-- > 0;) {
    if (!is_wanted(positions_[kept].to_move)) continue;
    moves_.resize(kept);
    positions_.resize(kept + 1);
    return true;
  }
  return false;
}

std::string GameRecord::as_pgn(const std::array<std::string, 2>& players, bool chess960) const {
  std::string movetext;
  for (const NamedMove& move : moves_) movetext += move.shown + ' ';
  chess::PgnParser parser;
  std::string_view line = movetext;
  parser.feed(line);
  chess::PgnGame game = std::move(parser).finish();

  std::string result = "*";
  if (const auto ended = outcome()) {
    const Outcome for_white = current().to_move == Side::first ? *ended : opposite(*ended);
    result = std::array{"0-1", "1/2-1/2", "1-0"}.at(static_cast<int>(for_white) + 1);
  }
  game.tags = {{"Event", "Casual game"},
               {"Site", "?"},
               {"Date", fmt::format("{:%Y.%m.%d}", fmt::localtime(std::time(nullptr)))},
               {"Round", "-"},
               {"White", players[0]},
               {"Black", players[1]},
               {"Result", result}};
  const std::string& fen = positions_[0].position;
  if (fen != chess::start_fen) game.tags.insert(game.tags.end(), {{"SetUp", "1"}, {"FEN", fen}});
  if (chess960 || needs_chess960(chess::read_fen(fen).position)) {
    game.tags.emplace_back("Variant", "Chess960");
  }
  return write_pgn(game, chess::replay(game).plies, std::vector<chess::Remark>(moves_.size()));
}

std::string GameRecord::as_text() const {
  std::string text = fmt::format("# from: {}\n# moves:", positions_[0].position);
  for (const NamedMove& move : moves_) text += ' ' + move.name;
  return fmt::format("{}\n{}\n", text, current().position);
}

}  // namespace plywood::app
