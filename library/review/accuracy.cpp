#include <algorithm>
#include <cmath>

#include "library/review/review.hpp"

namespace plywood {
namespace {

/// Beyond ten pawns a game is decided, and a mate counts as that.
Score capped_score(const MoveValue& value) {
  constexpr Score decided = decisive_lead + 1;
  if (value.mate) return *value.mate > 0 ? decided : -decided;
  return std::clamp(value.score.value_or(0), -decided, decided);
}

double winning_chances(Score score) { return 100 / (1 + std::exp(-0.00368208 * score)); }

double accuracy_of_drop(double drop) {
  constexpr double allowance_for_doubt = 1;
  return std::clamp(103.1668 * std::exp(-0.04354 * drop) - 3.1669 + allowance_for_doubt, 0.0,
                    100.0);
}

/// 1 if the mover is known to win, -1 if to lose, and otherwise 0.
int known_result(const MoveValue& value) {
  const Score score = value.mate.value_or(value.score.value_or(0));
  return value.mate || is_tablebase_score(score) ? static_cast<int>(outcome_of(score)) : 0;
}

/// A mate that is lost or allowed matters less where one side has such a `lead` anyway.
Mark mark_beside_mate(Score lead) {
  return lead > decisive_lead ? Mark::inaccuracy : lead > 700 ? Mark::mistake : Mark::blunder;
}

/// Unlike accuracy, a mark goes by scores that are not capped.
Mark mark_of(const MoveValue& best, const MoveValue& played) {
  const int before = known_result(best);
  const int after = known_result(played);
  if (before > 0 && after <= 0) return mark_beside_mate(capped_score(played));
  if (before == 0 && after < 0) return mark_beside_mate(-capped_score(best));
  if (before != 0 || after != 0) return Mark::none;
  const double drop =
      winning_chances(best.score.value_or(0)) - winning_chances(played.score.value_or(0));
  constexpr double percent_per_mark = 5;
  return static_cast<Mark>(
      std::clamp(static_cast<int>(drop / percent_per_mark), 0, static_cast<int>(Mark::blunder)));
}

/// The first player's chances before the first move, and after each.
std::vector<double> course_of(std::span<const JudgedMove> moves) {
  std::vector<double> course;
  for (const auto& [mover, judgement, follows_gap] : moves) {
    const auto [before, after] = judgement.chances.value_or(Chances());
    if (course.empty()) course.push_back(mover == Side::first ? before : 100 - before);
    course.push_back(mover == Side::first ? after : 100 - after);
  }
  return course;
}

/// The standard deviation of the chances in a window that ends with the move.
double volatility(std::span<const double> course, std::size_t move) {
  const std::size_t width = std::clamp<std::size_t>((course.size() - 1) / 10, 2, 8);
  double sum = 0;
  double squares = 0;
  for (const double chances : course.subspan(std::max(move + 2, width) - width, width)) {
    sum += chances;
    squares += chances * chances;
  }
  const auto count = static_cast<double>(width);
  const double variance = std::max(0.0, squares / count - sum * sum / (count * count));
  return std::clamp(std::sqrt(variance), 0.5, 12.0);
}

class Mean {
 public:
  void add(double value, double weight = 1) {
    sum_ += weight * value;
    weights_ += weight;
  }
  double value() const { return sum_ / weights_; }

 private:
  double sum_ = 0;
  double weights_ = 0;
};

}  // namespace

double chances_of(const MoveValue& value) { return winning_chances(capped_score(value)); }

Judgement judge(const MoveValue& best, const MoveValue& played) {
  const Chances chances{chances_of(best), chances_of(played)};
  const double drop = std::max(0.0, chances.before - chances.after);
  return {std::max(0, capped_score(best) - capped_score(played)),
          std::round(1e4 * accuracy_of_drop(drop)) / 1e4, mark_of(best, played), chances};
}

double game_accuracy(std::span<const JudgedMove> moves, Side side) {
  const std::vector<double> course = course_of(moves);
  Mean plain;
  Mean weighted;
  Mean reciprocal;
  for (std::size_t move = 0; move < moves.size(); ++move) {
    if (moves[move].mover != side) continue;
    const Judgement& judgement = moves[move].judgement;
    const double drop = (course[move] - course[move + 1]) * (side == Side::first ? 1 : -1);
    const double accuracy = moves[move].follows_gap ? judgement.accuracy : accuracy_of_drop(drop);
    plain.add(judgement.accuracy);
    weighted.add(accuracy, volatility(course, move));
    reciprocal.add(1 / std::max(1.0, accuracy));
  }
  if (!moves.front().judgement.chances) return plain.value();
  return (weighted.value() + 1 / reciprocal.value()) / 2;
}

}  // namespace plywood
