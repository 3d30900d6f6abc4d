#include "library/review/puzzles.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/text/text.hpp"
#include "library/io/fields.hpp"
#include "library/plywood/front_end.hpp"

namespace plywood {
namespace {

// In percent of winning chances.

/// By which every other move must be worse. That is well over a blunder, so that another engine,
/// whose scores differ a little, still finds only one good move.
constexpr double least_lead_of_answer = 20;
/// That the answer must keep: the best way to lose is nothing to practise.
constexpr double least_chances_of_answer = 35;

constexpr std::size_t most_answers = 4;

double chances_after(const AnalysedLine& line) { return chances_of({line.score, line.mate}); }

class PuzzleSearch {
 public:
  PuzzleSearch(const Search& search, const AnalysisRequest& request, Effort& effort)
      : search_(search), request_(request), limits_(request.limits), effort_(effort) {
    request_.lines = 2;
    request_.afresh = true;  // what the review found may rest on the game's earlier positions
  }

  std::optional<Puzzle> puzzle_after(const Position& start, const std::string& move) {
    Position at = start.after(move);
    std::optional<AnalysedLine> line = only_good_move(at);
    if (!line) return std::nullopt;
    Puzzle puzzle{start.text(), {start.read_move(move).name}, {line->score, line->mate}};
    while (true) {
      puzzle.moves.push_back(line->best());
      at = at.after(line->best());
      puzzle.ends_in_mate = at.outcome() == Outcome::loss;
      if (line->moves.size() < 2 || puzzle.moves.size() == 2 * most_answers) return puzzle;
      const std::string reply = at.read_move(line->moves[1]).name;
      at = at.after(reply);
      line = only_good_move(at);
      if (!line) return puzzle;
      puzzle.moves.push_back(reply);
    }
  }

 private:
  /// Its line, if a search and then a much deeper one agree that there is just one.
  std::optional<AnalysedLine> only_good_move(const Position& at) {
    std::optional<AnalysedLine> found;
    if (at.outcome() || at.legal_moves().size() < 2) return std::nullopt;
    for (const int doublings : {1, 4}) {
      request_.limits = doubled(limits_, doublings);
      const Analysis analysis = search_({at}, request_);
      request_.afresh = false;
      effort_ += analysis.effort;
      const auto& lines = analysis.lines;
      if (lines.size() < 2 || (found && found->best() != lines[0].best())) return std::nullopt;
      const double chances = chances_after(lines[0]);
      if (chances < least_chances_of_answer ||
          chances - chances_after(lines[1]) < least_lead_of_answer)
        return std::nullopt;
      found = lines[0];
    }
    return found;
  }

  const Search& search_;
  AnalysisRequest request_;
  Limits limits_;
  Effort& effort_;
};

/// In Lichess's words, but for the last.
std::vector<std::string> themes_of(const Puzzle& puzzle, Phase phase) {
  const std::size_t answers = puzzle.moves.size() / 2;
  const Score score = puzzle.value.mate ? decisive_lead : puzzle.value.score.value_or(0);
  std::vector<std::string> themes{puzzle.ends_in_mate ? "mate"
                                  : score >= 600      ? "crushing"
                                  : score >= 200      ? "advantage"
                                                      : "equality"};
  if (puzzle.ends_in_mate) themes.push_back(fmt::format("mateIn{}", answers));
  themes.emplace_back(name_of(phase));
  themes.emplace_back(std::array{"oneMove", "short", "long", "veryLong"}.at(answers - 1));
  themes.emplace_back(puzzle.was_missed ? "missed" : "punish");
  return themes;
}

/// "Sicilian Defense: Najdorf Variation, English Attack" has the tags `Sicilian_Defense` and
/// `Sicilian_Defense_Najdorf_Variation`.
std::vector<std::string> opening_tags(std::string_view name) {
  const auto tag_of = [](std::string_view words) {
    std::string tag = fmt::to_string(fmt::join(split(words, " :"), "_"));
    std::erase_if(tag, [](char c) { return c == '\'' || c == '.'; });
    return tag;
  };
  name = name.substr(0, name.find(','));
  std::vector tags{tag_of(name.substr(0, name.find(':')))};
  if (contains(name, ':')) tags.push_back(tag_of(name));
  return tags;
}

/// Lichess opens a game at the ply that its address names.
std::string address_of(const PuzzleSource& source) {
  if (source.site.starts_with("https://lichess.org/") && !contains(source.site, '#'))
    return fmt::format("{}#{}", source.site, source.ply - 1);
  return source.site.starts_with("http") ? source.site : "";
}

const std::vector<CsvColumn>& puzzle_columns() {
  static const std::vector<CsvColumn> columns{
      "PuzzleId", "FEN",    "Moves",   "Rating",      "RatingDeviation", "Popularity",
      "NbPlays",  "Themes", "GameUrl", "OpeningTags", "DailyDate"};
  return columns;
}

}  // namespace

Puzzles find_puzzles(const Search& search, const Position& before, const Prelude& lead_in,
                     const std::string& played, const MoveReview& review,
                     const AnalysisRequest& request, Effort& effort) {
  if (review.mark() < Mark::mistake) return {};
  const auto puzzle_after = [&](const std::string& fen, const std::string& move) {
    // Whoever solves it knows nothing of the game before, so nor may the search.
    const Position start(before.game(), fen, TextForm::bare);
    return PuzzleSearch(search, request, effort).puzzle_after(start, move);
  };
  Puzzles found;
  if (!lead_in.moves.empty()) found.missed = puzzle_after(lead_in.start, lead_in.moves[0]);
  if (found.missed && found.missed->moves[1] == before.read_move(played).name) return {};
  if (found.missed) found.missed->was_missed = true;
  found.punish = puzzle_after(before.text(), played);
  return found;
}

std::string puzzle_header() { return csv_header(puzzle_columns()); }

std::string puzzle_row(const Puzzle& puzzle, const PuzzleSource& source) {
  const Fields row{{"PuzzleId", fmt::format("g{}p{}", source.game, source.ply)},
                   {"FEN", puzzle.fen},
                   {"Moves", puzzle.moves},
                   {"Themes", themes_of(puzzle, source.phase)},
                   {"GameUrl", address_of(source)},
                   {"OpeningTags", opening_tags(source.opening)}};
  return csv_line(row, puzzle_columns());
}

}  // namespace plywood
