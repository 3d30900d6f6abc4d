// The part of the engine interface that is the same for every game, given its binding.
#pragma once

#include <memory>
#include <string>

#include "app/engine/binding.hpp"
#include "app/engine/search_tree.hpp"

namespace plywood::app {

template <Binding B, class Evaluator, class Base = Engine>
class BoundEngine : public Base {
  using G = typename B::Rules;

 public:
  template <class... BaseArguments>
  explicit BoundEngine(B bound, BaseArguments&&... arguments)
      : Base(std::forward<BaseArguments>(arguments)...), binding_(std::move(bound)) {}

  std::vector<NamedMove> legal_moves(const Problem& problem) const override {
    const Root<G>& root = root_of<G>(problem);
    std::vector<NamedMove> moves;
    for (const auto move : binding_.game.moves(root.position)) moves.push_back(named(root, move));
    return moves;
  }

  NamedMove read_move(const Problem& problem, std::string_view text) const override {
    const Root<G>& root = root_of<G>(problem);
    return named(root, move_named(root, text));
  }

  Problem after(const Problem& problem, std::string_view text) const override {
    Root<G> root = root_of<G>(problem);
    const auto move = move_named(root, text);
    root.play(binding_.game, move);
    std::string normalised = text_after(problem, move, root.position);
    return make_problem(binding_, std::move(root), std::move(normalised));
  }

  bool is_drawn_by_rule(const Problem& problem) const override {
    const Root<G>& root = root_of<G>(problem);
    return is_drawn(binding_.game, root.position, RootPath(binding_.game, root).root());
  }

  std::vector<PathCount> perft(const Problem& problem, Depth depth, Team& team,
                               const AbortFlag& stop) const override {
    const Root<G>& root = root_of<G>(problem);
    std::vector<PathCount> counts;
    for (const auto move : binding_.game.moves(root.position)) {
      const auto child = binding_.game.after(root.position, move);
      counts.push_back(
          {binding_.name(root, move), parallel_perft(team, binding_.game, child, depth - 1, stop)});
    }
    return counts;
  }

  SearchTree tree(const Problem& problem, const TreeRequest& request,
                  Budget& budget) const override {
    return search_tree<Evaluator>(
        binding_.game, root_of<G>(problem), request, budget,
        [&](const PositionOf<G>& at, MoveOf<G> move) { return named({at}, move).shown; });
  }

  bool counts_plies() const override { return CountsPlies<B>; }

 protected:
  const B& binding() const { return binding_; }

  /// The normalised text of `next`, which `move` leads to.
  virtual std::string text_after(const Problem& before, MoveOf<G> move,
                                 const PositionOf<G>& next) const = 0;

  /// For games whose moves have one name each, in any letter case. Throws InputError.
  virtual MoveOf<G> move_named(const Root<G>& root, std::string_view text) const {
    for (const auto move : binding_.game.moves(root.position)) {
      if (to_lower(binding_.name(root, move)) == to_lower(trim(text))) return move;
    }
    throw InputError(quote(text) + " is not a legal move");
  }

 private:
  NamedMove named(const Root<G>& root, MoveOf<G> move) const {
    if constexpr (SpeaksChess<B>) return {binding_.name(root, move), binding_.san(root, move)};
    return {binding_.name(root, move), binding_.name(root, move)};
  }

  B binding_;
};

}  // namespace plywood::app
