// Analysis of an ending whose outcome the game can work out, but not its length: the search chooses
// among the moves that keep that outcome, and its scores are held to it.
#pragma once

#include <algorithm>

#include "library/engine/typed_position.hpp"

namespace plywood {

template <class Definition>
class EndingAnalyzer final : public Analyzer {
  using G = typename Definition::GameType;
  using Solved = SolvedMove<MoveOf<G>>;

 public:
  EndingAnalyzer(const Definition& definition, std::unique_ptr<Analyzer> search)
      : definition_(definition), search_(std::move(search)) {}

  Analysis analyze(const AnyPosition& position, const AnalysisRequest& request,
                   Budget& budget) override {
    const Root<G> root = TypedPosition<Definition>::of(position).root(request.only_moves);
    // A depth says how far to look, which is how an opponent is made weaker.
    if (budget.limits().depth || !definition_.can_solve_ending(root.position))
      return search_->analyze(position, request, budget);
    const std::vector<Solved> moves = candidates(root, request.lines, budget);
    if (moves.empty()) return search_unsolved(position, request, budget);

    AnalysisRequest narrowed = request;
    narrowed.only_moves.clear();
    for (const Solved& solved : moves)
      narrowed.only_moves.push_back(definition_.name(root.position, solved.move));
    // Or else the search might leave out a win in favour of a draw that it likes better.
    if (moves.front().outcome != moves.back().outcome) narrowed.lines = moves.size();

    const auto corrected = [&](Analysis analysis) {
      const auto solved = [&](const AnalysedLine& line) {
        return moves.at(std::ranges::find(narrowed.only_moves, line.best()) -
                        narrowed.only_moves.begin());
      };
      for (AnalysedLine& line : analysis.lines) hold_to(solved(line).score, root, line);
      std::ranges::stable_sort(analysis.lines, std::greater(),
                               [&](const AnalysedLine& line) { return solved(line).outcome; });
      analysis.lines.resize(std::min(analysis.lines.size(), request.lines));
      return analysis;
    };
    if (request.on_progress)
      narrowed.on_progress = [&](const Analysis& so_far) {
        request.on_progress(corrected(so_far));
      };
    return corrected(search_->analyze(position, narrowed, budget));
  }

  void clear() override { search_->clear(); }

 private:
  /// Solving counts no nodes, so that a result does not depend on what was solved before. It gets
  /// most of the time, as a proof does, or none if that would hardly finish anything.
  static Limits limits_of_solving(const Limits& whole) {
    constexpr Seconds worth_starting{0.2};
    if (!whole.time) return {};
    return {.time = *whole.time < worth_starting ? Seconds(0) : *whole.time / 8 * 7};
  }

  /// The moves whose outcome earns them a place among so many lines, best first; none if unsolved.
  std::vector<Solved> candidates(const Root<G>& root, std::size_t lines, Budget& budget) const {
    Budget share(limits_of_solving(budget.limits()), &budget.flag());
    std::vector<Solved> moves = definition_.solved_moves(root.position, share);
    std::erase_if(moves, [&](const Solved& solved) { return !root.allows(solved.move); });
    if (moves.empty()) return {};
    for (Solved& solved : moves) {
      if (root.repeats_a_third_time(definition_.game, solved.move)) solved = {solved.move};
    }
    std::ranges::stable_sort(moves, std::greater(), &Solved::outcome);
    const Outcome least = moves[std::min(lines, moves.size()) - 1].outcome;
    std::erase_if(moves, [&](const Solved& solved) { return solved.outcome < least; });
    return moves;
  }

  /// A stop during the solving would leave a move that nothing has looked at, so a few milliseconds
  /// are spent past it.
  Analysis search_unsolved(const AnyPosition& position, const AnalysisRequest& request,
                           Budget& budget) {
    constexpr std::uint64_t few_nodes = 10'000;
    if (!budget.flag().raised()) return search_->analyze(position, request, budget);
    Budget brief({.nodes = std::min(budget.limits().nodes.value_or(few_nodes), few_nodes)});
    Analysis analysis = search_->analyze(position, request, brief);
    budget.add_spent(brief);
    return analysis;
  }

  void hold_to(Bounds bounds, const Root<G>& root, AnalysedLine& line) const {
    if (!line.score) return;
    line.score = std::clamp(*line.score, bounds.lower, bounds.upper);
    // A draw by the fifty-move rule is as sure as one by the ending.
    const bool draws = bounds.exact() || (line.score == draw_score && line.wdl == Wdl::sure_draw());
    line.wdl = draws ? Wdl::sure_draw() : definition_.wdl(root.position, *line.score);
  }

  const Definition& definition_;
  std::unique_ptr<Analyzer> search_;
};

}  // namespace plywood
