// The one place where the type of a game is forgotten. Commands call this interface once a search;
// everything below it is templates, with no virtual call per node.
#pragma once

#include <any>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/game.hpp"
#include "core/limits.hpp"
#include "core/mcts/uct_options.hpp"
#include "core/result.hpp"
#include "games/palette.hpp"
#include "parallel/runtime.hpp"

namespace plywood::app {

enum class SearchKind : std::uint8_t { minimax, alphabeta, lazy_smp, ybw, mcts };
enum class Evaluation : std::uint8_t { fast, strong };
enum class Origin : std::uint8_t { search, book, tablebase };

constexpr bool is_serial(SearchKind kind) {
  return kind == SearchKind::minimax || kind == SearchKind::alphabeta;
}

/// What the input says the answer should be.
struct Expectation {
  std::vector<std::string> best_moves{};
  std::vector<std::string> avoided_moves{};
  bool or_any_mate_in_one = false;
  std::optional<int> mate{};
  std::optional<Score> score{};
  std::optional<Outcome> outcome{};
};

struct NamedMove {
  std::string name;   ///< as in records
  std::string shown;  ///< as players write it
};

/// A position that has been read.
struct Problem {
  std::any state;        ///< the game's `Root`
  std::string position;  ///< normalised
  Side to_move = Side::first;
  std::optional<Outcome> over{};
  std::optional<Score> final_score{};
  std::optional<std::string> id{};
  std::vector<std::string> warnings{};
  Expectation expected{};
  std::optional<NamedMove> played{};  ///< in the game that it comes from
};

struct AnalysedLine {
  std::vector<std::string> moves;  ///< never empty
  std::optional<std::string> san{};
  std::optional<Score> score{};
  std::optional<int> mate{};
  std::optional<double> win_rate{};
};

struct Analysis {
  std::vector<AnalysedLine> lines{};  ///< best first, never empty
  Depth depth = 0;
  Origin origin = Origin::search;
  std::optional<Outcome> outcome{};  ///< once proven
  std::optional<int> plies{};
  std::optional<int> dtz{};
  // Monte Carlo search only.
  std::optional<std::uint64_t> playouts{};
  std::uint64_t leaves = 0;
  std::vector<std::pair<std::string, std::uint64_t>> visits{};
};

struct AnalysisSettings {
  SearchKind search = SearchKind::alphabeta;
  std::size_t table_bytes = 16 * mebibyte;
  Evaluation evaluation = Evaluation::strong;
  bool full_width = false;
  UctOptions uct{};
};

struct AnalysisRequest {
  std::size_t lines = 1;
  std::function<void(const Analysis&)> on_iteration{};
};

/// Analyses one position at a time, with its own table.
class Analyzer {
 public:
  virtual ~Analyzer() = default;
  /// The game must not be over. What earlier calls learned is used, unless it was forgotten.
  virtual Analysis analyze(const Problem& problem, Budget& budget,
                           const AnalysisRequest& request) = 0;
  virtual void forget() = 0;
};

struct MoveScore {
  std::string move;
  Score score;
  std::optional<int> plies;  ///< to the end, this move included
};

struct Solution {
  Bounds bounds;  ///< on the game's scale, even for a weak solve
  bool solved = false;
  std::string best{};
  std::optional<int> plies{};
  std::vector<MoveScore> moves{};  ///< in the game's order
  Origin origin = Origin::search;
};

struct SolverSettings {
  SearchKind search = SearchKind::ybw;
  std::size_t table_bytes = 1024 * mebibyte;
  bool grow_table = true;  ///< start small, and take memory as it is needed
  bool weak = false;
  bool all_moves = false;
};

/// Solves positions, several at once if need be, on one table.
class Solver {
 public:
  virtual ~Solver() = default;
  /// The game must not be over. Calls that overlap need different teams, or different threads of
  /// one team.
  virtual Solution solve(const Problem& problem, Budget& budget, Team& team,
                         const std::function<void(Bounds)>& on_bounds) = 0;
  /// Empties the tables. Only while nothing is being solved.
  virtual void forget(Team& team) = 0;
};

struct PathCount {
  std::string move;
  std::uint64_t paths;
};

/// Scores and windows are from the view of the side at the root.
struct SearchTree {
  std::string move{};
  bool maximises = true;
  std::optional<Score> score{};  ///< none if it was pruned
  std::optional<Window> window{};
  std::vector<SearchTree> children{};
};

/// How a line of a file relates to the positions in it.
enum class LineRole : std::uint8_t {
  position,
  grid_row,  ///< one row of a board drawn over several lines
  frame,     ///< decoration, if it is next to such a board
  heading,   ///< names the fields of the lines below, and can be skipped
};

/// One game, with its size and rules chosen. Its const functions may be called from any thread.
class Engine {
 public:
  virtual ~Engine() = default;

  /// Throws InputError.
  virtual Problem read(std::string_view text) const = 0;
  virtual std::vector<NamedMove> legal_moves(const Problem& problem) const = 0;
  /// Throws InputError unless `text` names a legal move.
  virtual NamedMove read_move(const Problem& problem, std::string_view text) const = 0;
  /// The same; the result remembers how the game got there.
  virtual Problem after(const Problem& problem, std::string_view move) const = 0;
  /// Such a draw ends a game, but still leaves moves to search.
  virtual bool is_drawn_by_rule(const Problem& problem) const = 0;

  /// Could a table's column of this name, in lower case, hold positions? Higher is likelier; 0 is
  /// no.
  virtual int position_column_rank(std::string_view name) const = 0;
  virtual LineRole role_of(std::string_view /*line*/) const { return LineRole::position; }
  virtual int grid_rows() const { return 0; }

  /// Every move's name, if the game has few enough to give each a column of output.
  virtual std::vector<std::string> move_names() const { return {}; }
  /// The board. If each move has a column of it, `notes` go under those.
  virtual std::string draw(const Problem& problem, const std::vector<std::string>& notes,
                           Palette palette) const = 0;
  virtual std::string player_name(Side side) const = 0;
  /// The same, with how its pieces are drawn if the name does not tell.
  virtual std::string player_label(Side side) const { return player_name(side); }

  /// The paths of `depth` plies, at least 1, that start with each move.
  virtual std::vector<PathCount> perft(const Problem& problem, Depth depth, Team& team,
                                       const AbortFlag& stop) const = 0;

  /// The game must not be over. The tree is whole only if the budget was not used up.
  virtual SearchTree tree(const Problem& problem, const TreeRequest& request,
                          Budget& budget) const = 0;

  /// Does an exact score say how long the game lasts?
  virtual bool counts_plies() const = 0;
  /// False where a solve is hopeless.
  virtual bool is_worth_solving(const Problem& /*problem*/) const { return true; }

  /// What a book or tablebase says, if it can give that many lines. The game must not be over.
  virtual std::optional<Analysis> look_up(const Problem& /*problem*/, std::size_t /*lines*/) const {
    return std::nullopt;
  }

  /// The parallel alpha-beta that suits the game best.
  virtual SearchKind default_search() const = 0;
  virtual std::unique_ptr<Analyzer> make_analyzer(const AnalysisSettings& settings,
                                                  Team& team) const = 0;
  /// Null if the game cannot be solved. `teams` are all those that it will be called with.
  virtual std::unique_ptr<Solver> make_solver(const SolverSettings& /*settings*/,
                                              const std::vector<Team*>& /*teams*/) const {
    return nullptr;
  }
};

}  // namespace plywood::app
