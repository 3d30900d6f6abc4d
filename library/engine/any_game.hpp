// The one place where the type of a game is forgotten. These calls happen once a search; everything
// below them is templates, with no virtual call for a node. The typed_*.hpp files implement them.
#pragma once

#include <memory>
#include <span>

#include "core/solve/prospect.hpp"
#include "library/plywood/engine.hpp"
#include "library/plywood/tree.hpp"

namespace plywood {

class Random;
class Team;
struct SolveOptions;

/// What a `Position` holds. That class describes the calls.
class AnyPosition {
 public:
  using Pointer = std::shared_ptr<const AnyPosition>;

  virtual ~AnyPosition() = default;

  virtual const std::string& text() const = 0;
  virtual std::string diagram() const = 0;
  virtual std::string draw(Palette palette, const std::vector<std::string>& notes) const = 0;
  virtual std::uint64_t hash() const = 0;
  virtual Side side_to_move() const = 0;
  /// If no move is left.
  virtual std::optional<Outcome> final_outcome() const = 0;
  virtual bool is_drawn_by_rule() const = 0;
  virtual std::optional<std::string_view> draw_to_claim() const = 0;
  virtual bool is_worth_solving() const = 0;
  virtual Phase phase() const = 0;
  /// The same for two positions exactly if they are equal, or are mirror images by the rules.
  virtual std::string identity() const = 0;
  /// What it can score by the rules, on the solver's scale: one value once the game is over.
  virtual Bounds score_range() const = 0;

  virtual std::vector<std::string> legal_moves() const = 0;
  virtual NamedMove read_move(std::string_view move) const = 0;
  virtual Pointer after(std::string_view move) const = 0;
  virtual Pointer after_pass() const = 0;
  /// There must be a legal move.
  virtual Pointer after_random_move(Random& random) const = 0;

  virtual PathCounts perft(Depth depth, Team& team, const AbortFlag& stop) const = 0;
  virtual SearchTree trace(const TraceRequest& request) const = 0;
  virtual SearchTree trace_mcts(const MctsTraceRequest& request) const = 0;
};

/// Analyses one unfinished position at a time, with a table of its own.
class Analyzer {
 public:
  virtual ~Analyzer() = default;
  virtual Analysis analyze(const AnyPosition& position, const AnalysisRequest& request,
                           Budget& budget) = 0;
  virtual void clear() = 0;
};

struct Journal;

/// A guess about a move, for the question whether it reaches some beta.
struct MoveForecast {
  std::string move;
  Prospect prospect;
  float burden;  ///< as a prospect has, with all else that the solver goes by
};

/// One thread of a team.
struct Seat {
  Team* team;
  int thread;
};

/// How the engine follows a solve, or takes its proofs over. Scores are on the solver's scale.
struct SolveHooks {
  std::function<void(Score beta)> on_question{};
  std::function<Proof<std::string>(const AnyPosition&, const SolveOptions&)> prove{};
};

/// Solves positions on one table. Calls that overlap need different teams, or different threads of
/// one team.
class Solver {
 public:
  virtual ~Solver() = default;
  virtual Solution solve(const AnyPosition& position, const SolveRequest& request, Budget& budget,
                         Team& team, const SolveHooks& hooks) = 0;
  virtual void clear(Team& team) = 0;

  // The steps of a long proof. They use no book, and their scores are on the solver's own scale.

  /// Does the position score at least `beta`? The answer is a lower or an upper bound, or neither
  /// if the budget runs out. One caller at a time may have no seat, and gets a tiny local table.
  virtual Bounds ask(const AnyPosition& position, Score beta, Budget& budget,
                     std::optional<Seat> seat, Journal* journal) = 0;
  /// Takes in the bytes of other processes' journals. Any thread may call it at any time.
  virtual void learn(std::string_view findings) = 0;
  /// The moves that it would search for that question, or one that it knows to reach `beta`. Of
  /// two mirror images it may give only one. The budget is for looking ahead. Any thread may call
  /// it at any time.
  virtual std::vector<MoveForecast> forecast(const AnyPosition& position, Score beta,
                                             Budget& budget) const = 0;
};

struct SolverOptions {
  Algorithm algorithm;
  std::size_t table_bytes;
  std::vector<Team*> teams;  ///< all that it will be called with
  bool grows = true;         ///< its table starts small
};

/// What a `BuiltInGame` holds. It must outlive its positions, analyzers and solvers.
class AnyGame {
 public:
  virtual ~AnyGame() = default;

  virtual const GameOptions& options() const = 0;
  virtual const GameProperties& properties() const = 0;
  virtual const std::vector<std::string>& warnings() const = 0;
  virtual const FileNotation& file_notation() const = 0;
  virtual std::vector<std::string> move_names() const = 0;

  /// `earlier` are the hashes of the positions before it, oldest first.
  virtual std::pair<AnyPosition::Pointer, InputNotes> read(
      std::string_view text, TextForm form, std::span<const std::uint64_t> earlier) const = 0;
  virtual AnyPosition::Pointer from_cells(std::string_view cells) const = 0;

  /// The options must name the algorithm and the size of the table.
  virtual std::unique_ptr<Analyzer> make_analyzer(const EngineOptions& options,
                                                  Team& team) const = 0;
  /// Null unless the game is solvable.
  virtual std::unique_ptr<Solver> make_solver(const SolverOptions& options) const = 0;
};

/// How the rest of the library reaches what the public classes hold.
struct Internals {
  static const AnyGame& of(const BuiltInGame& game) { return *game.game_; }
  static const AnyPosition& of(const Position& position) { return *position.state_; }
  static JobPool& jobs_of(Engine& engine);

  static Position position(const BuiltInGame& game, AnyPosition::Pointer state,
                           std::vector<std::string> warnings = {}) {
    return {game, std::move(state), std::move(warnings)};
  }
};

/// A position that a file holds, and what came with it. Its warnings are among the notes.
struct Problem {
  Position position;
  InputNotes notes{};
};

/// `earlier` are the hashes of the positions before it, oldest first. Throws InputError.
Problem read_problem(const BuiltInGame& game, std::string_view text, TextForm form = TextForm::line,
                     std::span<const std::uint64_t> earlier = {});

inline const FileNotation& file_notation(const BuiltInGame& game) {
  return Internals::of(game).file_notation();
}

/// Do their positions and their moves' names mean the same? Their books may differ.
bool is_same_game(const BuiltInGame& one, const BuiltInGame& other);

inline Effort effort_of(const Budget& budget) {
  return {budget.nodes(), budget.made_nodes(), budget.elapsed().count()};
}

}  // namespace plywood
