// Searching and solving Plywood's built-in games. docs/library.md has an example of each call, and
// lists the names that later releases keep. Of the headers below, only position.hpp is public.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/algorithm.hpp"
#include "core/limits.hpp"
#include "core/result.hpp"
#include "position.hpp"

namespace plywood {

class Cluster;
class JobPool;

struct EngineOptions {
  /// By default alpha-beta on one thread, and on more the parallel search that suits the game.
  std::optional<Algorithm> algorithm{};
  std::optional<int> threads{};  ///< on one position; by default 1
  std::optional<int> jobs{};     ///< calls that can run at once; by default 1
  bool idle_jobs_help = false;   ///< with the solves and counts that other jobs are running
  /// Each job has a table for analysis, by default of 16 MiB. All share one for solving, which
  /// starts small and grows: by default to 1 GiB, or half of the memory that may be used.
  std::optional<std::size_t> table_bytes{};
  std::optional<Evaluation> evaluation{};  ///< chess; by default strong
  bool full_width = false;                 ///< chess: no forward pruning or reductions
  std::uint64_t seed = 1;                  ///< MCTS
  float exploration = 1;                   ///< MCTS
  std::optional<Leaves> leaves{};          ///< MCTS; by default the game's stronger way
  /// `analyze` never calls the solver or makes bitbases, as when the search itself is being
  /// measured.
  bool search_only = false;
  /// Keeps each thread on one NUMA node for good, the callers' too. That is for a program which has
  /// the machine to itself.
  bool binds_threads = false;
  bool ordering = false;        ///< the textbook search tries the likeliest moves first
  bool transpositions = false;  ///< the textbook search remembers positions in its table

  bool operator==(const EngineOptions&) const = default;
};

/// The short way to give an engine a position: text in any form that the command line takes, and
/// the moves played from it. The engine knows which further moves would be repetitions.
struct GamePosition {
  GamePosition(const char* position) : text(position) {}
  GamePosition(std::string position, std::vector<std::string> played = {})
      : text(std::move(position)), moves(std::move(played)) {}

  std::string text;
  std::vector<std::string> moves;
};

/// `engine` is another program, which only the command line calls.
enum class Origin : std::uint8_t { search, book, tablebase, engine };

/// What an answer took. Setting up tables is left out.
struct Effort {
  std::uint64_t nodes = 0;
  std::uint64_t made_nodes = 0;  ///< those whose position was built, and not only previewed
  double seconds = 0;

  Effort& operator+=(const Effort& more) {
    return *this = {nodes + more.nodes, made_nodes + more.made_nodes, seconds + more.seconds};
  }
};

// Every value in a result is for the side to move.

struct AnalysedLine {
  std::vector<std::string> moves;  ///< never empty
  std::vector<std::string> san{};  ///< chess: the same in algebraic notation
  std::optional<Score> score{};
  std::optional<int> mate{};         ///< chess, in place of `score`: in moves, negative if mated
  std::optional<double> win_rate{};  ///< MCTS, in place of `score`
  std::optional<Wdl> wdl{};          ///< chess, with `score` or `mate`

  const std::string& best() const { return moves.front(); }
};

struct Analysis {
  std::vector<AnalysedLine> lines{};  ///< best first; none if the game is over
  Depth depth = 0;
  Origin origin = Origin::search;
  std::optional<Outcome> outcome{};         ///< once proven, unless a line's `mate` says it
  std::optional<int> plies{};               ///< to the end; a win comes no later
  std::optional<int> dtz{};                 ///< from a tablebase
  std::optional<std::uint64_t> playouts{};  ///< MCTS, like `leaves` and `visits`
  std::uint64_t leaves = 0;
  std::vector<std::pair<std::string, std::uint64_t>> visits{};
  std::vector<std::string> warnings{};
  Effort effort{};
  /// From a selective search: the share of its nodes that went to whichever move was best so far.
  std::optional<double> focus{};
  BoundKind bound = BoundKind::exact;   ///< of the first line's score; see `detailed_progress`
  std::optional<int> table_fullness{};  ///< in thousandths; see `detailed_progress`

