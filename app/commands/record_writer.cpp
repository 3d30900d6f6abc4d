#include "app/commands/record_writer.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>

#include "app/words.hpp"
#include "games/text.hpp"

namespace plywood::app {

namespace {

std::string_view status_name(Status status) {
  constexpr std::array<std::string_view, 4> names{"ok", "over", "unsolved", "error"};
  return names.at(static_cast<std::size_t>(status));
}

Record begin_record(const Item& item, const std::string& position, Status status) {
  constexpr std::size_t usual_fields = 16;
  Record record = Record::object();
  record.get_ref<Record::object_t&>().reserve(usual_fields);
  record["index"] = item.index;
  record["source"] = item.source;
  record["position"] = position;
  record["status"] = status_name(status);
  if (item.context) {
    record["game"] = item.context->game;
    record["ply"] = item.context->ply;
    record["white"] = item.context->white;
    record["black"] = item.context->black;
  }
  return record;
}

/// The text on one line and without control characters, which could drive a terminal.
std::string printable(std::string text) {
  for (char& c : text) c = static_cast<unsigned char>(c) < ' ' || c == '\x7f' ? ' ' : c;
  return text;
}

/// As much of a bad input as helps to find it.
std::string excerpt(const Item& item) {
  if (item.text.empty() && item.context) return "-";
  const std::string quoted = quote(trim(item.text));
  return quoted.substr(1, quoted.size() - 2);
}

}  // namespace

RecordWriter::RecordWriter(OutputFormat format, const Work& work, const Layout& layout)
    : format_(format),
      heading_(work.heading),
      as_page_(layout.one_position),
      columns_{"index", "source", "position", "status", "id"} {
  if (layout.has_games)
    columns_.insert(columns_.end(), {"game", "ply", "white", "black", "played", "played_san"});
  columns_.insert(columns_.end(), work.columns.begin(), work.columns.end());
  columns_.insert(columns_.end(), {"correct", "nodes", "seconds", "warnings", "error"});
  for (const std::string& name : layout.input_columns) {
    columns_.emplace_back("input." + name, Record::json_pointer("/input") / name);
  }
}

Job::Showing RecordWriter::showing() const {
  if (format_ != OutputFormat::table) return Job::Showing::nothing;
  return as_page_ ? Job::Showing::page : Job::Showing::row;
}

std::string RecordWriter::header() const {
  if (format_ == OutputFormat::csv) return csv_header(columns_);
  if (showing() != Job::Showing::row) return "";
  return fmt::format("{:>6}  {}  {:>8}  position\n", "#", heading_, "seconds");
}

Finished RecordWriter::write(const Item& item, const Problem& problem, Answer answer) const {
  Finished finished{.nodes = answer.nodes,
                    .status = answer.status,
                    .correct = answer.correct,
                    .aside = std::move(answer.aside)};
  if (format_ == OutputFormat::plain) {
    finished.text = fmt::format("{} {}\n", problem.position, answer.plain);
  } else if (format_ == OutputFormat::table) {
    finished.text = for_people(item, problem, answer);
  } else if (format_ != OutputFormat::pgn) {
    Record record = begin_record(item, problem.position, answer.status);
    if (problem.played) {
      record["played"] = problem.played->name;
      record["played_san"] = problem.played->shown;
    }
    if (problem.id) record["id"] = *problem.id;
    for (auto& [name, value] : answer.fields.get_ref<Record::object_t&>())
      record[name] = std::move(value);
    if (answer.correct) record["correct"] = *answer.correct;
    record["nodes"] = answer.nodes;
    record["seconds"] = std::round(answer.seconds * 1e7) / 1e7;
    if (!problem.warnings.empty()) record["warnings"] = problem.warnings;
    finished.text = for_programs(item, std::move(record));
  }
  finished.text.shrink_to_fit();  // it may wait long, with many others
  return finished;
}

Finished RecordWriter::write_error(const Item& item, const std::string& error) const {
  Finished finished{.status = Status::error};
  if (format_ == OutputFormat::pgn) {
    finished.aside = fmt::format("{}: {}", printable(item.source), error);
  } else if (format_ == OutputFormat::plain) {
    finished.text = excerpt(item) + " ?\n";
  } else if (format_ == OutputFormat::table) {
    finished.text = as_page_ ? fmt::format("error: {}\n", error)
                             : fmt::format("{:>6}  error at {}: {}\n", item.index,
                                           printable(item.source), error);
  } else {
    Record record = begin_record(item, excerpt(item), Status::error);
    record["nodes"] = 0;
    record["seconds"] = 0.0;
    record["error"] = error;
    finished.text = for_programs(item, std::move(record));
  }
  return finished;
}

std::string RecordWriter::for_programs(const Item& item, Record record) const {
  for (std::size_t column = 0; column < item.cells.size(); ++column) {
    record["input"][(*item.columns)[column]] = item.cells[column];
  }
  return format_ == OutputFormat::csv ? csv_line(record, columns_) : json_line(record);
}

std::string RecordWriter::for_people(const Item& item, const Problem& problem,
                                     const Answer& answer) const {
  std::string text = answer.shown;
  if (as_page_) {
    if (answer.correct)
      text +=
          *answer.correct ? "This is what the input expects.\n" : "The input expects otherwise.\n";
  } else {
    text = fmt::format("{:>6}  {:{}}  {:8.3f}  {}", item.index, text, heading_.size(),
                       answer.seconds, problem.position);
    if (problem.id) text += "  " + printable(*problem.id);
    if (problem.played && item.context)
      text += fmt::format("  game {}, played {}", item.context->game, problem.played->shown);
    text += answer.correct == false ? "  (not as expected)\n" : "\n";
  }
  for (const std::string& warning : problem.warnings) {
    text += fmt::format("{}warning: {}\n", as_page_ ? "" : "        ", warning);
  }
  return text;
}

}  // namespace plywood::app
