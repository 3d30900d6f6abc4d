#pragma once

#include <sys/stat.h>

#include <string>
#include <string_view>
#include <system_error>
#include <utility>

namespace plywood {

/// An open file descriptor, with the name that messages call it by.
class File {
 public:
  /// Throws UsageError.
  static File open(const std::string& path, int flags);
  static File standard_input() { return {0, "stdin"}; }
  static File standard_output() { return {1, "standard output"}; }

  File(File&& other) noexcept
      : descriptor_(std::exchange(other.descriptor_, -1)), name_(std::move(other.name_)) {}
  File& operator=(File&&) = delete;
  ~File();

  int descriptor() const { return descriptor_; }
  const std::string& name() const { return name_; }
  struct stat status() const;
  bool is_regular() const { return S_ISREG(status().st_mode); }
  /// And not what the shell opened, under whatever name.
  bool is_own_regular_file() const;
  bool is_terminal() const;

  /// Writes everything, or throws std::system_error.
  void write(std::string_view bytes) const;
  /// The same for what may hold users' text: to a terminal, control characters are escaped.
  void write_text(std::string_view text) const;
  /// The error in `errno`, as "cannot VERB NAME: why".
  std::system_error failure(std::string_view verb) const;

 private:
  File(int descriptor, std::string name) : descriptor_(descriptor), name_(std::move(name)) {}

  int descriptor_;
  std::string name_;
};

/// Whether or not the file exists yet.
bool is_same_path(const std::string& a, const std::string& b);

}  // namespace plywood
