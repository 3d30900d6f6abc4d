// Records as text, in each of the output formats.
#pragma once

#include "library/batch/answerer.hpp"
#include "library/batch/read/games.hpp"
#include "library/review/overview.hpp"

namespace plywood {

/// What the inputs decide about the shape of the output.
struct Layout {
  std::vector<std::string> input_columns{};
  bool has_games = false;
  bool is_one_position = false;  ///< given as an argument, and so shown at length
  bool has_played = false;       ///< the inputs give moves to score
};

/// A record as text, with what the rest of the run needs to know of it.
struct RecordText {
  std::uint64_t index = 0;  ///< 0 if it only marks the end of a game
  std::string text{};
  std::uint64_t nodes = 0;
  float share_read = 0;
  Status status = Status::ok;
  std::optional<bool> correct{};
  Grade grade{};
  std::string advice{};                    ///< for the user, apart from the output
  std::shared_ptr<const Digest> digest{};  ///< in a run that reviews
  std::shared_ptr<const GameRecord> ended_game{};

  bool is_failure() const { return status == Status::error || status == Status::unsolved; }
  std::size_t bytes() const {
    return sizeof(RecordText) + text.capacity() + advice.capacity() +
           (digest ? digest->bytes() : 0) + (ended_game ? ended_game->bytes() : 0);
  }
};

// Of a record that has been read back.
Status status_in(const Fields& fields);
std::optional<bool> correct_in(const Fields& fields);

void count_status(StatusCounts& counts, Status status, std::optional<bool> correct);
void count_grade(StatusCounts& counts, const Grade& grade);

/// Of a record from a game. Only a digest that is `for_page` has a setting and a scene.
Digest digest_of(const Record& record, const BuiltInGame& game, bool for_page);

/// The whole records that a stopped run left in its output.
struct KeptRecords {
  std::uint64_t bytes = 0;  ///< up to the end of the last
  std::uint64_t count = 0;
  StatusCounts statuses{};  ///< if the format can be read back
  std::string last{};
  /// Goes through them again: was the next one made from this input, as it is read today?
  std::function<bool(const Input&, const BuiltInGame&)> is_next{};
};

/// What an output format implements.
class RecordWriter {
 public:
  RecordWriter(const Answerer& answerer, const Layout& /*layout*/) : answerer_(answerer) {}
  virtual ~RecordWriter() = default;

  /// What the output starts with. Each text is empty or ends in a line break.
  virtual std::string header() const { return ""; }
  /// Any thread may call it.
  virtual std::string text_of(const Record& record) const = 0;
  /// The warnings that its text has no place for, which go to the user apart.
  virtual std::vector<std::string> unwritten(const Record& /*record*/) const { return {}; }
  /// Sees each finished record in the order of the input, and may change its text.
  virtual void in_order(RecordText& /*record*/) {}

  // For resuming. A format that has a line for each record needs none of these.

  /// Do these lines make a record, or does it go on in the next?
  virtual bool is_whole(std::string_view /*lines*/) const { return true; }
  /// As many of a record's fields as its text gives back. Nothing if it is damaged.
  virtual std::optional<Fields> read_back(const std::string& /*text*/) const { return Fields(); }
  /// Could the text be this record's, which has no answer yet?
  virtual bool is_text_of(const std::string& /*text*/, const Record& /*record*/) const {
    return true;
  }
  /// Does the line only add to the record above it?
  virtual bool is_footnote(std::string_view /*line*/) const { return false; }
  /// Goes on under the header of a file that is resumed, if it can.
  virtual bool adopt_header(const std::string& text) { return text == header(); }
  /// Throws UsageError for another header, or a damaged record before the last.
  virtual KeptRecords find_kept(const std::string& path);

  /// Only whole lines, with their breaks.
  std::optional<std::string> next_record(ExactReader& in) const;

 protected:
  /// False if the file ends first.
  bool take_header(ExactReader& in, const std::string& path);
  /// With no record counted yet.
  KeptRecords records_below_header(const std::string& path) const;

  const Answerer& answerer_;
};

struct RecordFormat {
  OutputFormat shown;
  std::unique_ptr<RecordWriter> (*make_writer)(const Answerer&, const Layout&);
  bool holds_reviews = true;
  /// Its header needs the inputs' columns, for which a pipe is read as far as its first lines.
  bool has_columns = false;
  bool is_made_of_games = false;  ///< and so can hold nothing but reviews
};

/// Throws UsageError unless there is such a format for reviews, or for other records.
const RecordFormat& record_format(std::string_view name, bool reviews);

// For programs, in fields.cpp

Fields fields_of(const Record& record, const Answerer& answerer);
/// Every field that a record of this run can have, flattened.
std::vector<CsvColumn> record_columns(const Answerer& answerer, const Layout& layout);

inline constexpr std::string_view input_prefix = "input.";
/// For the cells that the inputs have under this name.
CsvColumn input_column(const std::string& name);

// For people, in tables.cpp

/// A row for each position or reviewed move, or a page for a single position.
std::unique_ptr<RecordWriter> make_table(const Answerer& answerer, const Layout& layout);

}  // namespace plywood
