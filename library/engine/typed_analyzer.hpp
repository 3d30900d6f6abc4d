// Analysis of one game's positions: from its tablebase or book if they know, or else by a search.
#pragma once

#include <algorithm>

#include "library/engine/typed_position.hpp"
#include "parallel/dispatch.hpp"

namespace plywood {

template <class Definition, class Policy>
class TypedAnalyzer final : public Analyzer {
  using G = typename Definition::GameType;
  using Move = MoveOf<G>;

 public:
  TypedAnalyzer(const Definition& definition, const EngineOptions& options, Team& team)
      : definition_(definition),
        dispatcher_(definition.game, team, options.algorithm.value(), options.table_bytes.value(),
                    {options.seed, options.exploration},
                    options.leaves.value_or(definition.stronger_leaves()),
                    {options.ordering, options.transpositions}) {
    dispatcher_.page_in();
  }

  Analysis analyze(const AnyPosition& position, const AnalysisRequest& request,
                   Budget& budget) override {
    const Root<G> root = TypedPosition<Definition>::of(position).root(request.only_moves);
    if (Analysis known = look_up(root, request); !known.lines.empty()) return known;

    const auto report = [&](const auto& result, BoundKind bound = BoundKind::exact) {
      Analysis so_far = describe(root, result, request);
      so_far.effort = effort_of(budget);
      so_far.bound = bound;
      request.on_progress(so_far);
    };
    if (dispatcher_.grows_trees()) {
      MctsListener<Move> listener;
      if (request.on_progress) listener = report;
      return describe(root, dispatcher_.grow_trees(root, budget, listener), request);
    }
    DeepeningOptions<Move> options{request.lines};
    if (request.on_progress) options.on_iteration = report;
    if (request.on_progress && request.detailed_progress && request.lines == 1)
      options.on_bound = report;
    return describe(root, dispatcher_.search(root, budget, options), request);
  }

  void clear() override { dispatcher_.clear(); }

 private:
  bool counts_in_moves() const { return definition_.properties.win_distance == WinDistance::moves; }

  AnalysedLine line_of(const Root<G>& root, const std::vector<Move>& moves,
                       std::optional<Score> score = {}) const {
    AnalysedLine line{.moves = {}, .score = score};
    PositionOf<G> position = root.position;
    for (const Move move : moves) {
      line.moves.push_back(definition_.name(root.position, move));
      if (!definition_.properties.has_san) continue;
      line.san.push_back(definition_.shown_name(position, move));
      position = definition_.game.after(position, move);
    }
    if (score) line.wdl = definition_.wdl(root.position, *score);
    // A search that was stopped at once has one move and a guess at its score, which need not be 0
    // even if that move draws.
    if (line.wdl && (score == draw_score || moves.size() == 1) && ends_in_a_draw(root, moves)) {
      line.wdl = Wdl::sure_draw();
    }
    if (counts_in_moves() && score && is_decisive(*score)) {
      line.mate = (plies_to_end(*score) + 1) / 2 * static_cast<int>(outcome_of(*score));
      line.score.reset();
    }
    return line;
  }

  /// By the rules or a tablebase, and not by the search's guess that a position will repeat.
  bool ends_in_a_draw(Root<G> at, const std::vector<Move>& moves) const {
    const G& game = definition_.game;
    for (const Move move : moves) {
      at.play(game, move);
      if (std::ranges::count(at.earlier, game.hash(at.position)) >= 2) return true;
      if constexpr (Repeating<G>) {
        if (game.drawn_by_rule(at.position)) return true;
      }
      if constexpr (HasTablebase<G>) {
        if (game.known_outcome(at.position) == Outcome::draw) return true;
      }
    }
    return game.outcome(at.position) == Outcome::draw;
  }

