#include "app/engine/chess_binding.hpp"
#include "app/engine/games.hpp"
#include "games/chess/epd.hpp"
#include "games/text.hpp"

namespace plywood::app {

namespace {

using chess::Chess;

class ChessEngine final : public Engine {
 public:
  explicit ChessEngine(const GameOptions& options) : binding_{.chess960 = options.chess960} {}

  Problem read(std::string_view text) const override {
    text = trim(text);
    if (text == "start" || text == "startpos") text = chess::start_fen;
    if (text.size() > 2 && text.front() == '"' && text.back() == '"')
      text = text.substr(1, text.size() - 2);
    chess::Epd epd = chess::read_epd(text, binding_.chess960);
    const Root<Chess> root{epd.setup.position};
    Problem problem =
        make_problem(binding_.game, root, write_fen(root.position, epd.setup.move_number));
    problem.id = std::move(epd.id);
    problem.warnings = std::move(epd.setup.warnings);
    problem.expected = {names(root, epd.best_moves), names(root, epd.avoided_moves), epd.mate};
    return problem;
  }

  int position_column_rank(std::string_view name) const override {
    if (name == "fen" || name == "epd") return 3;
    const auto words = split(name, " _-.()");
    if (words.size() <= 3 && std::find(words.begin(), words.end(), "fen") != words.end()) return 3;
    return name == "position" ? 1 : 0;
  }

  std::string player_name(Side side) const override {
    return side == Side::first ? "White" : "Black";
  }

  std::vector<PathCount> perft(const Problem& problem, Depth depth, Team& team,
                               const AbortFlag& stop) const override {
    return count_paths(binding_, problem, depth, team, stop);
  }

  SearchKind default_search() const override { return SearchKind::lazy_smp; }

  std::unique_ptr<Analyzer> make_analyzer(const AnalysisSettings& settings,
                                          Team& team) const override {
    return settings.evaluation == Evaluation::fast ? make_fast_analyzer(binding_, settings, team)
                                                   : make_strong_analyzer(binding_, settings, team);
  }

 private:
  std::vector<std::string> names(const Root<Chess>& root,
                                 const std::vector<chess::Move>& moves) const {
    std::vector<std::string> result;
    result.reserve(moves.size());
    for (const chess::Move move : moves) result.push_back(binding_.name(root, move));
    return result;
  }

  ChessBinding binding_;
};

}  // namespace

std::unique_ptr<Engine> make_chess(const GameOptions& options) {
  return std::make_unique<ChessEngine>(options);
}

}  // namespace plywood::app