  bool is_over() const { return lines.empty(); }
};

struct AnalysisRequest {
  Limits limits{};  ///< with none, 1 M nodes or 100 k playouts
  std::size_t lines = 1;
  std::vector<std::string> only_moves{};  ///< to choose from; all if empty
  bool use_book = true;
  bool afresh = false;       ///< forgets earlier searches, so the result depends on this call alone
  std::optional<int> job{};  ///< whose table to use; by default the first that is free
  const AbortFlag* stop = nullptr;  ///< ends the call once raised, even if that was before it
  /// After each depth of alpha-beta; in MCTS from time to time, on any of its threads.
  std::function<void(const Analysis&)> on_progress{};
  /// `on_progress` also hears when the best score falls outside its aspiration window, and so is
  /// only a `bound`. Results have `table_fullness`, which takes as long to find as a small search.
  bool detailed_progress = false;
};

struct MoveScore {
  std::string move;
  Score score;
  std::optional<int> plies;  ///< to the end, this move included
};

struct MoveBounds {
  std::string move;
  Bounds bounds;
};

struct Solution {
  Bounds bounds{};      ///< of the exact score; in a weak solve, of its sign
  bool solved = false;  ///< false if a limit or a stop came first
  bool over = false;    ///< the game has ended
  std::string best{};   ///< scores at least `bounds.lower`
  std::optional<int> plies{};
  std::vector<MoveScore> moves{};  ///< the solved ones, in the game's order of preference
  Origin origin = Origin::search;
  std::vector<std::string> warnings{};
  Effort effort{};
  std::vector<std::string> line{};        ///< optimal moves to the end of the game, from `best` on
  std::vector<MoveBounds> move_bounds{};  ///< of the moves that were asked for and are not solved
  std::optional<int> most_plies{};        ///< once the winner is proven, even if the score is not

  /// Once it is solved.
  Score score() const { return bounds.lower; }
  Outcome outcome() const { return outcome_of(score()); }
};

struct SolveRequest {
  Limits limits{};  ///< with none, it runs to the proof
  bool weak = false;
  bool all_moves = false;
  std::optional<int> job{};
  const AbortFlag* stop = nullptr;
  std::function<void(Bounds)> on_progress{};  ///< each time they close in
  bool line = false;                          ///< not in a weak solve
  bool use_book = true;
  /// The path of a file that keeps what is proven, and that the call goes on from. It is made if
  /// there is none. Books are not used.
  std::optional<std::string> proof{};
  /// Other processes, which call `help_with_proof`, and take leaves of the `proof` too.
  Cluster* cluster = nullptr;
};

struct PathCounts {
  std::uint64_t paths = 0;
  std::vector<std::pair<std::string, std::uint64_t>> by_move{};
  double seconds = 0;
  bool finished = true;  ///< if it was stopped, the counts mean nothing
};

/// A call that is still running.
struct Progress {
  double seconds = 0;
  std::uint64_t nodes = 0;
  std::optional<Bounds> bounds{};  ///< of a solve
  /// A solve narrows its bounds by a series of questions. These moves need no more search for the
  /// one in hand.
  std::vector<std::string> settled_moves{};
};

/// Some of an engine's jobs. For as long as this lives, only the calls that name one of them as
/// their `job` run on it. The engine must outlive it.
class PLYWOOD_PUBLIC Reservation {
 public:
  Reservation(const Reservation&) = delete;
  Reservation& operator=(const Reservation&) = delete;
  ~Reservation();

  /// Their numbers; none if the wait for them was stopped.
  const std::vector<int>& jobs() const { return jobs_; }

 private:
  friend class JobPool;

  Reservation(JobPool& pool, std::vector<int> numbers) : pool_(pool), jobs_(std::move(numbers)) {}

  JobPool& pool_;
  std::vector<int> jobs_;
};

/// One game, and the tables and threads to search it with, which are kept from call to call. Any
/// thread may call it; a call waits if every job is busy. Callbacks must not start a search.
///
/// A bad position or move throws InputError, and a bad option UsageError. A `Position` must have
/// the engine's game, size, rules and numbering of columns, but need not have its books.
class PLYWOOD_PUBLIC Engine {
 public:
  explicit Engine(const GameOptions& game, const EngineOptions& options = {});
  explicit Engine(BuiltInGame game, const EngineOptions& options = {});
  Engine(Engine&& other) noexcept;
  Engine& operator=(Engine&& other) noexcept;
  ~Engine();

  const BuiltInGame& game() const;
  /// With the threads and the jobs filled in.
  const EngineOptions& options() const;

  Analysis analyze(const Position& position, const AnalysisRequest& request = {});
  Solution solve(const Position& position, const SolveRequest& request = {});
  PathCounts perft(const Position& position, Depth depth, const AbortFlag* stop = nullptr);

  Analysis analyze(const GamePosition& position, const AnalysisRequest& request = {});
  Solution solve(const GamePosition& position, const SolveRequest& request = {});
  PathCounts perft(const GamePosition& position, Depth depth, const AbortFlag* stop = nullptr);

  /// Solves leaves of the `proof` that the cluster's leader works on, until that dismisses it.
  void help_with_proof(Cluster& cluster, const AbortFlag* stop = nullptr);

  /// A call's own wait for a job cannot be given up, but this one ends once `stop` is raised. With
  /// a flag that is raised already, it takes the jobs only if they are free now.
  Reservation reserve(int jobs = 1, const AbortFlag* stop = nullptr);

  /// Makes the calls that have begun return what they have.
  void stop();
  std::optional<Progress> longest_call() const;

  /// Sets up the tables now, which the first call would otherwise do.
  void prepare_to_analyze();
  void prepare_to_solve();
  /// Empties the tables, once the running calls have ended.
  void clear();

 private:
  friend struct Internals;

  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace plywood
