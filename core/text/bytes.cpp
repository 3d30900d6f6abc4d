#include "core/text/bytes.hpp"

#include <array>
#include <filesystem>
#include <fstream>

#include "core/text/errors.hpp"

namespace plywood {

std::string to_big_endian(Uint128 value, std::size_t bytes) {
  std::string text(bytes, '\0');
  for (; bytes > 0; value >>= 8) text[--bytes] = static_cast<char>(value);
  return text;
}

std::uint64_t from_big_endian(std::string_view bytes) {
  std::uint64_t value = 0;
  for (const char byte : bytes) value = value << 8 | static_cast<unsigned char>(byte);
  return value;
}

std::string read_whole_file(const std::string& path) {
  constexpr std::size_t largest = std::size_t{1} << 30;
  std::ifstream file(path, std::ios::binary);
  std::error_code unknown;  // as for a pipe
  bool fits = std::filesystem::file_size(path, unknown) <= largest || unknown;
  std::string bytes;
  for (std::array<char, 1 << 16> block; fits && file; fits = bytes.size() <= largest) {
    bytes.append(block.data(), file.read(block.data(), block.size()).gcount());
  }
  if (!fits) throw InputError("it is larger than 1 GiB");
  if (!file.eof()) throw InputError("cannot read it: " + std::generic_category().message(errno));
  return bytes;
}

}  // namespace plywood
