#pragma once

#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

namespace plywood::app {

class BadCompression : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Streams gzip or zstd, of one member or several joined.
class Decompressor {
 public:
  static constexpr std::size_t magic_bytes = 4;

  /// Null for data that is not compressed. Throws BadCompression for a kind that is not supported.
  static std::unique_ptr<Decompressor> for_data(std::string_view start);

  virtual ~Decompressor() = default;

  /// Takes bytes from the front of `input` and appends some output; false if it needs more input.
  bool expand(std::string& input, std::string& output);
  bool is_between_streams() const { return between_streams_; }

 protected:
  struct Step {
    std::size_t taken;
    std::size_t made;
    bool stream_ended;
  };

 private:
  virtual Step step(std::string_view input, char* output, std::size_t room) = 0;

  bool between_streams_ = false;
};

}  // namespace plywood::app
