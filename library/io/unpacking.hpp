// Compressed streams and archives, by zlib and libarchive. These calls and their results may throw
// BadCompression.
#pragma once

#include <algorithm>

#include "library/io/byte_source.hpp"

namespace plywood {

inline bool starts_like(std::string_view start, std::initializer_list<std::string_view> magics) {
  return std::ranges::any_of(magics, [&](auto magic) { return start.starts_with(magic); });
}

ByteStream unpack_gzip(ByteStream packed);
/// zstd, bzip2 or xz.
ByteStream unpack_other(ByteStream packed);
/// Of a zip or tar.
Members members_of(ByteStream archive);

}  // namespace plywood
