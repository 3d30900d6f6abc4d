#include "library/batch/read/pdn.hpp"

#include <fmt/format.h>

#include "core/text/text.hpp"
#include "core/text/words.hpp"
#include "games/chess/pgn/comments.hpp"
#include "games/chess/pgn/writer.hpp"
#include "library/batch/read/splitter.hpp"

namespace plywood {
namespace {

std::string_view first_tag(const checkers::PdnGame& pdn, std::string_view names) {
  for (const std::string_view name : split(names)) {
    if (!pdn.tag(name).empty()) return pdn.tag(name);
  }
  return "";
}

/// Under PGN's names, which come first in each list.
Tags shown_pdn_tags(const checkers::PdnGame& pdn) {
  Tags tags;
  for (const std::string_view names : {"Event", "Site", "Date", "UTCDate", "Round", "Opening",
                                       "WhiteElo WhiteRating", "BlackElo BlackRating"}) {
    const std::string_view value = trim(first_tag(pdn, names));
    if (!value.empty()) tags.emplace_back(split(names)[0], shortened(value, longest_tag));
  }
  tags.emplace_back("Result", pdn.result());
  return tags;
}

/// PDN's `[%clock w0:09:57 B0:09:58]` may give both players' times.
std::optional<double> clock_in(std::string_view comments, Side mover) {
  const std::size_t begin = comments.find("[%cl");
  if (begin == std::string_view::npos) return std::nullopt;
  comments.remove_prefix(begin);
  for (std::string_view word : split(comments.substr(0, comments.find(']')))) {
    if (to_upper(word[0]) == checkers::players.at(static_cast<int>(mover))[0])
      word.remove_prefix(1);
    if (const auto seconds = chess::read_comment(fmt::format("[%clk {}]", word)).clock)
      return seconds;
  }
  return std::nullopt;
}

std::shared_ptr<const GameRecord> pdn_record_of(checkers::PdnGame text, SavedForm saved_form,
                                                const GameSource& /*source*/,
                                                ReadContext& context) {
  const auto record = std::make_shared<PdnRecord>();
  const checkers::PdnGame& pdn = record->pdn = std::move(text);
  const checkers::Replay& replay = record->replay = checkers::replay(pdn);
  const bool is_unplayed = replay.moves.empty() && !replay.error;
  record->is_diagram = is_unplayed && (!pdn.tag("FEN").empty() || !pdn.setup.empty());
  record->is_game = !is_unplayed || !pdn.tags.empty() || record->is_diagram;
  record->players = {std::string(first_tag(pdn, "Black Red")), std::string(pdn.tag("White"))};
  record->tags = shown_pdn_tags(pdn);
  if (!replay.positions.empty())
    record->start.emplace(context.game, write_fen_with_clock(replay.positions[0]), TextForm::bare);
  for (std::size_t ply = 0; ply < replay.moves.size(); ++ply) {
    const std::string& comments = pdn.moves[ply].comments;
    record->moves.push_back({write_move(replay.moves[ply]), pdn.moves[ply].line,
                             clock_in(comments, replay.positions[ply].side)});
    if (context.options.keeps_comments)
      record->moves.back().comment =
          shortened(chess::read_comment(comments).prose, longest_comment);
  }
  if (context.options.keeps_comments)
    record->introduction = shortened(chess::read_comment(pdn.introduction).prose, longest_comment);
  record->error = replay.error;
  record->error_line = replay.error_line;
  record->saved_form = std::move(saved_form);
  return record;
}

/// Do the moves, as far as they are legal, reach that position from the usual start?
bool passes_through(const checkers::PdnGame& pdn, std::string_view fen) {
  const std::uint64_t goal = checkers::Checkers::hash(checkers::read_fen(fen));
  return std::ranges::count(replay(pdn).positions, goal, checkers::Checkers::hash) > 0;
}

/// The row's text, under a tag for each thing that only its other cells say. Throws InputError.
std::string tagged_text(const Input& row, const BuiltInGame& game) {
  const checkers::PdnGame pdn = checkers::read_one_game(row.text);
  const GameStart start = start_in(row, game);
  auto [players, result, tags, clocks] = details_in(row, game);
  tags.insert(tags.end(), {{"Black", players[0]}, {"White", players[1]}, {"Result", result}});
  if (!start.start.empty()) {
    if (!start.start.starts_with("start")) tags.emplace_back("FEN", start.start);
  } else if (contains(start.position, ':') && !passes_through(pdn, start.position)) {
    tags.emplace_back("FEN", start.position);
  }
  std::string text;
  for (const auto& [name, value] : tags) {
    if (!value.empty() && pdn.tag(name).empty()) text += chess::tag_line(name, printable(value));
  }
  return text + row.text;
}

}  // namespace

Prelude PdnRecord::prelude_to(std::size_t move) const {
  const std::size_t first = first_repeatable(replay, move);
  Prelude prelude{write_fen_with_clock(replay.positions[first])};
  for (std::size_t ply = first; ply < move; ++ply) prelude.moves.push_back(moves[ply].name);
  return prelude;
}

std::unique_ptr<InputReader> pdn_games(LineReader& lines, ReadContext& context) {
  return std::make_unique<GamesInFile<checkers::PdnParser>>(lines, context, pdn_record_of);
}

std::shared_ptr<const GameRecord> pdn_game_in(const GameSource& source, ReadContext& context) {
  const Input& row = source.row;
  SavedForm saved_form(row.is_argument ? std::nullopt : context.options.encoding);
  saved_form.add("", row.was_utf8);
  checkers::PdnGame pdn;
  try {
    if (row.error) throw InputError(*row.error);
    pdn = checkers::read_one_game(tagged_text(row, context.game));
    if (pdn.moves.empty() && pdn.tag("FEN").empty())
      throw InputError(pdn.defect.value_or("it has no moves"));
  } catch (const InputError& error) {
    pdn = checkers::read_one_game(comment_on_no_game(row, error.what(), context.options.spelling));
    pdn.defect = error.what();
  }
  return pdn_record_of(std::move(pdn), std::move(saved_form), source, context);
}

Problem checkers_problem(const Input& row, const BuiltInGame& game) {
  const bool is_moves = !row.cells.empty() && !row.text.empty() && is_digit(row.text[0]);
  return read_problem(game, is_moves ? tagged_text(row, game) : row.text, row.form);
}

}  // namespace plywood
