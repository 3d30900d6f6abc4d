#include "app/commands/record_fields.hpp"

#include <array>
#include <cmath>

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

void add_input_cells(const Item& item, Record& record) {
  if (item.cells.empty()) return;
  // The names are distinct, so there is no need to look each one up among the others.
  auto& cells = (record["input"] = Record::object()).get_ref<Record::object_t&>();
  cells.reserve(item.cells.size());
  for (std::size_t column = 0; column < item.cells.size(); ++column) {
    cells.emplace_back((*item.columns)[column], item.cells[column]);
  }
}

}  // namespace

Record answer_record(const Item& item, const Problem& problem, Answer& answer) {
  Record record = begin_record(item, problem.position, answer.status);
  if (problem.played) {
    record["played"] = problem.played->name;
    record["played_san"] = problem.played->shown;
  }
  if (problem.id) record["id"] = *problem.id;
  for (auto& [name, value] : answer.fields.get_ref<Record::object_t&>()) {
    record[name] = std::move(value);
  }
  if (answer.correct) record["correct"] = *answer.correct;
  record["nodes"] = answer.nodes;
  record["seconds"] = std::round(answer.seconds * 1e7) / 1e7;
  if (!problem.warnings.empty()) record["warnings"] = problem.warnings;
  add_input_cells(item, record);
  return record;
}

Record error_record(const Item& item, const std::string& error) {
  Record record = begin_record(item, excerpt(item), Status::error);
  record["nodes"] = 0;
  record["seconds"] = 0.0;
  record["error"] = error;
  add_input_cells(item, record);
  return record;
}

std::vector<CsvColumn> record_columns(const Work& work, const Layout& layout) {
  std::vector<CsvColumn> columns{"index", "source", "position", "status", "id"};
  if (layout.has_games) {
    columns.insert(columns.end(), {"game", "ply", "white", "black", "played", "played_san"});
  }
  columns.insert(columns.end(), work.columns.begin(), work.columns.end());
  columns.insert(columns.end(), {"correct", "nodes", "seconds", "warnings", "error"});
  for (const std::string& name : layout.input_columns) {
    columns.emplace_back("input." + name, Record::json_pointer("/input") / name);
  }
  return columns;
}

std::string excerpt(const Item& item) {
  if (item.text.empty() && item.context) return "-";
  const std::string quoted = quote(trim(item.text));
  return quoted.substr(1, quoted.size() - 2);
}

}  // namespace plywood::app
