// Results, and this build, in words.
#include <fmt/format.h>

#include "core/text/words.hpp"
#include "games/chess/rules/attacks.hpp"
#include "library/plywood/front_end.hpp"

namespace plywood {

std::string_view name_of(Outcome outcome) {
  return std::array{"loss", "draw", "win"}.at(static_cast<int>(outcome) + 1);
}

std::string_view name_of(Origin origin) {
  return std::array{"search", "book", "tablebase", "engine"}.at(static_cast<int>(origin));
}

std::string_view name_of(Phase phase) {
  return std::array{"opening", "middlegame", "endgame"}.at(static_cast<std::size_t>(phase));
}

std::string mover_in_words(const Position& position) {
  const BuiltInGame& game = position.game();
  const Side side = position.side_to_move();
  const std::string_view stone = game.properties().stones.at(static_cast<int>(side));
  if (stone.empty()) return std::string(game.player(side));
  return fmt::format("{} ({})", game.player(side), stone);
}

std::string result_in_words(const Position& position, Outcome outcome, std::optional<int> plies) {
  if (outcome == Outcome::draw) return plies == 0 ? "game over: a draw" : "draw";
  const Side mover = position.side_to_move();
  const std::string_view winner =
      position.game().player(outcome == Outcome::win ? mover : opposite(mover));
  if (plies == 0) return fmt::format("game over: {} won", winner);
  if (!plies) return fmt::format("{} wins", winner);
  return fmt::format("{} wins in {}", winner, counted(*plies, "ply", "plies"));
}

std::string value_in_words(const AnalysedLine& line) {
  if (line.mate) return fmt::format("mate {}", *line.mate);
  if (line.win_rate) return fmt::format("{:.1f}%", 100 * *line.win_rate);
  if (!line.score) return "";
  const bool is_centipawns = !line.san.empty();
  if (is_decisive(*line.score) || (is_centipawns && is_tablebase_score(*line.score))) {
    return std::string(name_of(outcome_of(*line.score)));
  }
  return is_centipawns ? fmt::format("{:+.2f}", *line.score / 100.0) : signed_text(*line.score);
}

Build this_build() {
  std::string instructions = PLYWOOD_PROCESSOR;
#if defined(__AVX512VBMI2__)
  instructions += " avx512";
#elif defined(__AVX2__)
  instructions += " avx2";
#elif defined(__POPCNT__)
  instructions += " popcnt";
#endif
  instructions += chess::slider_index == chess::SliderIndex::pext ? " pext" : " magic";
  return {PLYWOOD_VERSION, PLYWOOD_BUILD_NAME, instructions, PLYWOOD_COMPILER};
}

}  // namespace plywood
