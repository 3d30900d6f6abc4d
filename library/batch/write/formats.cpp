// A class for each output format, and a line for it in `record_formats`.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/text/text.hpp"
#include "games/checkers/pdn/writer.hpp"
#include "library/batch/read/pdn.hpp"
#include "library/batch/read/pgn.hpp"
#include "library/batch/read/splitter.hpp"
#include "library/batch/write/writer.hpp"

namespace plywood {
namespace {

/// For a format whose fields can be read back. Two errors may show their input differently.
bool are_fields_of(Fields fields, const Record& record) {
  if (!record.problem) return fields["status"] == "error";
  return fields["position"] == record.position() || fields["position"] == "'" + record.position();
}

/// The record's value as one word.
std::string score_word(const Record& record) {
  if (const auto* counts = std::get_if<PathCounts>(&record.result))
    return std::to_string(counts->paths);
  if (const auto* solution = std::get_if<Solution>(&record.result))
    return solution->solved ? std::to_string(solution->score()) : "?";
  if (record.status != Status::ok) return "?";
  const AnalysedLine& line = std::get<Analysis>(record.result).lines[0];
  if (line.mate) return fmt::format("#{}", *line.mate);
  if (line.win_rate) return fmt::format("{:.4f}", *line.win_rate);
  return line.score ? std::to_string(*line.score) : "?";
}

/// `position score`, as in Pons's files.
class PlainWriter final : public RecordWriter {
 public:
  using RecordWriter::RecordWriter;

 private:
  std::string text_of(const Record& record) const override {
    return fmt::format("{} {}\n", record.position(), score_word(record));
  }

  std::vector<std::string> unwritten(const Record& record) const override {
    return record.warnings;
  }

  bool is_text_of(const std::string& text, const Record& record) const override {
    if (!record.problem) return text.ends_with(" ?\n");
    return text.substr(0, text.rfind(' ')) == record.position();
  }
};

class JsonLinesWriter final : public RecordWriter {
 public:
  using RecordWriter::RecordWriter;

 private:
  std::string text_of(const Record& record) const override {
    return json_line(fields_of(record, answerer_));
  }

  std::optional<Fields> read_back(const std::string& text) const override {
    Fields fields = parse_json(text);
    if (!fields.contains("status")) return std::nullopt;
    return fields;
  }

  bool is_text_of(const std::string& text, const Record& record) const override {
    return are_fields_of(parse_json(text), record);
  }
};

template <char delimiter>
class CsvWriter final : public RecordWriter {
 public:
  CsvWriter(const Answerer& answerer, const Layout& layout) : RecordWriter(answerer, layout) {
    adopt(record_columns(answerer, layout));
  }

 private:
  std::string header() const override { return csv_header(columns_, delimiter); }
  std::string text_of(const Record& record) const override {
    Fields fields = fields_of(record, answerer_);
    if (!record.input.cells.empty()) keep_other_cells(fields);
    return csv_line(fields, columns_, delimiter);
  }
  bool is_whole(std::string_view lines) const override {
    return std::ranges::count(lines, '"') % 2 == 0;
  }

  /// Those of the input's cells that have no column go together into one, as JSON.
  void keep_other_cells(Fields& fields) const {
    Fields others;
    for (const auto& [name, cell] : fields["input"].items()) {
      if (!input_columns_.contains(name)) others[name] = cell;
    }
    if (others.empty()) return;
    const std::string name(other_keys);
    if (fields["input"].contains(name)) others[name] = fields["input"][name];
    const std::string json(trim(json_line(others)));
    if (input_columns_.contains(name)) {
      fields["input"][name] = json;
    } else {
      fields["warnings"].push_back("the header has no columns for " + json);
    }
  }

  std::optional<Fields> read_back(const std::string& text) const override {
    const auto cells = split_csv(text, delimiter).fields;
    if (cells.size() != columns_.size()) return std::nullopt;
    Fields fields;
    for (std::size_t column = 0; column < cells.size(); ++column) {
      const std::string& name = columns_[column].name;
      if (name == "status" || name == "source" || name == "position") fields[name] = cells[column];
      if (name == "index" || name == "game" || name == "ply" || name == "correct" ||
          name == "points" || name == "most_points" || name == "loss") {
        fields[name] = parse_json(cells[column]);
      }
    }
    return fields;
  }

  bool is_text_of(const std::string& text, const Record& record) const override {
    return are_fields_of(read_back(text).value_or(Fields()), record);
  }

  /// An earlier release may have had fewer columns, and a pipe may have shown other keys in time.
  bool adopt_header(const std::string& line) override {
    if (line == header()) return true;
    std::vector<CsvColumn> kept;
    for (const std::string& name : split_csv(line, delimiter).fields) {
      const auto found = std::ranges::find(columns_, name, &CsvColumn::name);
      if (found != columns_.end()) {
        kept.push_back(*found);
      } else if (name.starts_with(input_prefix)) {
        kept.push_back(input_column(name.substr(input_prefix.size())));
      }
    }
    adopt(std::move(kept));
    return line == header();
  }

  void adopt(std::vector<CsvColumn> columns) {
    columns_ = std::move(columns);
    input_columns_.clear();
    for (const CsvColumn& column : columns_) {
      if (column.name.starts_with(input_prefix)) input_columns_.insert(column.field.back());
    }
  }

  std::vector<CsvColumn> columns_;
  std::set<std::string> input_columns_;
};

/// What `GamesWriter` needs to know of PGN.
struct Pgn {
  using Parser = chess::PgnParser;

