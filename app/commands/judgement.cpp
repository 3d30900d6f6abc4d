#include "app/commands/judgement.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace plywood::app {

namespace {

/// Beyond ten pawns a game is decided, and a mate counts as that.
Score capped_score(const AnalysedLine& line) {
  constexpr Score decided = 1000;
  if (line.mate) return *line.mate > 0 ? decided : -decided;
  return std::clamp(line.score.value_or(0), -decided, decided);
}

double win_percent(Score centipawns) { return 100 / (1 + std::exp(-0.00368208 * centipawns)); }

double tenths(double value) { return std::round(10 * value) / 10; }

}  // namespace

std::string_view name_of(Mark mark) {
  return std::array{"", "inaccuracy", "mistake", "blunder"}.at(static_cast<std::size_t>(mark));
}

int glyph_of(Mark mark) { return std::array{0, 6, 2, 4}.at(static_cast<std::size_t>(mark)); }

Judgement judge_move(const AnalysedLine& best, const AnalysedLine& played) {
  constexpr double percent_per_mark = 5;
  const Score before = capped_score(best);
  const Score after = std::min(before, capped_score(played));
  const double drop = win_percent(before) - win_percent(after);
  return {before - after, std::clamp(103.1668 * std::exp(-0.04354 * drop) - 3.1669, 0.0, 100.0),
          std::min(static_cast<Mark>(static_cast<int>(drop / percent_per_mark)), Mark::blunder)};
}

Record Scorecards::note(const std::string& player, bool starts_game, const Judgement& judgement) {
  return {{"player", player},
          {"first", starts_game},
          {"loss", judgement.loss},
          {"accuracy", std::round(1e4 * judgement.accuracy) / 1e4},
          {"mark", judgement.mark}};
}

void Scorecards::add(const Record& note) {
  Card& card = cards_[note.at("player")];
  card.games += note.at("first") == true ? 1 : 0;
  ++card.moves;
  card.loss += note.at("loss").get<double>();
  card.accuracy += note.at("accuracy").get<double>();
  ++card.marks[note.at("mark")];
}

std::string Scorecards::csv() const {
  const std::vector<CsvColumn> columns{
      "player",   "games",        "moves",    "average_centipawn_loss",
      "accuracy", "inaccuracies", "mistakes", "blunders"};
  std::string text = csv_header(columns);
  for (auto [player, card] : cards_) {
    const auto moves = static_cast<double>(card.moves);
    text += csv_line({{"player", player},
                      {"games", card.games},
                      {"moves", card.moves},
                      {"average_centipawn_loss", tenths(card.loss / moves)},
                      {"accuracy", tenths(card.accuracy / moves)},
                      {"inaccuracies", card.marks[Mark::inaccuracy]},
                      {"mistakes", card.marks[Mark::mistake]},
                      {"blunders", card.marks[Mark::blunder]}},
                     columns);
  }
  return text;
}

}  // namespace plywood::app
