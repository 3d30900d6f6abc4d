// The bytes of a file, decompressed if it starts like gzip or zstd.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "app/records/file.hpp"
#include "core/limits.hpp"

namespace plywood::app {

class Decompressor;

/// Thrown out of a read that was waiting for input when the run was stopped.
struct ReadStopped : std::exception {};

class ByteSource {
 public:
  ByteSource(File file, const AbortFlag& stop);
  ByteSource(const ByteSource&) = delete;
  ByteSource& operator=(const ByteSource&) = delete;
  ~ByteSource();

  const File& file() const { return file_; }

  /// Appends at least one byte, and returns false at the end. Throws for a failed read, or for
  /// compressed data that is damaged or cut short.
  bool read(std::string& bytes);

  /// Would `read` return within this time?
  bool is_ready(std::chrono::milliseconds within) const;

  /// How much of the file itself has been used.
  std::uint64_t offset() const { return bytes_read_ - raw_.size(); }

 private:
  bool read_raw();
  void detect_compression();

  File file_;
  const AbortFlag& stop_;
  std::string raw_;
  std::uint64_t bytes_read_ = 0;
  bool detected_ = false;
  bool ended_ = false;
  std::unique_ptr<Decompressor> decompressor_;
};

}  // namespace plywood::app
