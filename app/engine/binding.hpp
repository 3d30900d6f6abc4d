// A binding ties a game to its notation, for the templates that implement the engine interface.
#pragma once

#include <any>
#include <concepts>
#include <string>
#include <vector>

#include "app/engine/engine.hpp"
#include "core/search/path.hpp"
#include "games/input_error.hpp"
#include "games/text.hpp"
#include "parallel/perft.hpp"

namespace plywood::app {

template <class B, class G = typename B::Rules>
concept Binding = Game<G> && requires(const B binding, Root<G> root, MoveOf<G> move) {
  { binding.game } -> std::convertible_to<const G&>;
  { binding.name(root, move) } -> std::same_as<std::string>;
};

template <Game G>
const Root<G>& root_of(const Problem& problem) {
  return std::any_cast<const Root<G>&>(problem.state);
}

/// Chess players count a win in moves and read algebraic notation.
template <class B, class G = typename B::Rules>
concept SpeaksChess = requires(const B binding, Root<G> root, MoveOf<G> move) {
  { binding.san(root, move) } -> std::same_as<std::string>;
};

/// Tells from an exact score how long the game lasts with best play.
template <class B, class G = typename B::Rules>
concept CountsPlies = requires(const B binding, PositionOf<G> at, Score score) {
  { binding.plies(at, score) } -> std::convertible_to<std::optional<int>>;
};

/// A game's exact scores may be on a finer scale than the one that users see.
template <Binding B>
Score shown_score(const B& binding, Score exact) {
  if constexpr (requires { binding.shown_score(exact); }) return binding.shown_score(exact);
  return exact;
}

template <Binding B, class G = typename B::Rules>
Problem make_problem(const B& binding, Root<G> root, std::string normalised) {
  const G& game = binding.game;
  Problem problem{
      {}, std::move(normalised), game.side_to_move(root.position), game.outcome(root.position)};
  if constexpr (requires { game.final_score(root.position); }) {
    if (problem.over) problem.final_score = shown_score(binding, game.final_score(root.position));
  }
  problem.state = std::move(root);
  return problem;
}

}  // namespace plywood::app
