// One result, and the formats that programs read.
#pragma once

#include <nlohmann/json.hpp>

#include <string>
#include <vector>

namespace plywood::app {

using Record = nlohmann::ordered_json;

struct CsvColumn {
  /// A field of the record itself.
  CsvColumn(const char* key)
      : CsvColumn(key, Record::json_pointer() / key) {}  // NOLINT(google-explicit-constructor)
  CsvColumn(std::string heading, Record::json_pointer where)
      : name(std::move(heading)), field(std::move(where)) {}

  std::string name;
  Record::json_pointer field;
};

// Each ends in a line break.
std::string json_line(const Record& record);
std::string csv_header(const std::vector<CsvColumn>& columns);
std::string csv_line(const Record& record, const std::vector<CsvColumn>& columns);

}  // namespace plywood::app
