// A binding ties a game to its notation, for the templates that implement the engine interface.
#pragma once

#include <any>
#include <concepts>
#include <string>
#include <vector>

#include "app/engine/engine.hpp"
#include "core/search/path.hpp"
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

template <Game G>
Problem make_problem(const G& game, Root<G> root, std::string normalised) {
  Problem problem{
      {}, std::move(normalised), game.side_to_move(root.position), game.outcome(root.position)};
  if constexpr (requires { game.final_score(root.position); }) {
    if (problem.over) problem.final_score = game.final_score(root.position);
  }
  problem.state = std::move(root);
  return problem;
}

template <Binding B>
std::vector<PathCount> count_paths(const B& binding, const Problem& problem, Depth depth,
                                   Team& team, const AbortFlag& stop) {
  const auto& root = root_of<typename B::Rules>(problem);
  std::vector<PathCount> counts;
  for (const auto move : binding.game.moves(root.position)) {
    const auto child = binding.game.after(root.position, move);
    counts.push_back(
        {binding.name(root, move), parallel_perft(team, binding.game, child, depth - 1, stop)});
  }
  return counts;
}

}  // namespace plywood::app
