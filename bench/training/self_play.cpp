#include "bench/training/self_play.hpp"

#include <array>
#include <cmath>
#include <optional>

#include "games/chess/evaluation/endings.hpp"

namespace plywood::training {

namespace {

using chess::Chess;
using chess::Position;

constexpr Score decided = 300;
/// Most positions in a search are a few careless moves from sound play, and these cost far less to
/// make than a ply of the game. One excursion goes on from another, since a network would learn a
/// game by heart from many positions that are nearly the same.
constexpr int rambles_per_ply = 2;
constexpr int excursions_per_ramble = 5;
/// Games seldom come to these, and there a single square can turn a win into a draw. Of so many, a
/// few are kept anyhow, and the rest only if the network gets them wrong.
constexpr int small_endings_per_game = 60;
constexpr int small_endings_kept = 4;
/// With the same men. From its errors alone a network would learn to say the opposite of before.
constexpr int companions_of_an_error = 3;

/// The best of several scores after this noise (Gumbel's) is a draw from their softmax.
Score noise(Random& random) {
  static const auto quantiles = [] {
    constexpr double temperature = 10;
    std::array<Score, 1024> scores{};
    for (std::size_t i = 0; i < scores.size(); ++i) {
      const double share = (static_cast<double>(i) + 0.5) / scores.size();
      scores[i] = static_cast<Score>(std::lround(-temperature * std::log(-std::log(share))));
    }
    return scores;
  }();
  return quantiles[random.below(quantiles.size())];
}

bool is_over(const Position& position) {
  return Chess::drawn_by_rule(position) || Chess::outcome(position);
}

std::optional<chess::Move> best_winning_capture(const Position& position) {
  std::optional<chess::Move> best;
  for (const chess::Move move : Chess::noisy_moves(position)) {
    const bool is_better =
        !best || Chess::noisy_priority(position, move) > Chess::noisy_priority(position, *best);
    if (is_better && Chess::exchange_wins(position, move, 1)) best = move;
  }
  return best;
}

/// Mostly one that does not put a man where it is lost. There must be a move.
chess::Move casual_move(const Position& position, Random& random) {
  const chess::Moves moves = Chess::moves(position);
  const auto any = [&] { return moves[random.below(moves.size())]; };
  const chess::Move move = any();
  return Chess::exchange_wins(position, move, 0) ? move : any();
}

Position after_winning_captures(Position position) {
  while (const auto capture = best_winning_capture(position)) position = position.after(*capture);
  return position;
}

Position after_any_capture(const Position& position, Random& random) {
  const chess::Moves captures = Chess::noisy_moves(position);
  return captures.empty() ? position : position.after(captures[random.below(captures.size())]);
}

/// One to three casual moves, each followed by the captures that punish it. But in nearly half of
/// the positions that a search asks about there is a capture to be made, so it often ends before
/// those, or in the middle of an exchange.
Position after_excursion(Position position, Random& random) {
  for (auto left = 1 + random.below(3); left > 0 && !Chess::outcome(position); --left) {
    position = position.after(casual_move(position, random));
    if (left > 1 || random.below(2) == 0) position = after_winning_captures(position);
  }
  return random.below(4) == 0 ? after_any_capture(position, random) : position;
}

}  // namespace

void SelfPlay::play_game(std::vector<Position>& positions) {
  add_small_endings(positions);
  for (Choice choice = choose(openings_.pick(random_)); !is_given_up(choice);
       choice = choose(choice.position)) {
    if (is_worth_learning(choice.position)) positions.push_back(choice.position);
    for (int i = 0; i < rambles_per_ply; ++i) ramble(choice.position, positions);
  }
}

void SelfPlay::add_small_endings(std::vector<Position>& positions) {
  for (int i = 0; i < small_endings_per_game; ++i) {
    const Position ending = random_small_ending(random_);
    if (chess::bare_king_score(ending) || Chess::drawn_by_rule(ending)) continue;
    const bool is_error = is_misjudged(ending);
    if (i < small_endings_kept || is_error) positions.push_back(ending);
    for (int left = is_error ? companions_of_an_error : 0; left > 0; --left) {
      positions.push_back(same_men_elsewhere(ending, random_));
    }
  }
}

/// An excursion that decides the game is taken back.
void SelfPlay::ramble(Position from, std::vector<Position>& positions) {
  for (int i = 0; i < excursions_per_ramble; ++i) {
    const Position reached = after_excursion(from, random_);
    if (is_worth_learning(reached)) positions.push_back(reached);
    const Position calm = after_winning_captures(reached);
    if (!is_over(calm) && std::abs(evaluate_(calm, 1)) < decided) from = calm;
  }
}

/// Where one side is far ahead a rough answer will do, so fewer of those are needed.
bool SelfPlay::is_worth_learning(const Position& position) {
  if (position.checkers() || is_over(position)) return false;
  return random_.below(3) == 0 || std::abs(evaluate_(position, 1)) < 3 * decided / 2;
}

bool SelfPlay::is_misjudged(const Position& ending) {
  const auto outcome = game_.known_outcome(ending);
  if (!outcome) return false;
  const Score score = network_(ending);
  if (*outcome == Outcome::draw) return std::abs(score) > decided / 5;
  return static_cast<int>(*outcome) * score < decided;
}

SelfPlay::Choice SelfPlay::choose(const Position& position) {
  Choice best{position, -infinite_score};
  for (const chess::Move move : Chess::moves(position)) {
    if (best.score > -decided && !Chess::exchange_wins(position, move, 0)) continue;
    const Position next = position.after(move);
    const Score luck = noise(random_);
    const Window to_beat{std::max(best.score - luck, -infinite_score), infinite_score};
    const Score score = luck - quiesce_(next, Frame{.hash = next.hash()}, -to_beat, nullptr);
    if (score > best.score) best = {next, score};
  }
  return best;
}

/// Games that are stuck or decided would fill the shards with positions that are all alike.
bool SelfPlay::is_given_up(const Choice& choice) {
  constexpr int stuck_plies = 16;
  constexpr int usual_plies_once_decided = 8;
  return is_over(choice.position) || choice.position.halfmove_clock() > stuck_plies ||
         (std::abs(choice.score) > decided && random_.below(usual_plies_once_decided) == 0);
}

}  // namespace plywood::training
