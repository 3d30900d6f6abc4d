// Exact values of one game's positions: from its book if that knows, or else by a proof.
#pragma once

#include <algorithm>
#include <map>

#include "library/engine/typed_position.hpp"
#include "parallel/dispatch.hpp"

namespace plywood {

/// The proofs that one call makes.
struct ProofAttempt {
  Budget& budget;
  Team& team;
  bool uses_book;
  SolveOptions options{};
  const SolveHooks* hooks = nullptr;
  bool has_searched = false;

  Origin origin() const { return has_searched ? Origin::search : Origin::book; }
};

template <class Definition>
class TypedSolver final : public Solver {
  using G = typename Definition::GameType;
  using State = PositionOf<G>;
  using Move = MoveOf<G>;
  using OwnRules = typename Definition::Searches::ProofRules;
  using Rules = std::conditional_t<std::is_void_v<OwnRules>, PlainProofRules<G>, OwnRules>;

 public:
  TypedSolver(const Definition& definition, const SolverOptions& options)
      : definition_(definition),
        game_(definition.game),
        algorithm_(options.algorithm),
        rules_(game_),
        bytes_(ProofBytes::of<Rules>(options.table_bytes, threads_in(options.teams))),
        table_(rules_.key_bits(), bytes_.shared, options.grows) {
    for (Team* team : options.teams) {
      contexts_.try_emplace(team, rules_, table_, team->size(), bytes_.local);
    }
  }

  Solution solve(const AnyPosition& position, const SolveRequest& request, Budget& budget,
                 Team& team, const SolveHooks& hooks) override {
    const State& root = TypedPosition<Definition>::of(position).state();
    const bool weak = request.weak;
    const auto report = [&](Bounds bounds) { request.on_progress(shown(bounds, weak)); };
    ProofAttempt attempt{budget, team, request.use_book && !hooks.prove, {weak}, &hooks};
    attempt.options.on_question = hooks.on_question;
    if (request.on_progress) attempt.options.on_bounds = std::cref(report);
    Proof<Move> proof = prove(root, attempt);
    attempt.options = {weak};

    Solution solution{.over = game_.outcome(root).has_value()};
    if (request.all_moves && !solution.over) add_moves(root, proof, attempt, solution);
    solution.bounds = shown(proof.bounds, weak);
    solution.solved = attempt.options.satisfied_by(proof.bounds) && solution.move_bounds.empty();
    if (solution.over) {
      if (!weak && definition_.properties.counts_plies) solution.plies = 0;
      return solution;
    }
    solution.best = definition_.name(root, proof.best);
    if (solution.solved && request.line) {
      solution.line = best_line(root, proof, attempt);
      solution.solved = !solution.line.empty();
    }
    solution.most_plies = most_plies(root, proof.bounds);
    if (!weak && proof.bounds.exact()) solution.plies = solution.most_plies;
    solution.origin = attempt.origin();
    return solution;
  }

  void clear(Team& team) override {
    for_each_part(team, team.size(),
                  [&](int part, int /*thread*/) { table_.clear(part, team.size()); });
    for (auto& [owner, context] : contexts_) context.local_tables.clear();
  }

  Bounds ask(const AnyPosition& position, Score beta, Budget& budget, std::optional<Seat> seat,
             Journal* journal) override {
    const State& at = TypedPosition<Definition>::of(position).state();
    Bounds known = position.score_range();
    if (!game_.outcome(at)) known = known & rules_.first_look(at).bounds;
    if (known.lower < beta && beta <= known.upper) {
      Prover<Rules> prover(seat ? contexts_.at(seat->team) : spare_context_,
                           seat ? seat->thread : 0, budget, budget.flag());
      prover.work_on_leaf(journal);
      const auto verdict = plywood::ask(prover, rules_.enter(at), beta);
      if (!verdict) return unbounded;
      known = {verdict->score, verdict->score};
    }
    return known.lower >= beta ? Bounds{known.lower, unbounded.upper}
                               : Bounds{unbounded.lower, known.upper};
  }

  void learn(std::string_view findings) override { Journal::replay(findings, table_); }

  std::vector<MoveForecast> forecast(const AnyPosition& position, Score beta,
                                     Budget& budget) const override {
    const State& at = TypedPosition<Definition>::of(position).state();
    const Bounds known = rules_.first_look(at).bounds;
    if (beta <= known.lower || known.upper < beta) return {};
    const auto state = rules_.enter(at);
    ProofNode<Rules> node(rules_, state, beta);
    const auto settle = [&](ProofNode<Rules>& open) {
      open.settle([&](auto key) { return table_.probe(key); });
    };
    if (!node.cuts_off()) settle(node);
    if (node.cuts_off())
      return {{definition_.name(at, node.verdict.move), Prospect::proven(true), 0}};
    if (node.queue.empty()) return {};

    Task task(budget, budget.flag());
    std::vector<MoveForecast> forecasts;
    const auto prospects = prospects_of_queue(node, task, settle);
    for (std::size_t i = 0; i < prospects.size(); ++i) {
      const ProofCandidate candidate = node.queue[i];
      const float burden = Planned<Rules> ? -static_cast<float>(candidate.priority) / priority_unit
                                          : prospects[i].burden();
      forecasts.push_back({definition_.name(at, node.child(candidate).move), prospects[i], burden});
    }
    return forecasts;
  }

