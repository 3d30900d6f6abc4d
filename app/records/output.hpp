// Where results go.
#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "app/records/file.hpp"

namespace plywood::app {

enum class OutputFormat : std::uint8_t { table, jsonl, csv, plain, json, pgn, dot };

std::string_view name_of(OutputFormat format);

struct OutputOptions {
  std::optional<std::string> path{};
  std::optional<OutputFormat> format{};
  bool force = false;
  bool resume = false;

  /// The one asked for, or else the one that the file's ending suggests, or else a table.
  OutputFormat chosen_format() const;
};

/// Opens and locks `path`, or standard output for "-", but leaves what it holds. Throws WrongCall
/// if another run is writing it, or if it holds something and `may_exist` is not set.
File claim_output(const std::string& path, bool may_exist,
                  std::string_view remedy = "add --force to overwrite it");

/// Cuts a claimed file down to its first `bytes`; writing goes on from there.
void keep_only(const File& file, std::uint64_t bytes);

inline void replace_contents(const File& file, std::string_view text) {
  keep_only(file, 0);
  file.write(text);
}

/// Buffers whole records for a file. Any thread may call it.
class Output {
 public:
  explicit Output(File file) : file_(std::move(file)) {}

  const File& file() const { return file_; }
  void write(std::string_view text);
  /// Throws std::system_error, as `write` may.
  void flush();

 private:
  void flush_locked();

  File file_;
  std::mutex mutex_;
  std::string buffer_;
};

}  // namespace plywood::app
