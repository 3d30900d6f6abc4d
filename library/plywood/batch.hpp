// Many positions at once: whole files of them, records for a program, and opening books.
// docs/library.md has an example of each call, and docs/commands.md describes inputs and records.
#pragma once

#include <map>
#include <variant>

#include "cluster.hpp"
#include "front_end.hpp"

namespace plywood {

// What to ask about each position. The `job` and the `stop` of a request are filled in for it.

struct SolveQuery {
  SolveRequest request{};
  bool reviews = false;  ///< see `review_query`
};

/// A chess engine that speaks the Universal Chess Interface.
struct OtherEngine {
  std::vector<std::string> words{};                            ///< its program and arguments
  std::vector<std::pair<std::string, std::string>> options{};  ///< that it must have, and values
};

struct AnalysisQuery {
  AnalysisRequest request{};
  bool lists_lines = false;  ///< records have `lines`, even if there is only one
  bool white_view = false;   ///< scores are White's, or in a game without one the first player's
  bool keeps_table = false;  ///< so that a result may gain by earlier ones, and depends on them
  std::optional<OtherEngine> other_engine{};  ///< to search in Plywood's place
  bool reviews = false;                       ///< see `review_query`
};

struct PerftQuery {
  Depth depth = 1;
  bool divide = false;  ///< adds a count for each first move
};

using Query = std::variant<SolveQuery, AnalysisQuery, PerftQuery>;

/// Reads all input as games, and judges each move that was played. A game that can be solved is
/// reviewed by solving within this analysis's limits, and any other by the analysis itself.
PLYWOOD_PUBLIC Query review_query(const BuiltInGame& game, AnalysisQuery analysis = {});

// Records for a program

/// A position that is yet to be read. Among the moves of a `GamePosition`, `0000` is a null move.
/// An error stands for something that was no position at all, so that it too gets its record.
using GivenPosition = std::variant<GamePosition, Cells, Position, InputError>;

/// Throws InputError.
PLYWOOD_PUBLIC Position position_of(const BuiltInGame& game, const GivenPosition& given);

/// A position, and perhaps the move that someone chose there, which an analysis then scores too.
struct GivenInput {
  template <std::convertible_to<GivenPosition> Given>
  GivenInput(Given given, std::optional<std::string> move = {})
      : position(std::move(given)), played(std::move(move)) {}

  GivenPosition position;
  std::optional<std::string> played;
};

enum class Status : std::uint8_t { ok, over, unsolved, error };

struct JsonRecord {
  Status status;
  std::string json;  ///< a line of JSON Lines
};

class Answerer;
struct InputOptions;
struct OutputOptions;

/// Makes the records that the command line would write. A bad position gives an error record.
class PLYWOOD_PUBLIC Recorder {
 public:
  /// Nothing at the end. It may block, but must return soon after the stop is raised.
  using Source = std::function<std::optional<GivenInput>()>;
  /// Gets the records in the order of their positions, on one thread at a time.
  using Sink = std::function<void(JsonRecord)>;

  /// The engine must outlive it. Throws UsageError.
  Recorder(Engine& engine, Query query, Spelling spelling = nullptr);

  /// Any thread may call it. After a stop, the record has what was found until then.
  JsonRecord record(const GivenInput& given, std::optional<int> job = {},
                    const AbortFlag* stop = nullptr) const;

  /// The record of an analysis that is still running, from what its `on_progress` has heard.
  JsonRecord record_so_far(const Position& position, Analysis analysis) const;

  // These two use all of the engine's jobs until the input ends or `stop` is raised, and other
  // threads' calls wait meanwhile. A failed search raises `stop` too, and its error is then thrown.
  // A stream of perft counts cannot hold others off, so it needs the engine to itself.

  /// The records' indices go on from one call to the next.
  void stream(const Source& source, const Sink& sink, AbortFlag& stop);
  /// Reads `text` as a file that is called "text".
  void stream_text(std::string text, const Sink& sink, AbortFlag& stop, const Warn& warn) const;
  /// The same with options for reading, whose `arguments` are ignored. It also writes the files
  /// that sum up a review, if `files` names any; of its other members only `by` and `force` count.
  void stream_text(std::string text, const Sink& sink, AbortFlag& stop, const Warn& warn,
                   const InputOptions& input, const OutputOptions& files) const;

 private:
  std::shared_ptr<const Answerer> answerer_;
  std::uint64_t streamed_ = 0;
};

/// A recorded game's main line.
struct PlayedGame {
  std::optional<Position> start{};     ///< none only if there is an error
  std::vector<std::string> moves{};    ///< as far as they are legal; `0000` is a null move
  std::optional<std::string> error{};  ///< why it cannot go on after them
};

/// The first `most` games of a text, or of a file's bytes, in any form that `annotate` reads.
/// Throws std::runtime_error for a file that holds no text.
PLYWOOD_PUBLIC std::vector<PlayedGame> read_games(const BuiltInGame& game, std::string text,
                                                  std::size_t most,
                                                  const AbortFlag* stop = nullptr);

/// What the boards of the pages need to know of a game, as a JSON object.
PLYWOOD_PUBLIC std::string describe_game(const BuiltInGame& game);

struct PageRequest {
  AnalysisQuery analysis{};  ///< as for `review_query`
  std::optional<std::uint64_t> most_games{};
  Spelling spelling = nullptr;
  Recorder::Sink on_record = [](const JsonRecord& /*record*/) {};
  Warn warn = [](const std::string& /*message*/) {};
};

/// The page that `annotate --report` would write for the games of `text`. It uses all of the
/// engine's jobs. After a stop, the page has the games that were finished.
PLYWOOD_PUBLIC std::string review_as_page(Engine& engine, std::string text,
                                          const PageRequest& request, AbortFlag& stop);

// Whole files

enum class InputFormat : std::uint8_t { detect, lines, table, pgn, json, pdn };

/// Every `count`th input, from the `first`th.
struct Shard {
  std::uint64_t first = 1;
  std::uint64_t count = 1;

