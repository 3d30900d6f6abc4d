#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "games/chess/notation/fen.hpp"
#include "library/review/review.hpp"

namespace plywood {
namespace {

/// Budgets, in doublings of the one that was asked for.
constexpr int glance = -2;
constexpr int usual = 0;
constexpr int deeper = 1;
constexpr int for_slower_mate = 3;
constexpr int for_material = 3;

MoveValue value_of(const AnalysedLine& line) { return {line.score, line.mate}; }

MoveValue value_before(const AnalysedLine& reply) {
  if (reply.mate) return {.mate = *reply.mate > 0 ? -*reply.mate : 1 - *reply.mate};
  return {-reply.score.value_or(0)};
}

/// For a game that counts the way to a win in plies.
MoveValue one_ply_earlier(const MoveValue& later, bool side_changes) {
  Score score = later.score.value_or(0);
  if (is_decisive(score)) score = score_at(outcome_of(score), plies_to_end(score) + 1);
  MoveValue value{.score = side_changes ? -score : score, .outcome = later.outcome};
  if (later.outcome && side_changes) value.outcome = opposite(*later.outcome);
  return value;
}

/// Has the move kept a lead so large that the mate which was to be had may only come later?
bool may_delay_mate(const MoveValue& best, const MoveValue& played) {
  return best.mate > 0 && played.score > decisive_lead;
}

/// An overwhelming lead ends in mate, although a search may not see that far, and against a king
/// with at most pawns so does a decisive one. So a mate that comes into sight, or goes out of it,
/// is only sooner or later.
bool only_moves_the_mate(const MoveReview& review, const Position& after) {
  constexpr Score overwhelming_lead = 1500;
  const chess::Position position = chess::read_fen(after.text(), /*chess960=*/true).position;
  const auto will_be_mated = [&](chess::Colour side, Score deficit) {
    const bool has_piece = (position.pieces(side) - position.pieces(chess::pawn)).several();
    return deficit > (has_piece ? overwhelming_lead : decisive_lead);
  };
  if (review.best.mate > 0) return will_be_mated(position.side(), review.played.score.value_or(0));
  return will_be_mated(~position.side(), -review.best.score.value_or(0));
}

MoveReview review_of(const NamedMove& played, const MoveValue& value, const AnalysedLine& best,
                     const Position& after) {
  constexpr std::size_t longest_line = 8;
  MoveReview review{.best = value_of(best), .line = best.moves, .shown_line = best.san};
  review.line.resize(std::min(best.moves.size(), longest_line));
  review.shown_line.resize(review.line.size());
  review.played = played.name == best.best() ? review.best : value;
  Judgement judgement = judge(review.best, review.played);
  if (judgement.loss == 0 && only_moves_the_mate(review, after)) judgement.mark = Mark::none;
  review.judgement = judgement;
  return review;
}

/// The value after the move, for White. `[%eval]` has no way to write a mate on the board, or a win
/// that a tablebase knows without its length.
std::string evaluation_after(const MoveValue& move, Side mover) {
  const int sign = mover == Side::first ? 1 : -1;
  if (move.score && !is_tablebase_score(*move.score)) {
    return fmt::format("{:.2f}", sign * *move.score / 100.0);
  }
  if (!move.mate || move.mate == 1) return "";
  return fmt::format("#{}", sign * (*move.mate > 0 ? *move.mate - 1 : *move.mate));
}

}  // namespace

bool looks_bad(const Judgement& judgement) {
  constexpr double suspicious_drop = 3.5;
  const auto [before, after] = judgement.chances.value_or(Chances());
  return judgement.mark != Mark::none || before - after >= suspicious_drop;
}

Limits doubled(Limits limits, int doublings) {
  const double factor = std::exp2(doublings);
  if (auto& nodes = limits.nodes) {
    nodes = static_cast<std::uint64_t>(std::clamp(factor * static_cast<double>(*nodes), 1.0, 1e18));
  }
  if (auto& time = limits.time) time = std::min(*time * factor, Seconds(1e9));
  if (auto& depth = limits.depth) depth = std::clamp<Depth>(*depth + doublings, 1, max_depth);
  return limits;
}

MoveReview review_chess_move(const Search& search, const Problem& problem,
                             const std::string& played, AnalysisRequest request,
                             Analysis& analysis) {
  const NamedMove move = problem.position.read_move(played);
  Problem next{problem.position.after(played), {.prelude = problem.notes.prelude}};
  if (next.notes.prelude.start.empty()) next.notes.prelude.start = problem.position.text();
  next.notes.prelude.moves.push_back(played);
  Effort effort = analysis.effort;
  request.afresh = false;  // each search gains by what the last one found

  const auto search_again = [&](const Problem& at, int doublings, std::size_t lines) {
    AnalysisRequest own = request;
    own.limits = doubled(request.limits, doublings);
    own.lines = lines;
    if (&at == &next) own.only_moves.clear();
    Analysis found = search(at, own);
    effort += found.effort;
    return found;
  };
  AnalysedLine reply;  // no moves if the game ends
  const auto value_of_played = [&](int doublings) -> MoveValue {
    if (next.position.outcome() == Outcome::loss) return {.mate = 1};
    if (!next.position.has_moves() || next.position.draw_to_claim()) return {0};
    reply = search_again(next, doublings, 1).lines[0];
    return value_before(reply);
  };

  MoveValue value = value_of_played(move.name == analysis.lines[0].best() ? glance : usual);
  if (looks_bad(judge(value_of(analysis.lines[0]), value))) {
    value = value_of_played(deeper);
    analysis = search_again(problem, deeper, request.lines);
  }
  if (move.name != analysis.lines[0].best() && may_delay_mate(value_of(analysis.lines[0]), value)) {
    value = value_of_played(for_slower_mate);
  }
  analysis.effort = effort;
  MoveReview review = review_of(move, value, analysis.lines[0], next.position);
  if (review.mark() == Mark::none) return review;
  explain(review, problem.position, move.name, {reply, analysis.lines[0]}, [&] {
    return RivalLines{search_again(next, for_material, 1).lines[0],
                      search_again(problem, for_material, 1).lines[0]};
  });
  analysis.effort = effort;
  review.verdict = fmt::format("{}: {} {}. Better was {}.", title_of(review.mark()), move.shown,
                               review.harm, review.shown_line[0]);
  return review;
}

MoveReview score_move(const Search& search, const Problem& problem, const std::string& played,
                      AnalysisRequest request, Analysis& analysis) {
  const MoveValue best{.score = analysis.lines[0].score, .outcome = analysis.outcome};
  MoveValue value = best;
  if (played != analysis.lines[0].best()) {
    // The solver proves every move of a position that it must choose in, and so may fail there. A
    // depth, though, counts from that position.
    const Position next = problem.position.after(played);
    const bool stays = request.limits.depth || !next.has_moves() || next.draw_to_claim();
    request.only_moves = stays ? std::vector{played} : std::vector<std::string>();
    request.lines = 1;
    request.afresh = false;
    const Analysis found = search(stays ? problem : Problem{next}, request);
    analysis.effort += found.effort;
    value = {.score = found.lines[0].score, .outcome = found.outcome};
    if (!stays)
      value = one_ply_earlier(value, next.side_to_move() != problem.position.side_to_move());
  }
  const Score loss = std::max(0, best.score.value_or(0) - value.score.value_or(0));
  return {.best = best, .played = value, .judgement = Judgement{loss}};
}

chess::Remark remark_on(const MoveReview& move, Side mover) {
  constexpr std::array glyphs{0, 6, 2, 4};
  return {.evaluation = evaluation_after(move.played, mover),
          .glyph = glyphs.at(static_cast<int>(move.mark())),
          .better = move.mark() == Mark::none ? std::vector<std::string>() : move.shown_line,
          .harm = move.harm,
          .refutation = move.shown_refutation};
}

}  // namespace plywood
