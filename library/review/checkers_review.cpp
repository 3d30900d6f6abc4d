// Judges a move of checkers by the measures of chess, on a scale of its own.
#include <fmt/format.h>

#include <algorithm>

#include "core/text/words.hpp"
#include "games/checkers/notation.hpp"
#include "library/review/review.hpp"

namespace plywood {
namespace {

/// A lead of one man scores about 150, and is taken to be worth a knight in chess. The page's graph
/// has the same number.
constexpr Score centipawns_per_point = 2;

MoveValue checkers_value(Score score) {
  if (!is_decisive(score)) return {.score = score};
  return {.score = score, .plies = plies_to_end(score), .outcome = outcome_of(score)};
}

MoveValue as_in_chess(const MoveValue& value) {
  if (value.plies) return {.mate = value.outcome == Outcome::win ? *value.plies : -*value.plies};
  return {.score = centipawns_per_point * value.score.value_or(0)};
}

Judgement judge_checkers(const MoveValue& best, const MoveValue& played) {
  Judgement judgement = judge(as_in_chess(best), as_in_chess(played));
  // With such a lead, a win that comes into sight or goes out of it is only sooner or later.
  if (judgement.loss == 0) judgement.mark = Mark::none;
  judgement.loss /= centipawns_per_point;
  return judgement;
}

/// How many pieces the side that starts a line gains by it, and keeps from the eighth ply to the
/// line's end. Counts are taken only where no capture is pending for either side.
int lasting_gain(const Position& start, const std::vector<std::string>& moves) {
  constexpr std::size_t plies_to_show = 8;
  checkers::Position at = checkers::read_fen(start.text());
  const auto lead = [&, side = at.side] {
    const int own = std::popcount(at.mine) - std::popcount(at.theirs);
    return at.side == side ? own : -own;
  };
  const int before = lead();
  std::optional<Bounds> range;
  for (std::size_t plies = 1; plies <= moves.size(); ++plies) {
    at = checkers::Checkers::after(at, checkers::read_move(at, moves[plies - 1]));
    if (at.jumpers() != 0 || at.handed_over().jumpers() != 0) continue;
    const int gain = lead() - before;
    range = !range || plies <= plies_to_show
                ? Bounds{gain, gain}
                : Bounds{std::min(range->lower, gain), std::max(range->upper, gain)};
  }
  return range ? std::clamp(0, range->lower, range->upper) : 0;
}

std::string pieces_in_words(int count) { return count == 1 ? "a piece" : counted(count, "piece"); }

/// Material is the reason only if the two lines differ in it, and the scores bear that out.
Explanation checkers_explanation(const MoveReview& review, const Position& before,
                                 const std::string& played, const AnalysedLine& reply,
                                 const AnalysedLine& best) {
  const auto within = [](const MoveValue& value) {
    return "within " + counted(value.plies.value(), "ply", "plies");
  };
  if (review.played.outcome == Outcome::loss)
    return {Reason::mate, "loses by force " + within(review.played), reply.moves.size()};
  if (review.played.score == 0) {
    if (auto draw = draw_along(before, played, reply)) return *draw;
  }
  if (review.best.outcome == Outcome::win)
    return {Reason::missed_mate, "misses a forced win " + within(review.best)};

  std::vector<std::string> moves{played};
  moves.insert(moves.end(), reply.moves.begin(), reply.moves.end());
  const int after_played = lasting_gain(before, moves);
  const int after_best = lasting_gain(before, best.moves);
  const Score drop = review.best.score.value() - review.played.score.value();
  if (after_best > after_played && 2 * drop >= checkers::man_value && !reply.moves.empty()) {
    if (after_played < 0) {
      return {Reason::material,
              fmt::format("loses {} after {}", pieces_in_words(-after_played), reply.best())};
    }
    return {Reason::missed_material, "misses a chance to win " + pieces_in_words(after_best)};
  }
  return {Reason::position, change_of_standing(review.judgement.value().chances.value())
                                .value_or(fmt::format("costs {:.2f} of a man", drop / 100.0))};
}

}  // namespace

MoveReview review_checkers_move(const Search& search, const Problem& problem,
                                const std::string& played, AnalysisRequest request,
                                Analysis& analysis) {
  constexpr std::size_t most_plies = 8;
  const Problem next{problem.position.after(played)};
  const Limits limits = request.limits;
  Effort effort = analysis.effort;
  request.afresh = false;  // each search gains by what the last one found
  const auto search_again = [&](const Problem& at, int doublings) {
    request.limits = doubled(limits, doublings);
    Analysis found = search(at, request);
    effort += found.effort;
    return found;
  };

  MoveReview review;
  AnalysedLine reply;  // no moves if the game ends
  const auto score_of_played = [&](int doublings) {
    if (played == analysis.lines[0].best()) return analysis.lines[0].score.value();
    if (!next.position.has_moves()) return win_at(1);
    if (next.position.draw_to_claim()) return draw_score;
    reply = search_again(next, doublings).lines[0];
    const Score score = -reply.score.value();
    return is_decisive(score) ? score_at(outcome_of(score), plies_to_end(score) + 1) : score;
  };
  const auto judge_after = [&](int doublings) {
    review.best = checkers_value(analysis.lines[0].score.value());
    review.played = checkers_value(score_of_played(doublings));
    return *(review.judgement = judge_checkers(review.best, review.played));
  };
  if (looks_bad(judge_after(0))) {
    analysis = search_again(problem, 1);
    judge_after(1);
  }
  analysis.effort = effort;

  const AnalysedLine& best = analysis.lines[0];
  review.line = best.moves;
  review.line.resize(std::min(best.moves.size(), most_plies));
  review.shown_line = review.line;
  if (review.mark() == Mark::none) return review;
  adopt(review, checkers_explanation(review, problem.position, played, reply, best), reply);
  review.verdict = fmt::format("{}: {} {}. Better was {}.", title_of(review.mark()), played,
                               review.harm, best.best());
  return review;
}

chess::Remark checkers_remark_on(MoveReview move, Side mover) {
  if (const auto plies = move.played.plies) {
    const int moves = (*plies + 1) / 2;
    move.played = {.mate = move.played.outcome == Outcome::win ? moves : -moves};
  }
  return remark_on(move, opposite(mover));  // since White moves second
}

}  // namespace plywood