  static std::string text_of(const GameRecord& record, std::vector<chess::Remark> remarks) {
    const auto& game = dynamic_cast<const PgnRecord&>(record);
    for (std::size_t ply = 0; ply < std::min(game.added_clocks.size(), remarks.size()); ++ply)
      remarks[ply].clock = game.added_clocks[ply];
    const SavedForm& form = game.saved_form;
    return form.restored(write_pgn(game.pgn, game.replay, remarks, form.is_known()));
  }

  /// A game that has no move to review is written as it came, and so gains no evaluation.
  static bool was_written_from(const chess::PgnGame& written, const GameRecord& record,
                               const GameOptions& options) {
    const auto& game = dynamic_cast<const PgnRecord&>(record);
    const auto has_evaluations = [](const chess::PgnGame& pgn) {
      return pgn.text.find("[%eval") != std::string::npos;
    };
    const auto plies = chess::replay(written, options.chess960).plies;
    if (plies.empty() && has_evaluations(written) != has_evaluations(game.pgn)) return false;
    return std::ranges::equal(plies, game.replay.plies, [](const auto& a, const auto& b) {
      return a.before == b.before && a.move == b.move;
    });
  }
};

/// The same of PDN.
struct Pdn {
  using Parser = checkers::PdnParser;

  static std::string text_of(const GameRecord& record, const std::vector<chess::Remark>& remarks) {
    const auto& game = dynamic_cast<const PdnRecord&>(record);
    return game.saved_form.restored(write_pdn(game.pdn, game.replay, remarks));
  }

  static bool was_written_from(const checkers::PdnGame& written, const GameRecord& record,
                               const GameOptions& /*options*/) {
    return replay(written).moves == dynamic_cast<const PdnRecord&>(record).replay.moves;
  }
};

template <class Parser>
struct WrittenGames {
  explicit WrittenGames(const std::string& path) : lines(File::open(path), never) {}

  const AbortFlag never{};
  LineReader lines;
  GameSplitter<Parser> splitter{lines};
};

/// Writes each game back with its reviews, once all its moves are in. It counts games as records.
template <class Notation>
class GamesWriter final : public RecordWriter {
  using Written = WrittenGames<typename Notation::Parser>;

 public:
  using RecordWriter::RecordWriter;

 private:
  std::string text_of(const Record& /*record*/) const override { return ""; }

  std::vector<std::string> unwritten(const Record& record) const override {
    if (record.input.error) return {record.error + "; from there the game is left as it is"};
    if (!record.is_answered()) return {record.error + "; the move is left as it is"};
    return record.input.warnings;
  }

  void in_order(RecordText& record) override {
    if (record.ended_game) {
      record.text = Notation::text_of(*record.ended_game, std::exchange(remarks_, {}));
    } else {
      remarks_.push_back(record.digest ? record.digest->remark : chess::Remark());
    }
  }

  /// The last game is always done again: nothing marks the end of one that had an error.
  KeptRecords find_kept(const std::string& path) override {
    Written written(path);
    auto& splitter = written.splitter;
    KeptRecords kept{.is_next = [again = std::make_shared<Written>(path)](const Input& input,
                                                                          const BuiltInGame& game) {
      const auto next = again->splitter.next();
      return next && Notation::was_written_from(*next, *input.ended_game, game.options());
    }};
    std::uint64_t last_start = 1;
    for (std::uint64_t games = 0; splitter.next(); ++games) {
      kept.count = games;
      last_start = splitter.first_line();
    }
    ExactReader in(path);
    while (kept.count > 0 && --last_start > 0) kept.bytes += in.line().value_or("").size();
    return kept;
  }

  std::vector<chess::Remark> remarks_;  ///< on the current game's moves
};

template <class Writer>
std::unique_ptr<RecordWriter> make(const Answerer& answerer, const Layout& layout) {
  return std::make_unique<Writer>(answerer, layout);
}

constexpr auto record_formats = std::to_array<RecordFormat>({
    {.shown = {"pgn", ".pgn"}, .make_writer = make<GamesWriter<Pgn>>, .is_made_of_games = true},
    {.shown = {"pdn", ".pdn"}, .make_writer = make<GamesWriter<Pdn>>, .is_made_of_games = true},
    {.shown = {"table"}, .make_writer = make_table},
    {.shown = {"jsonl", ".jsonl .ndjson"}, .make_writer = make<JsonLinesWriter>},
    {.shown = {"csv", ".csv"}, .make_writer = make<CsvWriter<','>>, .has_columns = true},
    {.shown = {"tsv", ".tsv .tab"}, .make_writer = make<CsvWriter<'\t'>>, .has_columns = true},
    {.shown = {"plain"}, .make_writer = make<PlainWriter>, .holds_reviews = false},
});

bool suits(const RecordFormat& format, bool reviews) {
  return reviews ? format.holds_reviews : !format.is_made_of_games;
}

}  // namespace

std::vector<OutputFormat> output_formats(bool reviews) {
  std::vector<OutputFormat> formats;
  for (const RecordFormat& format : record_formats) {
    if (suits(format, reviews)) formats.push_back(format.shown);
  }
  return formats;
}

const RecordFormat& record_format(std::string_view name, bool reviews) {
  for (const RecordFormat& format : record_formats) {
    if (format.shown.name == name && suits(format, reviews)) return format;
  }
  throw UsageError(fmt::format("`format`: these records cannot be written as {}", quote(name)));
}

}  // namespace plywood
