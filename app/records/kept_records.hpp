// What an earlier run left in an output file.
#pragma once

#include <cstdint>
#include <string>

#include "app/records/output.hpp"

namespace plywood::app {

struct KeptRecords {
  std::uint64_t bytes = 0;  ///< up to the end of the last whole record
  std::uint64_t count = 0;  ///< records, or in PGN games
  // Known from JSON Lines and CSV only.
  std::uint64_t errors = 0;
  std::uint64_t unsolved = 0;
  std::uint64_t checked = 0;
  std::uint64_t correct = 0;
};

/// Throws WrongCall if the file does not start with `header`, or has a damaged record before its
/// last.
KeptRecords find_kept_records(const std::string& path, OutputFormat format,
                              const std::string& header);

}  // namespace plywood::app
