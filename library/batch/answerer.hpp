// Puts a query to the engine for one input. The result stays typed until a writer turns it into
// text.
#pragma once

#include "library/batch/read/input.hpp"
#include "library/review/puzzles.hpp"
#include "library/uci/client.hpp"

namespace plywood {

/// How an answer fares, beyond being correct or not.
struct Grade {
  std::optional<int> points{};  ///< of the best move, in a suite that gives them
  std::optional<int> most_points{};
  std::optional<Score> loss{};  ///< of a move that was given to be scored
};

struct Record {
  const Input& input;
  std::optional<Problem> problem{};  ///< none if the input could not be read
  Status status = Status::error;
  std::string error{};
  std::string_view advice{};  ///< if the error casts doubt on the rest of its file
  Names warnings{};

  /// The first of these for an error.
  std::variant<std::monostate, Solution, Analysis, PathCounts, ExactReview> result{};
  int view = 1;  ///< -1 if the lines of an analysis are turned to the view of the side not to move
  std::optional<MoveReview> review{};
  Puzzles puzzles{};
  std::optional<NamedMove> given_move{};  ///< to be scored; it has a `review` too
  std::optional<bool> correct{};          ///< against what the input expects
  Grade grade{};
  Effort effort{};

  bool is_answered() const { return status != Status::error; }
  /// As it is normalised, or for an error as much of the input as helps to find it.
  std::string position() const;
  /// In the game that the position comes from, or as the input gives it.
  std::optional<NamedMove> played() const;
};

/// With its problem or its error, but no result yet.
Record read_record(const Input& input, const BuiltInGame& game);

/// Makes it the result of a record that has its problem, in the view that the query asks for.
void take_analysis(Analysis analysis, const AnalysisQuery& query, Record& record);

/// Does the query judge the moves of games?
bool is_review(const Query& query);

/// Throws UsageError if what is to be read or written does not suit the query or the game.
void check_files(const Query& query, const InputOptions& input, const OutputOptions& output,
                 const BuiltInGame& game);

/// What a suite gives for that move. Nothing if it gives no points at all.
std::optional<int> points_of(const std::string& move, const Expectation& expected);

/// The file that a solve keeps its proof in, if any.
inline std::optional<std::string> proof_of(const Query& query) {
  const auto* solve = std::get_if<SolveQuery>(&query);
  return solve != nullptr ? solve->request.proof : std::nullopt;
}

class Answerer {
 public:
  /// Throws UsageError if the query does not suit the game, or another engine does not start.
  Answerer(Engine& engine, Query query, Spelling spelling);

  Engine& engine() const { return engine_; }
  const BuiltInGame& game() const { return engine_.game(); }
  /// With its default limits filled in.
  const Query& query() const { return query_; }
  /// The moves that get an exact score each.
  const Names& scored_moves() const { return scored_moves_; }
  bool is_mcts() const { return engine_.options().algorithm == Algorithm::mcts; }
  /// A sentence on where the values of a review come from.
  std::string review_method() const;

  /// Sets up a solver's table. Throws UsageError if the engine cannot solve.
  void prepare() const;
  /// Any thread may call it.
  Record record(const Input& input, std::optional<int> job, const AbortFlag* stop) const;

 private:
  /// Where a search runs, and what ends it early.
  struct Turn {
    std::optional<int> job;
    const AbortFlag* stop;
  };

  void answer(const SolveQuery& query, Turn turn, Record& record) const;
  void answer(const AnalysisQuery& query, Turn turn, Record& record) const;
  void take_given_move(Record& record) const;
  void answer(const PerftQuery& query, Turn turn, Record& record) const;

  Engine& engine_;
  Query query_;
  Spelling spelling_;
  Names scored_moves_;
  std::unique_ptr<uci::EnginePool> other_engine_;
};

}  // namespace plywood
