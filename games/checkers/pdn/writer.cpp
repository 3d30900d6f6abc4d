#include "games/checkers/pdn/writer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text/text.hpp"
#include "games/chess/pgn/comments.hpp"

namespace plywood::checkers {
namespace {

/// `ply` counts from 0 at Black's move of the first number.
std::string numbered_moves(const std::vector<std::string>& moves, std::size_t ply) {
  std::string text;
  for (const std::string& move : moves) {
    if (!text.empty()) text += ply % 10 == 0 && moves.size() > 10 ? '\n' : ' ';
    if (ply % 2 == 0 || text.empty())
      text += fmt::format("{}{} ", ply / 2 + 1, ply % 2 == 0 ? "." : "...");
    text += move;
    ++ply;
  }
  return text;
}

/// Takes the first `[%eval]` of the main line out of what follows a move, with its comment if that
/// holds nothing else.
std::string without_evaluation(std::string notes) {
  const std::size_t begin = notes.find("[%eval");
  const std::size_t end = notes.find(']', begin);
  if (end == std::string::npos || notes.find('}', begin) < end) return notes;
  const std::string_view before = std::string_view(notes).substr(0, begin);
  if (std::ranges::count(before, '(') > std::ranges::count(before, ')')) return notes;
  const bool is_alone = before.ends_with(" {") && notes.compare(end, 2, "]}") == 0;
  return is_alone ? notes.erase(begin - 2, end - begin + 4) : notes.erase(begin, end - begin + 1);
}

bool has_alternative(const PdnMove& move, const Position& before, std::string_view better) {
  return std::ranges::any_of(move.alternatives, [&](const std::string& text) {
    const std::vector<Move> fitting = moves_fitting(before, text);
    return !fitting.empty() && write_move(fitting[0]) == better;
  });
}

std::string notes_with(const chess::Remark& remark, const PdnMove& move, std::string notes,
                       const Position& before, std::size_t ply) {
  notes = without_evaluation(std::move(notes));
  const std::string verdict_start = fmt::format(" {{{}", chess::own_verdict);
  if (const std::size_t begin = notes.find(verdict_start); begin != std::string::npos)
    notes.erase(begin, notes.find('}', begin) + 1 - begin);
  std::size_t glyphs_end = 0;
  while (notes.compare(glyphs_end, 2, " $") == 0)
    glyphs_end = std::min(notes.find_first_not_of("0123456789", glyphs_end + 2), notes.size());
  if (!remark.harm.empty())
    notes.insert(glyphs_end, fmt::format("{} {} {}.}}", verdict_start, move.text, remark.harm));
  if (!remark.evaluation.empty())
    notes.insert(glyphs_end, fmt::format(" {{[%eval {}]}}", remark.evaluation));
  if (remark.glyph != 0 && !move.is_marked) notes.insert(0, fmt::format(" ${}", remark.glyph));
  if (!remark.better.empty() && !has_alternative(move, before, remark.better[0]))
    notes += fmt::format(" ({})", numbered_moves(remark.better, ply));
  return notes;
}

}  // namespace

std::string write_pdn(const PdnGame& game, const Replay& replay,
                      const std::vector<chess::Remark>& remarks) {
  std::string text;
  std::size_t copied = 0;
  for (std::size_t index = 0; index < replay.moves.size(); ++index) {
    const PdnMove& move = game.moves[index];
    text.append(game.text, copied, move.end - copied);
    copied = move.notes_end;
    text += notes_with(remarks.at(index), move, game.text.substr(move.end, copied - move.end),
                       replay.positions[index], index + static_cast<int>(replay.positions[0].side));
  }
  text.append(game.text, copied);
  text.resize(text.find_last_not_of(white_space) + 1);
  // With no terminator, the next game would seem to go on with this one.
  const bool is_open = game.terminator.empty() && (!game.tags.empty() || !game.moves.empty());
  return text + (is_open && !game.defect ? "\n*\n\n" : "\n\n");
}

std::string write_pdn(const Transcript& played) {
  constexpr std::array results{"0-1", "1/2-1/2", "1-0"};
  const char* result = played.result ? results.at(static_cast<int>(*played.result) + 1) : "*";
  Tags tags = played.tags;
  tags.insert(tags.end(), {{"Result", result}, {"GameType", "21"}});
  if (played.start != write_fen(Checkers::start())) tags.emplace_back("FEN", played.start);
  std::string text;
  for (const auto& [name, value] : tags) text += chess::tag_line(name, value);
  std::vector<std::string> moves;
  moves.reserve(played.moves.size());
  for (const NamedMove& move : played.moves) moves.push_back(move.shown);
  return fmt::format("{}\n{}{}{}\n\n", text,
                     numbered_moves(moves, static_cast<int>(read_fen(played.start).side)),
                     moves.empty() ? "" : " ", result);
}

}  // namespace plywood::checkers
