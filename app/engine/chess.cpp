#include "app/engine/bound_engine.hpp"
#include "app/engine/chess_binding.hpp"
#include "app/engine/games.hpp"
#include "app/errors.hpp"
#include "app/records/file.hpp"
#include "games/chess/epd.hpp"
#include "games/chess/evaluation/fast.hpp"
#include "games/chess/polyglot.hpp"
#include "games/text.hpp"

namespace plywood::app {

namespace {

using chess::Chess;

class ChessEngine final : public BoundEngine<ChessBinding, chess::FastEvaluator> {
 public:
  ChessEngine(std::optional<chess::PolyglotBook> book, std::unique_ptr<chess::Tablebase> tablebase,
              bool chess960)
      : BoundEngine({{tablebase.get()}, chess960}),
        book_(std::move(book)),
        tablebase_(std::move(tablebase)) {}

  Problem read(std::string_view text) const override {
    text = trim(text);
    if (text == "start" || text == "startpos") text = chess::start_fen;
    if (text.size() > 2 && text.front() == '"' && text.back() == '"') {
      text = text.substr(1, text.size() - 2);
    }
    chess::Epd epd = chess::read_epd(text, binding_.chess960);
    const Root<Chess> root{epd.setup.position};
    Problem problem = chess_problem(root, epd.setup.move_number);
    problem.id = std::move(epd.id);
    problem.warnings = std::move(epd.setup.warnings);
    problem.expected = {names(root, epd.best_moves), names(root, epd.avoided_moves), false,
                        epd.mate};
    return problem;
  }

  int position_column_rank(std::string_view name) const override {
    if (name == "fen" || name == "epd") return 3;
    const auto words = split(name, " _-.()");
    if (words.size() <= 3 && std::find(words.begin(), words.end(), "fen") != words.end()) return 3;
    return name == "position" ? 1 : 0;
  }

  std::string draw(const Problem& problem, const std::vector<std::string>& /*notes*/,
                   Palette palette) const override {
    return draw_board(root_of<Chess>(problem).position, palette);
  }

  std::string player_name(Side side) const override {
    return side == Side::first ? "White" : "Black";
  }

  std::optional<Analysis> look_up(const Problem& problem, std::size_t lines) const override {
    const Root<Chess>& root = root_of<Chess>(problem);
    Analysis analysis = from_tablebase(root);
    if (analysis.lines.empty()) analysis = from_book(root);
    if (analysis.lines.empty()) return std::nullopt;
    analysis.lines.resize(std::min(lines, analysis.lines.size()));
    return analysis;
  }

  SearchKind default_search() const override { return SearchKind::lazy_smp; }

  std::unique_ptr<Analyzer> make_analyzer(const AnalysisSettings& settings,
                                          Team& team) const override {
    return settings.evaluation == Evaluation::fast ? make_fast_analyzer(binding_, settings, team)
                                                   : make_strong_analyzer(binding_, settings, team);
  }

 private:
  chess::Move move_named(const Root<Chess>& root, std::string_view text) const override {
    return chess::read_move(root.position, trim(text));
  }

  std::string text_after(const Problem& before, chess::Move /*move*/,
                         const chess::Position& next) const override {
    const int move_number = to_integer(split(before.position).back()).value_or(1);
    return write_fen(next, move_number + int{before.to_move == Side::second});
  }

  AnalysedLine line_of(const Root<Chess>& root, chess::Move move) const {
    return {{binding_.name(root, move)}, ChessBinding::san(root, move)};
  }

  Analysis from_book(const Root<Chess>& root) const {
    Analysis analysis{.origin = Origin::book};
    if (!book_) return analysis;
    for (const chess::Move move : book_->moves(root.position)) {
      if (root.allows(move)) analysis.lines.push_back(line_of(root, move));
    }
    return analysis;
  }

  Analysis from_tablebase(const Root<Chess>& root) const {
    Analysis analysis{.origin = Origin::tablebase};
    if (!tablebase_) return analysis;
    for (const auto& [move, outcome, dtz] : tablebase_->moves(root.position)) {
      if (!root.allows(move)) continue;
      AnalysedLine& line = analysis.lines.emplace_back(line_of(root, move));
      if (Chess::outcome(root.position.after(move)) == Outcome::loss) {
        line.mate = 1;
      } else {
        line.score = known_score(outcome, dtz);
      }
      analysis.outcome = analysis.outcome.value_or(outcome);
      analysis.dtz = analysis.dtz.value_or(dtz);
    }
    return analysis;
  }

  std::vector<std::string> names(const Root<Chess>& root,
                                 const std::vector<chess::Move>& moves) const {
    std::vector<std::string> result;
    result.reserve(moves.size());
    for (const chess::Move move : moves) result.push_back(binding_.name(root, move));
    return result;
  }

  std::optional<chess::PolyglotBook> book_;
  std::unique_ptr<chess::Tablebase> tablebase_;
  const ChessBinding& binding_ = binding();
};

}  // namespace

Problem chess_problem(Root<Chess> root, int move_number) {
  std::string fen = write_fen(root.position, move_number);
  return make_problem(ChessBinding(), std::move(root), std::move(fen));
}

std::unique_ptr<Engine> make_chess(const GameOptions& options) {
  std::optional<chess::PolyglotBook> book;
  std::unique_ptr<chess::Tablebase> tablebase;
  if (options.book) {
    blaming("book " + *options.book, [&] { book.emplace(read_whole(*options.book)); });
  }
  if (options.syzygy) {
    blaming("Syzygy tablebases",
            [&] { tablebase = std::make_unique<chess::Tablebase>(*options.syzygy); });
  }
  return std::make_unique<ChessEngine>(std::move(book), std::move(tablebase), options.chess960);
}

}  // namespace plywood::app
