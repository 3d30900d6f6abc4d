#include "app/commands/record_writer.hpp"

#include <fmt/core.h>

#include "app/commands/record_fields.hpp"
#include "app/words.hpp"

namespace plywood::app {

namespace {

class JsonLinesWriter final : public RecordWriter {
  std::string answer_text(const Item& item, const Problem& problem, Answer& answer) const override {
    return json_line(answer_record(item, problem, answer));
  }
  std::string error_text(const Item& item, const std::string& error) const override {
    return json_line(error_record(item, error));
  }
};

class CsvWriter final : public RecordWriter {
 public:
  explicit CsvWriter(std::vector<CsvColumn> columns) : columns_(std::move(columns)) {}

 private:
  std::string header() const override { return csv_header(columns_); }
  std::string answer_text(const Item& item, const Problem& problem, Answer& answer) const override {
    return csv_line(answer_record(item, problem, answer), columns_);
  }
  std::string error_text(const Item& item, const std::string& error) const override {
    return csv_line(error_record(item, error), columns_);
  }

  std::vector<CsvColumn> columns_;
};

class PlainWriter final : public RecordWriter {
  std::string answer_text(const Item& /*item*/, const Problem& problem,
                          Answer& answer) const override {
    return fmt::format("{} {}\n", problem.position, answer.plain);
  }
  std::string error_text(const Item& item, const std::string& /*error*/) const override {
    return excerpt(item) + " ?\n";
  }
};

std::string warning_lines(const Problem& problem, std::string_view indent) {
  std::string text;
  for (const std::string& warning : problem.warnings) {
    text += fmt::format("{}warning: {}\n", indent, warning);
  }
  return text;
}

class TableWriter final : public RecordWriter {
 public:
  explicit TableWriter(std::string heading) : heading_(std::move(heading)) {}

 private:
  Job::Showing showing() const override { return Job::Showing::row; }
  std::string header() const override {
    return fmt::format("{:>6}  {}  {:>8}  position\n", "#", heading_, "seconds");
  }
  std::string answer_text(const Item& item, const Problem& problem, Answer& answer) const override {
    std::string text = fmt::format("{:>6}  {:{}}  {:8.3f}  {}", item.index, answer.shown,
                                   heading_.size(), answer.seconds, problem.position);
    if (problem.id) text += "  " + printable(*problem.id);
    if (problem.played && item.context) {
      text += fmt::format("  game {}, played {}", item.context->game, problem.played->shown);
    }
    text += answer.correct == false ? "  (not as expected)\n" : "\n";
    return text + warning_lines(problem, "        ");
  }
  std::string error_text(const Item& item, const std::string& error) const override {
    return fmt::format("{:>6}  error at {}: {}\n", item.index, printable(item.source), error);
  }

  std::string heading_;
};

/// The table format, for a single typed position.
class PageWriter final : public RecordWriter {
  Job::Showing showing() const override { return Job::Showing::page; }
  std::string answer_text(const Item& /*item*/, const Problem& problem,
                          Answer& answer) const override {
    std::string text = answer.shown;
    if (answer.correct == true) text += "This is what the input expects.\n";
    if (answer.correct == false) text += "The input expects otherwise.\n";
    return text + warning_lines(problem, "");
  }
  std::string error_text(const Item& /*item*/, const std::string& error) const override {
    return fmt::format("error: {}\n", error);
  }
};

/// A move has no text of its own: `annotate` writes its game once every move is in.
class GamesWriter final : public RecordWriter {
  bool writes_games() const override { return true; }
  std::string answer_text(const Item& /*item*/, const Problem& /*problem*/,
                          Answer& /*answer*/) const override {
    return "";
  }
  std::string error_text(const Item& /*item*/, const std::string& /*error*/) const override {
    return "";
  }
};

}  // namespace

std::unique_ptr<RecordWriter> make_writer(OutputFormat format, const Work& work,
                                          const Layout& layout) {
  switch (format) {
    case OutputFormat::jsonl: return std::make_unique<JsonLinesWriter>();
    case OutputFormat::csv: return std::make_unique<CsvWriter>(record_columns(work, layout));
    case OutputFormat::plain: return std::make_unique<PlainWriter>();
    case OutputFormat::pgn: return std::make_unique<GamesWriter>();
    case OutputFormat::table:
      if (layout.one_position) return std::make_unique<PageWriter>();
      return std::make_unique<TableWriter>(work.heading);
    default:
      throw std::logic_error(fmt::format("records cannot be written as {}", name_of(format)));
  }
}

}  // namespace plywood::app