  /// `known` is what the caller has proven already.
  Proof<Move> prove(const State& at, ProofAttempt& attempt, Bounds known = unbounded) {
    if (game_.outcome(at)) return {{game_.final_score(at), game_.final_score(at)}, {}};
    if (const auto stored = attempt.uses_book ? definition_.known_proof(at) : std::nullopt)
      return *stored;
    attempt.has_searched = true;
    SolveOptions options = attempt.options;
    options.guess = score_in_book(at, attempt);
    options.known = {known.lower, options.guess.value_or(known.upper)};
    if (attempt.hooks != nullptr && attempt.hooks->prove) {
      const TypedPosition<Definition> position(definition_, {at, definition_.write(at)});
      const auto [bounds, best] = attempt.hooks->prove(position, options);
      const Bounds range = game_.score_range(at);
      if (bounds.lower < range.lower) return {bounds & range, rules_.first_look(at).best};
      return {bounds, definition_.read_move(at, best)};
    }
    return solve_by(algorithm_, game_, attempt.team, contexts_.at(&attempt.team), at,
                    attempt.budget, options);
  }

  /// The bounds of each move, in the game's order of preference. No move is better than the
  /// position's `own` score, so no move's proof asks about higher ones. Once the budget is spent, a
  /// move still gets what the book or the rules say of it, and that may improve `own`.
  std::vector<Proof<Move>> prove_moves(const State& root, Proof<Move>& own, ProofAttempt& attempt) {
    const Bounds possible{unbounded.lower, own.bounds.upper};
    std::vector<Proof<Move>> moves;
    Score highest = unbounded.lower;
    for (const Move move : game_.moves(root)) {
      const State child = game_.after(root, move);
      const auto stored = score_in_book(child, attempt);
      const Bounds reply = stored
                               ? Bounds{*stored, *stored}
                               : prove(child, attempt, across(game_, root, child, possible)).bounds;
      Bounds bounds = possible & across(game_, root, child, reply);
      if (move == own.best) bounds = bounds & own.bounds;
      if (bounds.lower > own.bounds.lower) own = {{bounds.lower, own.bounds.upper}, move};
      highest = std::max(highest, bounds.upper);
      moves.push_back({bounds, move});
    }
    own.bounds.upper = highest;
    return moves;
  }

  /// A move whose score is exact, and perfect play after it to the end of the game. Empty if the
  /// budget runs out. Each position's score follows from the last, so only its move is searched
  /// for.
  std::vector<std::string> best_line(const State& root, Proof<Move> step, ProofAttempt& attempt) {
    std::vector<std::string> line;
    for (State at = root; !game_.outcome(at);) {
      line.push_back(definition_.name(root, step.best));
      const State next = game_.after(at, step.best);
      step = prove(next, attempt, across(game_, at, next, step.bounds));
      if (!step.bounds.exact()) return {};
      at = next;
    }
    return line;
  }

  /// The bound that is nearest a draw says by when the winner has won.
  std::optional<int> most_plies(const State& at, Bounds bounds) const {
    if (bounds.lower > 0 || bounds.exact()) return definition_.plies(at, bounds.lower);
    return bounds.upper < 0 ? definition_.plies(at, bounds.upper) : std::nullopt;
  }

 private:
  static int threads_in(const auto& teams) {
    int threads = 0;
    for (const Team* team : teams) threads += team->size();
    return threads;
  }

  /// Rules with no planner get an even chance for the first move, much less for the others, and
  /// small proofs.
  auto prospects_of_queue(ProofNode<Rules>& node, Task& task, auto settle) const {
    if constexpr (Planned<Rules>) {
      rules_.forecast(node.state, node.beta, node.children, node.queue);
      return Planning(rules_, task, settle).plan(node);
    } else {
      node.rank(node.priorities());
      std::ranges::stable_sort(node.queue, std::greater(), &ProofCandidate::priority);
      std::vector<Prospect> prospects;
      for (std::size_t rank = 1; rank <= node.queue.size(); ++rank) {
        prospects.push_back({0.5F / static_cast<float>(rank * rank), 8, 8});
      }
      return prospects;
    }
  }

  Bounds shown(Bounds exact, bool weak) const {
    const auto show = [&](Score score) {
      return weak ? static_cast<int>(outcome_of(score)) : definition_.shown_score(score);
    };
    return {show(exact.lower), show(exact.upper)};
  }

  std::optional<Score> score_in_book(const State& at, const ProofAttempt& attempt) const {
    return attempt.uses_book ? definition_.known_score(at) : std::nullopt;
  }

  /// If all are solved, the best move becomes the first of the equally good ones, so that it does
  /// not depend on which of them a proof happened to find.
  void add_moves(const State& root, Proof<Move>& own, ProofAttempt& attempt, Solution& solution) {
    const bool weak = attempt.options.weak;
    const std::vector<Proof<Move>> moves = prove_moves(root, own, attempt);
    for (const auto& [bounds, move] : moves) {
      std::string name = definition_.name(root, move);
      if (attempt.options.satisfied_by(bounds)) {
        solution.moves.push_back({std::move(name), shown(bounds, weak).lower,
                                  weak ? std::nullopt : definition_.plies(root, bounds.lower)});
      } else {
        solution.move_bounds.push_back({std::move(name), shown(bounds, weak)});
      }
    }
    if (!solution.move_bounds.empty()) return;
    own.best = std::ranges::max_element(moves, {}, [&](const Proof<Move>& one) {
                 return (weak ? shown(one.bounds, weak) : one.bounds).lower;
               })->best;
  }

  const Definition& definition_;
  const G& game_;
  Algorithm algorithm_;
  Rules rules_;
  ProofBytes bytes_;
  ProofTable<typename Rules::Key> table_;
  std::map<const Team*, ProofContext<Rules>> contexts_;
  ProofContext<Rules> spare_context_{rules_, table_, 1, 4096};
};

}  // namespace plywood
