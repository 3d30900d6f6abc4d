#include "app/records/file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <filesystem>

#include "app/errors.hpp"

namespace plywood::app {

File File::open(const std::string& path, int flags) {
  constexpr mode_t as_umask_allows = 0666;
  File file(::open(path.c_str(), flags | O_CLOEXEC, as_umask_allows), path);
  if (file.descriptor_ < 0) throw WrongCall(file.failure("open").what());
  if (S_ISDIR(file.status().st_mode)) {
    throw WrongCall(fmt::format("{} is a folder, not a file", path));
  }
  return file;
}

File::~File() {
  if (descriptor_ > STDERR_FILENO) close(descriptor_);
}

struct stat File::status() const {
  struct stat result = {};
  fstat(descriptor_, &result);
  return result;
}

bool File::is_terminal() const { return isatty(descriptor_) != 0; }

bool File::is_own_regular_file() const {
  const bool inherited = descriptor_ <= STDERR_FILENO || name_.starts_with("/dev/std") ||
                         name_.starts_with("/dev/fd/");
  return !inherited && is_regular();
}

void File::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno == EAGAIN) {  // whoever shares the pipe has made it non-blocking
      pollfd request{descriptor_, POLLOUT, 0};
      poll(&request, 1, -1);
    } else if (errno != EINTR) {
      throw failure("write to");
    }
  }
}

std::system_error File::failure(std::string_view verb) const {
  return {errno, std::generic_category(), fmt::format("cannot {} {}", verb, name_)};
}

void hold_standard_descriptors() {
  for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(descriptor, F_GETFD) >= 0) continue;
    ::open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

bool is_same_path(const std::string& a, const std::string& b) {
  namespace fs = std::filesystem;
  std::error_code error;
  const auto resolved = [&](const std::string& path) {
    return fs::weakly_canonical(fs::current_path(error) / path, error);
  };
  return fs::equivalent(a, b, error) || (resolved(a) == resolved(b) && !error);
}

std::string read_whole(const std::string& path) {
  constexpr std::size_t largest = std::size_t{1} << 30;
  const File file = File::open(path, O_RDONLY);
  std::string bytes;
  std::array<char, 1 << 16> block;
  while (bytes.size() <= largest && static_cast<std::size_t>(file.status().st_size) <= largest) {
    const ssize_t count = read(file.descriptor(), block.data(), block.size());
    if (count == 0) return bytes;
    if (count < 0) throw WrongCall(file.failure("read").what());
    bytes.append(block.data(), static_cast<std::size_t>(count));
  }
  throw WrongCall(fmt::format("{} is larger than 1 GiB", path));
}

}  // namespace plywood::app
