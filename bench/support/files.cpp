#include "bench/support/files.hpp"

#include <fstream>
#include <stdexcept>

namespace plywood::bench {

void read_into(char* bytes, std::size_t size, const std::filesystem::path& path,
               std::size_t offset) {
  std::ifstream file(path, std::ios::binary);
  if (!file.seekg(static_cast<std::streamoff>(offset))
           .read(bytes, static_cast<std::streamsize>(size))) {
    throw std::runtime_error("cannot read " + path.string());
  }
}

std::string read_file(const std::filesystem::path& path) {
  std::string bytes(std::filesystem::file_size(path), '\0');
  read_into(bytes.data(), bytes.size(), path);
  return bytes;
}

void replace_file(const std::filesystem::path& path, std::string_view bytes) {
  const std::filesystem::path draft = path.string() + ".part";
  std::ofstream file(draft, std::ios::binary);
  file << bytes;
  file.close();
  if (!file) throw std::runtime_error("cannot write " + draft.string());
  std::filesystem::rename(draft, path);
}

}  // namespace plywood::bench
