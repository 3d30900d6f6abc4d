#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/text/words.hpp"
#include "library/review/review.hpp"

namespace plywood {
namespace {

std::optional<Outcome> outcome_within(Bounds bounds) {
  const Outcome outcome = outcome_of(bounds.lower);
  return outcome == outcome_of(bounds.upper) ? std::optional(outcome) : std::nullopt;
}

/// Its accuracy is all or nothing: did the move keep the outcome?
std::optional<Judgement> judge_exactly(Bounds best, Bounds played) {
  const auto before = outcome_within(best);
  const auto after = outcome_within(played);
  if (!before || !after) return std::nullopt;
  const Score loss = std::max(0, best.lower - played.upper);
  if (before == after) {
    return Judgement{loss, 100, before == Outcome::win && loss > 0 ? Mark::inaccuracy : Mark::none};
  }
  const bool is_reversal = before == Outcome::win && after == Outcome::loss;
  return Judgement{loss, 0, is_reversal ? Mark::blunder : Mark::mistake};
}

/// What is proven of a move.
struct Proven {
  Bounds bounds;
  std::optional<int> most_plies;  ///< which is the length of the game once the bounds are exact

  MoveValue value() const {
    if (!bounds.exact()) return {.outcome = outcome_within(bounds)};
    return {.score = bounds.lower,
            .plies = bounds.lower == 0 ? std::nullopt : most_plies,
            .outcome = outcome_of(bounds.lower)};
  }
};

/// "wins in 7 plies", "wins by 4", "wins", "draws". The outcome must be proven.
std::string what_it_does(const MoveValue& value) {
  if (value.outcome == Outcome::draw) return "draws";
  const std::string_view verb = value.outcome == Outcome::win ? "wins" : "loses";
  if (value.plies == 1) return fmt::format("{} at once", verb);
  if (value.plies) return fmt::format("{} in {}", verb, counted(*value.plies, "ply", "plies"));
  return value.score ? fmt::format("{} by {}", verb, std::abs(*value.score)) : std::string(verb);
}

/// The best move, and those that are just as good unless they are many.
std::vector<std::string> best_moves(const MoveReview& review) {
  constexpr std::size_t most = 3;
  std::vector<std::string> names;
  for (const MoveScore& move : review.moves) {
    if (move.score == review.best.score && names.size() < most) names.push_back(move.move);
  }
  return names.empty() ? std::vector{review.line[0]} : names;
}

/// Of a move without a mark: what is proven of it, if that is not everything.
std::string doubts_about(const MoveReview& review, const std::string& played) {
  const auto& before = review.best.outcome;
  if (!review.played.outcome) {
    if (!before) return "Not proven: who wins, before or after this move.";
    return fmt::format("Not proven: whether playing {} keeps the {}.", played,
                       before == Outcome::win ? "win" : "draw");
  }
  if (review.best.score && review.played.score) return "";
  return fmt::format("Playing {} {}{}. Not proven: whether another move {}.", played,
                     what_it_does(review.played),
                     before == Outcome::loss ? ", as every move does" : "",
                     before == Outcome::loss ? "resists better" : "does better");
}

std::string verdict_on(const MoveReview& review, const std::string& played) {
  if (review.mark() == Mark::none) return doubts_about(review, played);
  const bool still_wins = review.played.outcome == Outcome::win;
  const std::string_view harm = still_wins                            ? "still"
                                : review.best.outcome == Outcome::win ? "throws away the win and"
                                                                      : "throws away the draw and";
  const bool can_compare = !still_wins || (review.best.score && review.played.score);
  return fmt::format("{}: playing {} {} {}; playing {} {}.", title_of(review.mark()), played, harm,
                     what_it_does(review.played), fmt::join(best_moves(review), " or "),
                     can_compare ? what_it_does(review.best) : "is proven to do better");
}

/// Where there was no time for the played move among the others, it gets a budget of its own.
Proven solve_alone(Engine& engine, const Position& state, const std::string& played,
                   const SolveRequest& request, Effort& effort) {
  const Position next = state.after(played);
  const Solution reply = engine.solve(next, request);
  effort += reply.effort;
  return {next.side_to_move() == state.side_to_move() ? reply.bounds : -reply.bounds,
          reply.most_plies ? std::optional(*reply.most_plies + 1) : std::nullopt};
}

/// No move is worth more than the best one, so each proof may sharpen the other.
void combine(Proven& best, Proven& played) {
  if (best.bounds.upper < played.bounds.upper) {
    played.bounds.upper = best.bounds.upper;
    if (played.bounds.upper < 0) played.most_plies = best.most_plies;
  }
  if (played.bounds.lower > best.bounds.lower) {
    best.bounds.lower = played.bounds.lower;
    if (best.bounds.lower > 0) best.most_plies = played.most_plies;
  }
}

Reason reason_for(const MoveReview& review) {
  if (review.played.outcome == Outcome::loss) return Reason::mate;
  return review.played.outcome == Outcome::draw ? Reason::draw : Reason::position;
}

/// The start of perfect play, as far as the budget proves it. Solving all moves makes each the
/// first of the equally good ones, so the line does not depend on the threads or on earlier
/// records.
std::vector<std::string> perfect_play(Engine& engine, Position at, SolveRequest request,
                                      Effort& effort) {
  constexpr std::size_t longest = 6;
  request.all_moves = true;
  std::vector<std::string> line;
  while (line.size() < longest && at.has_moves()) {
    const Solution step = engine.solve(at, request);
    effort += step.effort;
    if (!step.solved) break;
    at = at.after(line.emplace_back(step.best));
  }
  return line;
}

}  // namespace

std::vector<MoveScore> score_all_moves(Engine& engine, const Position& state,
                                       SolveRequest request) {
  request.line = false;
  request.all_moves = true;
  return engine.solve(state, request).moves;
}

ExactReview review_by_solving(Engine& engine, const Position& state, const std::string& played,
                              const SolveRequest& request) {
  SolveRequest own = request;
  own.line = false;
  own.all_moves = true;
  const Solution all = engine.solve(state, own);
  own.all_moves = false;
  Effort effort = all.effort;

  const auto listed = std::ranges::find(all.moves, played, &MoveScore::move);
  Proven best{all.bounds, all.most_plies};
  Proven move = listed != all.moves.end() ? Proven{{listed->score, listed->score}, listed->plies}
                                          : solve_alone(engine, state, played, own, effort);
  const std::string& best_move = move.bounds.lower > best.bounds.lower ? played : all.best;
  combine(best, move);

  ExactReview found{.review = {.best = best.value(),
                               .played = move.value(),
                               .is_exact = true,
                               .line = {best_move},
                               .moves = all.moves},
                    .best = best.bounds,
                    .played = move.bounds,
                    .origin = all.origin,
                    .effort = effort};
  MoveReview& review = found.review;
  review.judgement = judge_exactly(found.best, found.played);
  review.verdict = verdict_on(review, played);

  if (review.mark() != Mark::none) {
    review.reason = reason_for(review);
    review.refutation = perfect_play(engine, state.after(played), own, found.effort);
    review.shown_refutation = review.refutation;
  }
  if (request.line && review.mark() != Mark::none) {
    const Solution perfect = engine.solve(state.after(review.line[0]), request);
    review.line.insert(review.line.end(), perfect.line.begin(), perfect.line.end());
    found.effort += perfect.effort;
  }
  if (!review.best.score && review.mark() == Mark::none) review.line.clear();
  review.shown_line = review.line;
  return found;
}

}  // namespace plywood
