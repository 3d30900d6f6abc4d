#include "games/bytes.hpp"

#include <zlib.h>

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

std::uint32_t crc32_of(std::string_view bytes, std::uint32_t so_far) {
  if (bytes.empty()) return so_far;  // zlib takes a null pointer for a fresh start
  return static_cast<std::uint32_t>(
      crc32_z(so_far, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

}  // namespace plywood
