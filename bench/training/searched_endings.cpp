#include "bench/training/searched_endings.hpp"

#include <cstdlib>

#include "bench/training/shuffle.hpp"
#include "core/search/deepening.hpp"

namespace plywood::training {

namespace {

constexpr std::uint64_t nodes_per_move = 500;
constexpr std::size_t positions_per_move = 50;
constexpr int longest_ending = 40;  ///< in plies
constexpr Score won_ending = 400;

bool goes_on(const chess::Position& position) {
  constexpr int stuck_plies = 20;
  return position.halfmove_clock() <= stuck_plies && !chess::Chess::outcome(position) &&
         !chess::Chess::drawn_by_rule(position);
}

}  // namespace

Score SearchedEndings::Recorder::lasting(const chess::Position& position, int ply) {
  return evaluated.emplace_back(position, StrongEvaluator::lasting(position, ply)).score;
}

void SearchedEndings::play_game(std::vector<chess::Position>& positions) {
  std::vector<Evaluated>& evaluated = context_.threads.at(0, game_).evaluate.evaluated;
  Root<chess::Chess> root{pick_ending()};
  for (int ply = 0; ply < longest_ending && goes_on(root.position); ++ply) {
    evaluated.clear();
    table_.grow_older();
    Budget budget({.nodes = nodes_per_move});
    const auto found = deepen(context_, root, budget);
    if (std::abs(found.score()) > won_ending) return;
    draw_from(evaluated, {root.position, found.score()}, positions);
    root.play(game_, found.best());
  }
}

chess::Position SearchedEndings::pick_ending() {
  while (true) {
    const chess::Position position = openings_.pick(random_);
    if (chess::is_ending(position.phase())) return position;
  }
}

/// Mostly those near the root's score, since an error in the others seldom changes the move.
void SearchedEndings::draw_from(std::vector<Evaluated>& evaluated, const Evaluated& root,
                                std::vector<chess::Position>& positions) {
  constexpr Score near = 100;
  const std::size_t enough = positions.size() + positions_per_move;
  shuffle(evaluated, random_.below(UINT32_MAX));
  for (const auto& [position, score] : evaluated) {
    if (positions.size() == enough) return;
    const Score for_root = position.side() == root.position.side() ? score : -score;
    const bool is_wanted = std::abs(for_root - root.score) <= near || random_.below(4) == 0;
    if (is_wanted && !position.checkers()) positions.push_back(position);
  }
}

}  // namespace plywood::training
