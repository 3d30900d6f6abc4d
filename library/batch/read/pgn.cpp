#include "library/batch/read/pgn.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text/text.hpp"
#include "core/text/words.hpp"
#include "games/chess/notation/moves.hpp"
#include "games/chess/pgn/comments.hpp"
#include "library/batch/read/splitter.hpp"

namespace plywood {
namespace {

std::string move_name(const chess::Ply& ply) {
  return ply.move ? write_coordinates(*ply.move, true) : std::string(null_move);
}

/// The engine's own position for a start. Later ones are reached from it by playing the moves.
Position start_of(const chess::Setup& setup, const BuiltInGame& game) {
  return read_problem(game, write_fen(setup.position, setup.move_number), TextForm::bare).position;
}

/// The game's own tags come first.
void add_tags(const GameDetails& details, chess::PgnGame& pgn) {
  pgn.add_tag("White", details.players[0]);
  pgn.add_tag("Black", details.players[1]);
  if (!details.result.empty())
    pgn.add_tag("Result", pgn.has_result() ? pgn.text_of(pgn.tokens.back()) : details.result);
  for (const auto& [name, value] : details.tags) pgn.add_tag(name, value);
}

Tags shown_tags(const chess::PgnGame& pgn) {
  Tags tags;
  for (const char* name : {"Event", "Site", "Link", "Date", "UTCDate", "Round", "ECO", "Opening",
                           "WhiteElo", "BlackElo"}) {
    if (const auto value = pgn.tag(name))
      tags.emplace_back(name, shortened(trim(*value), longest_tag));
  }
  const std::string_view result =
      pgn.has_result() ? pgn.text_of(pgn.tokens.back()) : pgn.tag("Result").value_or("");
  tags.emplace_back("Result", chess::result_named(result).value_or("*"));
  return tags;
}

/// The clocks of the game's row count only if its text has none.
void add_moves(PgnRecord& record, std::vector<double> clocks, bool keeps_comments) {
  for (const chess::Ply& ply : record.replay.plies) {
    const auto [clock, prose] = comments_on(record.pgn, ply);
    if (clock) clocks.clear();
    record.moves.push_back(
        {move_name(ply), ply.line, clock, keeps_comments ? shortened(prose, longest_comment) : ""});
  }
  if (keeps_comments) record.introduction = shortened(introduction_to(record.pgn), longest_comment);
  clocks.resize(std::min(clocks.size(), record.moves.size()));
  for (std::size_t move = 0; move < clocks.size(); ++move) record.moves[move].clock = clocks[move];
  record.added_clocks = std::move(clocks);
}

void warn_of_verdicts(const chess::PgnGame& pgn, const GameSource& source, ReadContext& context) {
  const bool shows_comments = context.options.keeps_games || context.options.keeps_comments;
  if (!shows_comments || context.has_seen_verdicts || !has_machine_verdicts(pgn)) return;
  context.has_seen_verdicts = true;
  context.warn(source.place(0) +
               " has another program's verdicts, which may contradict the new ones; "
               "`drops_verdicts` drops them");
}

std::shared_ptr<const GameRecord> record_of(chess::PgnGame text, SavedForm saved_form,
                                            const GameSource& source, ReadContext& context) {
  const auto record = std::make_shared<PgnRecord>();
  chess::PgnGame& pgn = record->pgn = std::move(text);
  GameDetails details = details_in(source.row, context.game);
  add_tags(details, pgn);
  if (context.options.drops_verdicts) drop_machine_verdicts(pgn);
  warn_of_verdicts(pgn, source, context);

  const chess::Replay& replay = record->replay =
      chess::replay(pgn, context.game.options().chess960);
  const bool is_unplayed = replay.plies.empty() && !replay.error;
  record->is_game = !is_unplayed || !pgn.tags.empty() || pgn.has_result();
  record->is_diagram = is_unplayed && !trim(pgn.tag("FEN").value_or("")).empty();
  record->players = {std::string(pgn.tag("White").value_or("?")),
                     std::string(pgn.tag("Black").value_or("?"))};
  record->tags = shown_tags(pgn);
  if (replay.start) record->start = start_of(*replay.start, context.game);
  add_moves(*record, std::move(details.clocks), context.options.keeps_comments);
  record->warnings = replay.warnings;
  record->error = replay.error;
  record->error_line = replay.error_line;
  record->saved_form = std::move(saved_form);
  return record;
}

// Games in rows

std::string_view board_of(std::string_view fen) { return take_word(fen, " _"); }

/// Do the moves, as far as they are legal, reach that board from the usual start?
bool reaches(const chess::PgnGame& pgn, std::string_view fen) {
  const auto is_there = [&](const chess::Position& at) {
    return board_of(write_fen(at)) == board_of(fen);
  };
  return std::ranges::any_of(chess::replay(pgn).plies, [&](const chess::Ply& ply) {
    return ply.move && is_there(ply.before.after(*ply.move));
  });
}

/// The row's text as a game, with tags for its variant and its start.
chess::PgnGame pgn_in(const Input& row, const GameStart& start) {
  chess::PgnGame pgn = chess::read_one_game(row.text);
  std::string_view fen = start.start;
  if (fen.empty() && !pgn.tag("FEN") && chess::is_fen(start.position) &&
      !reaches(pgn, start.position))
    fen = start.position;
  const bool is_usual = fen.empty() || fen.starts_with("start") || fen == chess::start_fen;
  const chess::Variant variant = chess::variant_named(start.variant);
  if (variant == chess::Variant::chess960) pgn.add_tag("Variant", "Chess960");
  if (variant == chess::Variant::ordinary && !is_usual) pgn.add_tag("Variant", "From Position");
  if (!is_usual) {
    pgn.add_tag("SetUp", "1");
    pgn.add_tag("FEN", fen);
  }
  return pgn;
}

/// Throws InputError if the text is no game.
chess::PgnGame game_in(const Input& row, const BuiltInGame& game) {
  if (row.error) throw InputError(*row.error);
  chess::PgnGame pgn = pgn_in(row, start_in(row, game));
  // From another start, a first move that is illegal from the usual one says nothing.
  const bool has_moves = std::ranges::any_of(pgn.tokens, &chess::PgnToken::is_main_move);
  const bool has_other_start = pgn.tag("FEN") && (has_moves || row.text.empty());
  if (chess::looks_like_game(row.text) || (has_other_start && !chess::is_fen(row.text))) return pgn;
  if (row.text.empty()) throw InputError("it has no moves");
  const char* remedy = row.columns ? "; name the column of moves with `column`" : "";
  throw InputError(quote(row.text) + " is no game" + remedy);
}

}  // namespace

std::unique_ptr<InputReader> pgn_games(LineReader& lines, ReadContext& context) {
  return std::make_unique<GamesInFile<chess::PgnParser>>(lines, context, record_of);
}

std::shared_ptr<const GameRecord> pgn_game_in(const GameSource& source, ReadContext& context) {
  const Input& row = source.row;
  SavedForm saved_form(row.is_argument ? std::nullopt : context.options.encoding);
  saved_form.add("", row.was_utf8);
  chess::PgnGame pgn;
  try {
    pgn = game_in(row, context.game);
  } catch (const InputError& error) {
    pgn = chess::read_one_game(comment_on_no_game(row, error.what(), context.options.spelling));
    pgn.defect = error.what();
  }
  return record_of(std::move(pgn), std::move(saved_form), source, context);
}

Problem chess_problem(const Input& input, const GameStart& start, const BuiltInGame& game) {
  const bool is_fen = chess::is_fen(input.text);
  const bool is_plain = start.variant.empty() && (is_fen || (start.start + start.position).empty());
  const bool is_moves = !is_fen && !input.text.starts_with("start") &&
                        (!input.text.empty() || input.form == TextForm::moves_cell);
  if (is_plain || !(is_fen || is_moves)) return read_problem(game, input.text, input.form);
  const bool chess960 = game.options().chess960;
  if (is_fen) {
    // Its variant decides which castling rights it has, and a FEN is then written to show those.
    std::string_view operations = trim(trim(input.text), "\"");
    const auto [board, move_number, warnings] = take_fen(
        operations, chess960 ? chess::Variant::chess960 : chess::variant_named(start.variant));
    Problem problem = read_problem(game, write_fen(board, move_number).append(operations));
    problem.notes.warnings.insert(problem.notes.warnings.begin(), warnings.begin(), warnings.end());
    return problem;
  }
  const chess::Replay played = replay(pgn_in(input, start), chess960);
  const chess::Arrival end = end_of(played);
  Position position = start_of(played.start.value(), game);
  for (const chess::Ply& ply : played.plies) position = after_move(position, move_name(ply));
  return {position, {.warnings = end.setup.warnings, .prelude = end.prelude}};
}

}  // namespace plywood
