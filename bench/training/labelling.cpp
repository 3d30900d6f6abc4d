#include "bench/training/labelling.hpp"

#include <algorithm>
#include <memory>

#include "bench/training/searched_endings.hpp"
#include "bench/training/self_play.hpp"
#include "bench/training/shuffle.hpp"

namespace plywood::training {

namespace {

/// A win keeps the teacher's score if that is large enough, since it shows the way to mate.
Score mended(Score score, chess::Position position, const chess::Tablebase* tablebase) {
  constexpr Score least_win = 2300;
  position.set_turn(position.side(), 0);  // the network cannot see the fifty-move clock
  const auto outcome = chess::Chess{tablebase}.known_outcome(position);
  if (!outcome) return score;
  const int sign = static_cast<int>(*outcome);
  return sign * std::max(sign * score, least_win);
}

}  // namespace

std::vector<Sample> label(Teacher& teacher, const chess::Tablebase* tablebase,
                          const Openings& openings, std::uint64_t seed, std::size_t count) {
  const auto games = std::make_unique<SelfPlay>(openings, tablebase, seed);
  const auto endings = std::make_unique<SearchedEndings>(openings, ~seed);
  std::vector<Sample> samples;
  samples.reserve(count);
  std::vector<chess::Position> waiting;
  while (samples.size() < count) {
    const std::size_t batch = std::min(count - samples.size(), Teacher::most_positions);
    const bool wants_endings = samples.size() >= count - count / 5;
    while (waiting.size() < batch) {
      wants_endings ? endings->play_game(waiting) : games->play_game(waiting);
    }
    const std::vector<Score> scores = teacher.evaluate(std::span(waiting).first(batch));
    for (std::size_t i = 0; i < batch; ++i) {
      samples.emplace_back(waiting[i], mended(scores[i], waiting[i], tablebase));
    }
    waiting.erase(waiting.begin(), waiting.begin() + std::ssize(scores));
  }
  shuffle(samples, seed);  // so that any slice of them has some of every game
  return samples;
}

}  // namespace plywood::training
