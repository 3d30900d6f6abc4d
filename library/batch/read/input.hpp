// What the readers of files find, and what they share.
#pragma once

#include "library/batch/read/player_filter.hpp"
#include "library/engine/any_game.hpp"
#include "library/io/line_reader.hpp"
#include "library/plywood/batch.hpp"

namespace plywood {

using Names = std::vector<std::string>;

inline constexpr std::string_view null_move = "0000";
/// The column of output for cells whose names could not be known when its header was written.
inline constexpr std::string_view other_keys = "other_keys";

inline bool has_pgn(const BuiltInGame& game) {
  return game.properties().game_format == GameFormat::pgn;
}

inline bool has_pdn(const BuiltInGame& game) {
  return game.properties().game_format == GameFormat::pdn;
}

/// Are its games kept with tags, comments and clocks?
inline bool has_tagged_games(const BuiltInGame& game) { return has_pgn(game) || has_pdn(game); }

/// Where in a recorded game a position stands.
struct GameContext {
  std::uint64_t game = 0;  ///< from 1, over all inputs
  std::uint64_t ply = 0;   ///< of the move played, from 1
  std::array<std::string, 2> players{};
  std::string played{};        ///< empty if the game has no move there
  bool is_first_move = false;  ///< of its side in the game
  bool is_last_move = false;
  std::optional<double> clock{};  ///< the mover's seconds left
  Tags tags{};
  Prelude prelude{};  ///< only if the options keep it, like the comment
  std::string comment{};
  std::string introduction{};    ///< with the first move: the comment before it
  Phase phase = Phase::opening;  ///< which never goes back within a game
  std::optional<Side> chosen{};  ///< of the one player whom the options ask for
  bool seeks_puzzles = false;
  Prelude lead_in{};  ///< for those: the move before this one, and where it was played

  /// Empty if the game lacks it, or has only a placeholder such as `?`.
  std::string tag(std::string_view name) const;
  /// The player's name, or else the side's.
  std::string name_of(Side side, const BuiltInGame& played_in) const;
};

struct GameRecord;
struct RecordText;

/// One position. Text is not yet read: that is left to the threads that search.
struct Input {
  std::uint64_t index = 0;  ///< from 1, over all inputs
  std::string source{};     ///< `FILE:LINE`
  std::string text{};
  TextForm form = TextForm::line;
  /// The position, if it came as data. The text then serves only to show it in an error record.
  std::optional<GivenPosition> given{};
  std::optional<Score> score{};  ///< that followed the text, where only its file could tell so
  bool is_argument = false;      ///< and not in a file
  bool was_utf8 = true;
  std::optional<std::string> error{};
  std::vector<std::string> warnings{};

  /// A table's column of the text; its other columns, and this row's cells in them.
  std::string column{};
  std::shared_ptr<const Names> columns{};
  std::vector<std::string> cells{};

  std::optional<std::string> played{};  ///< a move to score, as it was written

  std::optional<GameContext> context{};
  /// Marks the end of a game, for output that is made of whole games. Unless it has an error too,
  /// such an input has no index and gets no record.
  std::shared_ptr<const GameRecord> ended_game{};
  bool ends_game = false;

  double share_read = 0;                         ///< of all input, if its size is known
  std::shared_ptr<const RecordText> answered{};  ///< by a run that this one retries

  bool gets_record() const { return !ends_game || error; }
  /// The memory that it takes until its record is text.
  std::size_t bytes() const;
};

/// How to read, given what the rest of the run needs.
struct ReadOptions : InputOptions {
  bool by_game = false;      ///< all text is read as games, and an input marks each one's end
  bool keeps_games = false;  ///< in that input
  bool keeps_comments = false;
  bool keeps_prelude = false;
  bool seeks_puzzles = false;
  bool needs_columns = false;         ///< the output must know them all before its first record
  Spelling spelling = nullptr;        ///< of the options that a game's added comments name
  std::optional<std::string> text{};  ///< what `-` stands for, if not for standard input
};

/// What the readers of one run have in common.
struct ReadContext {
  const BuiltInGame& game;
  const ReadOptions& options;
  Warn warn;
  std::uint64_t inputs = 0;
  std::uint64_t games = 0;
  /// Leaves out the kinds of input that release 1 passed over, to go on with its numbering.
  bool numbers_as_release_1 = false;

  /// Whether to take such an input. The first that is left out gets a warning.
  bool takes_newer_input(const std::string& source);

  /// Which sides of a game between these players the options ask for: both if they name nobody.
  /// So it is too if a fault hides the names, since the game may be that player's.
  std::array<bool, 2> wanted_sides(const std::array<std::string, 2>& players, bool has_fault);

  std::optional<PlayerFilter> player{};
  bool has_left_out = false;
  bool has_seen_verdicts = false;
};

/// Finds the inputs in one file.
class InputReader {
 public:
  virtual ~InputReader() = default;
  virtual std::optional<Input> next() = 0;
  /// The columns that its first inputs carry along.
  virtual Names columns() const { return {}; }
  /// May later inputs have others?
  virtual bool has_own_columns_per_input() const { return false; }
  /// A reader of games numbers and shards its inputs itself.
  virtual bool reads_games() const { return false; }
};

/// Tells a file's format from its first lines, and returns a reader for the rest. Throws UsageError
/// if the options ask for a table and there is none, or if the file has two readings.
std::unique_ptr<InputReader> detect_format(LineReader& lines, ReadContext& context);

/// An empty line, an empty row of a spreadsheet, or the fence around a block of Markdown.
bool is_blank(const TextLine& line);
bool is_comment(const TextLine& line);
inline bool is_skipped(const TextLine& line) { return is_blank(line) || is_comment(line); }

/// An input that starts at `line`, with its defect if it has one.
Input input_at(const LineReader& lines, const TextLine& line);

/// Takes apart a text that is a list of strings, in JSON or as Python prints it. Names of moves
/// become data. Other strings are text themselves: the rows of a board, or the words of a game.
void read_list(Input& input, const BuiltInGame& game);

/// In the first column that has one of `names`. Case, spaces, `_`, `-` and `.` do not count.
std::optional<std::string_view> cell_named(const Input& input,
                                           std::initializer_list<std::string_view> names);
bool is_same_name(std::string_view a, std::string_view b);

/// Takes `null_move` too. Throws InputError.
Position after_move(const Position& position, std::string_view move);

/// The input's position, with all that its game or its table's other columns say about it. Throws
/// InputError.
Problem problem_of(const Input& input, const BuiltInGame& game);

/// The move that an input gives to be scored. It may have its number, as in `12... Nf6`, or be a
/// number as a data frame writes it. Throws InputError.
NamedMove read_played(const Position& position, std::string_view text);

// These give nothing where reading would throw InputError. They look at no other column.
std::optional<Problem> try_to_read(const BuiltInGame& game, const Input& input);
std::optional<Problem> try_to_read(const BuiltInGame& game, std::string_view text,
                                   TextForm form = TextForm::line);

}  // namespace plywood