  Analysis describe(const Root<G>& root, const SearchResult<Move>& result,
                    const AnalysisRequest& request) const {
    Analysis analysis{.depth = result.depth, .focus = result.focus};
    for (const auto& [score, moves] : result.lines) {
      if (analysis.lines.size() < request.lines)
        analysis.lines.push_back(line_of(root, moves, score));
    }
    const Claim claim = claim_of(definition_.game, root.position, result);
    if (!analysis.lines[0].mate) analysis.outcome = claim.outcome;
    if (!counts_in_moves()) analysis.plies = claim.plies;
    if (request.detailed_progress) analysis.table_fullness = dispatcher_.table_fullness();
    return analysis;
  }

  Analysis describe(const Root<G>& root, const MctsResult<Move>& result,
                    const AnalysisRequest& request) const {
    const Claim claim = claim_of(result);
    Analysis analysis{.depth = static_cast<Depth>(result.moves[0].line.size()),
                      .outcome = claim.outcome,
                      .plies = counts_in_moves() ? std::nullopt : claim.plies,
                      .playouts = result.playouts,
                      .leaves = result.leaves};
    for (const MoveStatistics<Move>& tried : result.moves) {
      analysis.visits.emplace_back(definition_.name(root.position, tried.move), tried.visits);
      if (analysis.lines.size() == request.lines) continue;
      // A mate is given only with a line that reaches it.
      const Score proof = tried.proven.value_or(draw_score);
      const bool shows_mate =
          counts_in_moves() && is_decisive(proof) && plies_to_end(proof) == std::ssize(tried.line);
      analysis.lines.push_back(line_of(root, tried.line, shows_mate ? tried.proven : std::nullopt));
      analysis.lines.back().win_rate = tried.win_rate();
    }
    return analysis;
  }

  /// No lines if it must be searched.
  Analysis look_up(const Root<G>& root, const AnalysisRequest& request) const {
    Analysis known;
    if constexpr (HasTablebase<G>) known = from_tablebase(root);
    if (known.lines.empty() && request.use_book) known = from_book(root, request.lines);
    known.lines.resize(std::min(known.lines.size(), request.lines));
    return known;
  }

  Analysis from_book(const Root<G>& root, std::size_t lines) const {
    Analysis known{.origin = Origin::book};
    for (const Move move : definition_.book_moves(root.position)) {
      if (root.allows(move)) known.lines.push_back(line_of(root, {move}));
    }
    // A book of exact scores has one move only.
    const auto proof = lines == 1 ? definition_.known_proof(root.position) : std::nullopt;
    if (proof && root.allows(proof->best)) {
      const Outcome outcome = outcome_of(proof->bounds.lower);
      known.outcome = outcome;
      known.plies = definition_.plies(root.position, proof->bounds.lower);
      known.lines = {line_of(root, {proof->best}, score_at(outcome, known.plies.value_or(0)))};
    }
    return known;
  }

  Analysis from_tablebase(const Root<G>& root) const {
    const G& game = definition_.game;
    auto moves = definition_.tablebase_moves(root.position);
    std::erase_if(moves, [&](const auto& known) { return !root.allows(known.move); });
    // The tables know nothing of the game so far, in which a move may repeat for the third time.
    for (auto& known : moves) {
      if (root.repeats_a_third_time(game, known.move)) known = {known.move, Outcome::draw, 0};
    }
    std::ranges::stable_sort(moves, std::greater(), [](auto known) { return known.outcome; });
    if (moves.empty()) return {};

    Analysis analysis{
        .origin = Origin::tablebase, .outcome = moves[0].outcome, .dtz = moves[0].dtz};
    for (const auto& [move, outcome, dtz] : moves) {
      const bool mates = game.outcome(game.after(root.position, move)) == Outcome::loss;
      analysis.lines.push_back(
          line_of(root, {move}, mates ? win_at(1) : known_score(outcome, dtz)));
      if (outcome == Outcome::draw) analysis.lines.back().wdl = Wdl::sure_draw();
    }
    return analysis;
  }

  const Definition& definition_;
  Dispatcher<Policy, typename Definition::Searches::Guide> dispatcher_;
};

}  // namespace plywood
