// Why a move is bad. A reason is a claim, so each but `position` is read off a line of moves.
#include <fmt/format.h>

#include <algorithm>

#include "core/text/text.hpp"
#include "library/review/material.hpp"
#include "library/review/review.hpp"

namespace plywood {
namespace {

const std::vector<std::string>& shown_names(const AnalysedLine& line) {
  return line.san.empty() ? line.moves : line.san;
}

/// The rule by which a drawn position is drawn.
std::string_view drawing_rule(const Position& at) {
  if (const auto rule = at.draw_to_claim()) return *rule;
  return at.has_moves() ? "insufficient material" : "stalemate";
}

bool is_forcing(const std::string& san) { return contains(san, 'x') || contains(san, '+'); }

/// Can the loss be put down to the move? A side that was lost anyway sheds men in every line. And
/// where the opponent takes long over it, with quiet moves, the loser can often give up something
/// else.
bool follows_from_move(const MaterialSwing& loss, const AnalysedLine& reply, Score before) {
  constexpr Score lost_anyway = -300;
  constexpr std::size_t at_once = 2;
  constexpr std::size_t soon = 4;
  if (before <= lost_anyway) return loss.plies <= at_once && -loss.pawns >= pawns_in_a_piece;
  for (std::size_t ply = 0; loss.plies > soon && ply + 1 < loss.plies; ply += 2) {
    if (!is_forcing(reply.san[ply])) return false;
  }
  return true;
}

Explanation lost_material(const MaterialSwing& loss, const AnalysedLine& reply) {
  const std::string& first = reply.san[0];
  return {Reason::material,
          loss.is_promotion
              ? "lets a pawn promote"
              : fmt::format("loses {} {} {}", loss.men, is_forcing(first) ? "to" : "after", first),
          loss.plies - 1, loss.pawns};
}

/// Do the scores bear out that the two lines differ by a `swing` of material? Where they drop by
/// less, there is play for it, and a deeper search tends to give it back. The later that it shows,
/// the less sure it is. bench/compare/coaching.py measures what these numbers give.
bool explains_drop(const MaterialSwing& swing, int difference, Score drop) {
  constexpr Score least_drop = 100;
  constexpr Score per_pawn = 60;  // up to a piece
  constexpr Score per_later_ply = 30;
  constexpr Score if_missed = 60;
  const int later_plies = std::max(0, static_cast<int>(swing.plies) - 2);
  return difference >= std::max(1, std::abs(swing.pawns) - 1) &&
         drop >= least_drop + per_pawn * std::min(difference, pawns_in_a_piece) +
                     per_later_ply * later_plies + (swing.pawns > 0 ? if_missed : 0);
}

std::optional<LineMaterial> material_after(const Position& before, const std::string& played,
                                           const AnalysedLine& reply) {
  std::vector<std::string> moves{played};
  moves.insert(moves.end(), reply.moves.begin(), reply.moves.end());
  return material_along(before, moves);
}

std::optional<Explanation> material_at_stake(const MoveReview& review, const Position& before,
                                             const std::string& played, const AnalysedLine& reply,
                                             const AnalysedLine& best) {
  constexpr std::size_t plies_to_regain_a_pawn = 6;
  const auto after_played = material_after(before, played, reply);
  const auto after_best = material_along(before, best.moves);
  if (reply.moves.empty() || !after_played || !after_best) return std::nullopt;
  const int difference = after_best->least - after_played->most;
  const bool is_short =
      std::min(reply.moves.size() + 1, best.moves.size()) < plies_to_regain_a_pawn;
  if (is_short && difference < pawns_in_a_piece) return std::nullopt;

  const Score drop = review.best.score.value_or(0) - review.played.score.value_or(0);
  const MaterialSwing& loss = after_played->lasting;
  const MaterialSwing& gain = after_best->lasting;
  const bool is_loss = loss.pawns < 0 && -loss.pawns >= gain.pawns;
  // A single pawn that the better line wins is seldom why it is better, and is often given back.
  if (!is_loss && gain.pawns < 2) return std::nullopt;
  if (!explains_drop(is_loss ? loss : gain, difference, drop)) return std::nullopt;
  if (is_loss && !follows_from_move(loss, reply, review.best.score.value_or(0)))
    return std::nullopt;
  if (is_loss) return lost_material(loss, reply);
  return Explanation{Reason::missed_material,
                     "misses a chance to " + (gain.is_promotion ? "promote" : "win " + gain.men), 0,
                     gain.pawns};
}

/// The later moves of a line come from shallow searches, which miss ways to win some of it back.
/// Two searches may trade a pawn differently.
bool bears_out(const RivalLines& lines, int pawns, const Position& before,
               const std::string& played) {
  if (pawns < 0 ? lines.reply.mate > 0 : lines.best.mate > 0) return true;
  const auto after_played = material_after(before, played, lines.reply);
  const auto after_best = material_along(before, lines.best.moves);
  if (!after_played || !after_best || after_played->most >= after_best->least) return false;
  return (pawns < 0 ? -after_played->most : after_best->least) >= std::max(1, std::abs(pawns) - 1);
}

enum class Standing : std::uint8_t { lost, behind, level, ahead, winning };

Standing standing_at(double chances) {
  constexpr double clear = 60;
  constexpr double decisive = 78;
  if (chances > clear) return chances > decisive ? Standing::winning : Standing::ahead;
  if (chances < 100 - clear) return chances < 100 - decisive ? Standing::lost : Standing::behind;
  return Standing::level;
}

std::string change_in_words(Standing before, Standing after) {
  if (after == Standing::ahead) return "turns a winning position into a mere advantage";
  constexpr std::array names{"a lost position", "a disadvantage", "a level position",
                             "an advantage", "a winning position"};
  return fmt::format("turns {} into {}", names.at(static_cast<std::size_t>(before)),
                     names.at(static_cast<std::size_t>(after)));
}

/// What the scores alone say.
std::string change_of_scores(const MoveReview& review) {
  if (auto change = change_of_standing({chances_of(review.best), chances_of(review.played)}))
    return *change;
  const Score best = review.best.score.value_or(0);
  const Score played = review.played.score.value_or(0);
  if (is_tablebase_score(best)) return "misses a win that a tablebase proves";
  if (is_tablebase_score(played)) return "allows a win that a tablebase proves";
  return fmt::format("worsens the position by {:.1f}", (best - played) / 100.0);
}

Explanation explanation_of(const MoveReview& review, const Position& before,
                           const std::string& played, const RivalLines& lines,
                           const std::function<RivalLines()>& deeper) {
  const auto& [reply, best] = lines;
  if (const int mate = review.played.mate.value_or(0); mate < 0)
    return {Reason::mate, fmt::format("allows mate in {}", -mate), reply.moves.size()};
  auto material =
      review.best.mate ? std::nullopt : material_at_stake(review, before, played, reply, best);
  if (material && !bears_out(deeper(), material->pawns, before, played)) material.reset();
  // Whoever has lost material and then repeats moves is saving the game, and did not err by that.
  if (material && material->reason == Reason::material) return *material;
  const std::string missed = fmt::format("misses mate in {}", review.best.mate.value_or(0));
  if (auto draw = review.played.score == 0 ? draw_along(before, played, reply) : std::nullopt) {
    if (review.best.mate) draw->harm += ", and " + missed;
    return *draw;
  }
  if (review.best.mate) return {Reason::missed_mate, missed};
  return material.value_or(Explanation{Reason::position, change_of_scores(review)});
}

}  // namespace

std::optional<Explanation> draw_along(const Position& before, const std::string& played,
                                      const AnalysedLine& reply) {
  Position at = before.after(played);
  std::vector seen{before.hash()};
  bool only_checks = true;
  for (std::size_t plies = 0;; ++plies) {
    const std::string_view verb = plies == 0 ? "draws" : "allows a draw";
    if (at.outcome() == Outcome::draw || at.draw_to_claim())
      return Explanation{Reason::draw, fmt::format("{} by {}", verb, drawing_rule(at)), plies};
    // Without checks nothing shows that a repetition is forced, and a deeper search often plays on.
    if (only_checks && std::ranges::count(seen, at.hash()) > 0)
      return Explanation{Reason::draw, "allows a perpetual check", plies};
    if (plies == reply.moves.size()) return std::nullopt;
    seen.push_back(at.hash());
    if (plies % 2 == 0) only_checks = only_checks && shown_names(reply)[plies].ends_with('+');
    at = at.after(reply.moves[plies]);
  }
}

std::optional<std::string> change_of_standing(Chances chances) {
  const Standing before = standing_at(chances.before);
  const Standing after = standing_at(chances.after);
  return before != after ? std::optional(change_in_words(before, after)) : std::nullopt;
}

void explain(MoveReview& review, const Position& before, const std::string& played,
             const RivalLines& lines, const std::function<RivalLines()>& deeper) {
  adopt(review, explanation_of(review, before, played, lines, deeper), lines.reply);
}

void adopt(MoveReview& review, Explanation explanation, const AnalysedLine& reply) {
  constexpr std::size_t usual_plies = 8;
  review.reason = explanation.reason;
  review.harm = std::move(explanation.harm);
  review.refutation = reply.moves;
  review.shown_refutation = shown_names(reply);
  review.refutation.resize(std::min(reply.moves.size(), std::max(explanation.plies, usual_plies)));
  review.shown_refutation.resize(review.refutation.size());
}

}  // namespace plywood
