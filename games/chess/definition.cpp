#include "games/chess/definition.hpp"

#include <algorithm>

#include "core/text/bytes.hpp"
#include "games/chess/bitbases/small_endings.hpp"
#include "games/chess/notation/epd.hpp"
#include "games/chess/notation/moves.hpp"
#include "games/chess/pgn/writer.hpp"
#include "games/chess/wdl.hpp"

namespace plywood::chess {

namespace {

Reading<Position> position_after_game(std::string_view text, bool chess960) {
  auto [last, earlier, prelude] = end_of(replay(read_one_game(text), chess960));
  return {{last.position, write_fen(last.position, last.move_number), last.move_number},
          {.warnings = std::move(last.warnings), .prelude = std::move(prelude)},
          std::move(earlier)};
}

/// Of the move that led to `next`. A win scores at least five pawns, unless the fifty-move rule
/// may come first.
Bounds scores_for(Outcome outcome, const Position& next) {
  if (outcome == Outcome::draw) return {draw_score, draw_score};
  const bool is_in_time = Chess::plies_until_draw(next) >= longest_small_win;
  const Bounds win{is_in_time ? 500 : draw_score, win_score};
  return outcome == Outcome::win ? win : -win;
}

}  // namespace

Definition::Definition(const GameOptions& options)
    : Base({.players = {"White", "Black"},
            .has_castling = true,
            .has_san = true,
            .win_distance = WinDistance::moves,
            .game_format = GameFormat::pgn,
            .has_uci_engines = true,
            .book = BookKind::moves,
            .parallel_search = Algorithm::lazy_smp,
            .has_two_evaluations = true,
            .takes_full_width = true,
            .has_wdl = true}),
      chess960_(options.chess960) {
  if (options.book) {
    blaming("`book` " + *options.book, [&] { book_.emplace(read_whole_file(*options.book)); });
  }
  if (options.syzygy) {
    game.tablebase = blaming("`syzygy`", [&] { return &tablebase_.emplace(*options.syzygy); });
    warnings = game.tablebase->warnings();
  }
}

Reading<Position> Definition::read(std::string_view text, TextForm form) const {
  text = trim(text);
  if (text == "start" || text == "startpos") text = start_fen;
  if (text.size() > 2 && text.front() == '"' && text.back() == '"') {
    text = text.substr(1, text.size() - 2);
  }
  if ((text.empty() && form == TextForm::moves_cell) || looks_like_game(text))
    return position_after_game(text, chess960_);
  // A bare FEN comes from a program that has said which variant it plays, as a UCI GUI does.
  const Variant variant = chess960_ ? Variant::chess960 : Variant::ordinary;
  Epd epd = form == TextForm::bare ? Epd{read_fen(text, variant)} : read_epd(text, chess960_);
  const Position& position = epd.setup.position;
  Expectation expected{.mate = epd.mate};
  for (const Move move : epd.best_moves) expected.best_moves.push_back(name(position, move));
  for (const Move move : epd.avoided_moves) expected.avoided_moves.push_back(name(position, move));
  for (const auto& [move, points] : epd.points)
    expected.points.emplace_back(name(position, move), points);
  return {{position, write_fen(position, epd.setup.move_number), epd.setup.move_number},
          {std::move(epd.id), std::move(epd.setup.warnings), std::move(expected)}};
}

Written<Position> Definition::write_next(const Written<Position>& before,
                                         std::optional<Move> /*move*/, const Position& next) const {
  const int move_number = before.move_number + int{next.side() == white};
  return {next, write_fen(next, move_number), move_number};
}

std::string Definition::draw(const Position& at, Palette palette) const {
  return draw_board(at, palette);
}

/// Where castling is not orthodox, the king's own step would be ambiguous.
std::string Definition::name(const Position& root, Move move) const {
  return write_coordinates(move, chess960_ || needs_chess960(root));
}

std::string Definition::shown_name(const Position& at, Move move) const {
  return write_san(at, move);
}

Move Definition::read_move(const Position& at, std::string_view text) const {
  return chess::read_move(at, text);
}

std::optional<std::string_view> Definition::draw_to_claim(const Position& at) const {
  if (at.halfmove_clock() < Chess::fifty_moves) return std::nullopt;
  return "the fifty-move rule";
}

/// The counts of pieces and of men at home are those of Lichess's `Divider`. Where that also
/// measures how far the armies have mixed, this goes by the move's number.
Phase Definition::phase(const Written<Position>& at) const {
  constexpr int last_opening_move = 15;
  const Position& board = at.position;
  const int pieces = (board.occupied() - board.pieces(pawn) - board.pieces(king)).count();
  if (pieces <= 6) return Phase::endgame;
  const bool is_developed = std::ranges::any_of(colours, [&](Colour side) {
    return (board.pieces(side) & rank_squares(side, 0)).count() < 4;
  });
  const bool has_begun = pieces <= 10 || is_developed || at.move_number > last_opening_move;
  return has_begun ? Phase::middlegame : Phase::opening;
}

int Definition::column_rank(std::string_view column) const {
  const auto words = split(column, " _-.()");
  const auto has = [&](std::string_view word) { return std::ranges::count(words, word) > 0; };
  // Where a game began is the position only if there is nothing else.
  if (column == "initialfen" || column == "initialsetup" ||
      (has("initial") && (has("fen") || has("setup"))))
    return 1;
  if (words.size() <= 3 && has("fen")) return has("start") || has("starting") ? 6 : 7;
  if (column == "epd") return 7;
  return column == "position"   ? 5
         : column == "pgn"      ? 4
         : column == "movetext" ? 3
         : column == "moves"    ? 2
                                : 0;
}

std::string Definition::write_game(const Transcript& played) const {
  constexpr std::array results{"0-1", "1/2-1/2", "1-0"};
  NewGame pgn{played.tags, played.start, chess960_};
  pgn.tags.emplace_back("Result",
                        played.result ? results.at(static_cast<int>(*played.result) + 1) : "*");
  for (const NamedMove& move : played.moves) pgn.moves.push_back(move.shown);
  return write_pgn(std::move(pgn));
}

std::optional<Wdl> Definition::wdl(const Position& at, Score score) const {
  return wdl_of(at, score);
}

std::vector<Move> Definition::book_moves(const Position& at) const {
  return book_ ? book_->moves(at) : std::vector<Move>();
}

std::vector<KnownMove<Move>> Definition::tablebase_moves(const Position& at) const {
  std::vector<KnownMove<Move>> known;
  if (!tablebase_) return known;
  for (const auto& [move, outcome, dtz] : tablebase_->moves(at))
    known.push_back({move, outcome, dtz});
  return known;
}

bool Definition::can_solve_ending(const Position& at) const {
  return is_small_ending(at) && tablebase_moves(at).empty();
}

std::vector<SolvedMove<Move>> Definition::solved_moves(const Position& at, Budget& budget) const {
  std::vector<SolvedMove<Move>> solved;
  if (!solve_small_ending(at, budget)) return solved;
  for (const Move move : legal_moves(at)) {
    const Position next = at.after(move);
    const Outcome outcome = opposite(small_ending_outcome(next));
    solved.push_back({move, outcome, scores_for(outcome, next)});
  }
  return solved;
}

}  // namespace plywood::chess