  bool holds(std::uint64_t number) const { return (number - 1) % count == first - 1; }
};

struct InputOptions {
  /// Files, `-` for standard input, and positions. With none, perft counts from the start, and any
  /// other query reads standard input.
  std::vector<std::string> arguments{};
  InputFormat format = InputFormat::detect;
  std::optional<std::string> column{};  ///< or JSON key, that holds the positions
  std::optional<std::string> encoding{};
  Shard shard{};
  std::optional<std::uint64_t> limit{};  ///< on inputs, or in a review on games
  bool drops_verdicts = false;           ///< that another program wrote into PGN
  /// Takes only the games of a player whose name has these words, in any order, case and accents.
  std::optional<std::string> player{};
  std::optional<std::string> played{};  ///< the column or JSON key of a move to score
};

struct OutputFormat {
  std::string_view name;
  std::string_view endings{};  ///< of the files that suggest it, with spaces between
};

/// Those that can hold reviews, or else those for other records. The first is the usual one.
PLYWOOD_PUBLIC std::vector<OutputFormat> output_formats(bool reviews);

/// What a review's `summary` has a row for, beside each player.
struct SummarySplit {
  bool opening = false;
  bool phase = false;
  bool colour = false;

  bool operator==(const SummarySplit&) const = default;
};

/// From names with commas between, such as "opening,phase". Throws InputError.
PLYWOOD_PUBLIC SummarySplit read_summary_split(std::string_view names);

struct OutputOptions {
  std::string path = "-";
  std::string format = "jsonl";
  bool force = false;   ///< overwrites files that hold something
  bool resume = false;  ///< goes on where the run that wrote `path` stopped
  // The files that sum up a review: a CSV row a player, one for each player of each game, a page.
  std::optional<std::string> summary{};
  std::optional<std::string> games{};
  std::optional<std::string> report{};
  std::optional<std::string> puzzles{};  ///< chess: the mistakes that had exactly one good answer
  SummarySplit by{};
  std::function<void()> before_writing{};
  /// An earlier output of this solve. Its records are copied, and only its unsolved ones are tried.
  std::optional<std::string> retry{};

  bool has_overviews() const { return summary || games || report || puzzles; }
};

struct StatusCounts {
  std::uint64_t errors = 0;
  std::uint64_t unsolved = 0;
  std::uint64_t checked = 0;  ///< against what the input expects
  std::uint64_t correct = 0;
  std::uint64_t points = 0;  ///< in a suite that gives them
  std::uint64_t most_points = 0;
  std::uint64_t played = 0;    ///< moves that were given to be scored
  std::uint64_t lossless = 0;  ///< of those
  std::uint64_t loss = 0;      ///< of them all
};

/// What a run has produced so far.
struct Summary {
  std::uint64_t earlier_records = 0;  ///< of the run that this one resumes
  std::uint64_t records = 0;
  std::uint64_t nodes = 0;
  double seconds = 0;
  StatusCounts statuses{};       ///< with the earlier ones, if their format can be read back
  bool has_failure = false;      ///< an error or an unsolved position, earlier ones included
  double share_done = 0;         ///< of the input that was left; 0 if its size is not known
  std::string advice{};          ///< from an error that casts doubt on the rest of its file
  bool is_one_position = false;  ///< the only input is a position, and not a file
};

struct BatchOptions {
  Query query{};
  EngineOptions engine{};  ///< what it leaves open is planned to use all allowed CPUs
  InputOptions input{};
  OutputOptions output{};
  /// Whatever decides the records, apart from the inputs, the game's name and book, the kind of
  /// query, the format and the threads. A run resumes only if these are the same as before.
  std::map<std::string, std::string> settings{};
  bool owns_machine = false;  ///< the run sets a `ThreadAllowance`, and binds its threads
  Cluster* cluster = nullptr;
  const AbortFlag* stop = nullptr;  ///< finished records are kept, and no others are written
  Warn warn = [](const std::string& /*message*/) {};
  Spelling spelling = nullptr;  ///< of the options that records name
  /// Four times a second, but never during a write. It also gets the engine's `longest_call`.
  std::function<void(const Summary&, const std::optional<Progress>&)> on_progress{};
};

/// Reads the inputs, answers the query on all jobs, and writes the records in order. It returns
/// nothing at a cluster's followers, or if it is stopped while it opens the inputs. A UsageError
/// comes before anything is written; after any other error, finished records are kept.
PLYWOOD_PUBLIC std::optional<Summary> run_batch(const BuiltInGame& game, BatchOptions options);

/// The format in which an earlier run began the output, or empty if none has.
PLYWOOD_PUBLIC std::string format_begun(const BatchOptions& options);

// Opening books

struct BookRequest {
  int plies = 0;
  bool dense = false;
  std::string path{};
  bool force = false;   ///< overwrites the file, and forgets an earlier build
  bool resume = false;  ///< accepts a file that is this book, or a build of it
  const AbortFlag* stop = nullptr;
  /// Hears how many positions are left to solve and how many there are: at once, and then four
  /// times a second.
  std::function<void(std::size_t left, std::size_t all)> on_progress{};
};

/// Builds a Connect Four book of exact scores; after a stop, the same call carries on. Returns how
/// many positions the book holds, or nothing if it was stopped. Throws UsageError.
PLYWOOD_PUBLIC std::optional<std::size_t> build_book(Engine& engine, const BookRequest& request);

}  // namespace plywood
