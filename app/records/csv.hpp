// Fields of RFC 4180 tables, in and out.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace plywood::app {

struct CsvRow {
  enum class Quoting : std::uint8_t {
    closed,
    open,       ///< the last field goes on in the next line
    malformed,  ///< text follows a closing quote
  };

  std::vector<std::string> fields;
  Quoting quoting = Quoting::closed;
};

/// Space around a field is dropped. A quote inside an unquoted field is an ordinary character.
CsvRow split_csv(std::string_view text, char delimiter);

/// Quotes the field if it needs that.
std::string csv_field(std::string_view text);

/// Puts an apostrophe before text that a spreadsheet would run as a formula.
std::string defuse_formula(std::string_view text);

}  // namespace plywood::app
