#include "app/records/decompressor.hpp"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <array>
#include <new>

namespace plywood::app {

namespace {

using namespace std::string_view_literals;

class Gzip final : public Decompressor {
 public:
  Gzip() {
    constexpr int with_gzip_header = 16;
    if (inflateInit2(&stream_, MAX_WBITS + with_gzip_header) != Z_OK) throw std::bad_alloc();
  }
  Gzip(const Gzip&) = delete;
  Gzip& operator=(const Gzip&) = delete;
  ~Gzip() override { inflateEnd(&stream_); }

 private:
  Step step(std::string_view input, char* output, std::size_t room) override {
    stream_.next_in = reinterpret_cast<const Bytef*>(input.data());
    stream_.avail_in = static_cast<uInt>(input.size());
    stream_.next_out = reinterpret_cast<Bytef*>(output);
    stream_.avail_out = static_cast<uInt>(room);
    const int status = inflate(&stream_, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR) {
      throw BadCompression("its gzip data is damaged");
    }
    if (status == Z_STREAM_END) inflateReset(&stream_);
    return {input.size() - stream_.avail_in, room - stream_.avail_out, status == Z_STREAM_END};
  }

  z_stream stream_{};
};

class Zstd final : public Decompressor {
 public:
  Zstd() {
    if (!stream_) throw std::bad_alloc();
  }

 private:
  Step step(std::string_view input, char* output, std::size_t room) override {
    ZSTD_inBuffer in{input.data(), input.size(), 0};
    ZSTD_outBuffer out{output, room, 0};
    const std::size_t status = ZSTD_decompressStream(stream_.get(), &out, &in);
    if (ZSTD_isError(status) != 0) {
      throw BadCompression(std::string("zstd says: ") + ZSTD_getErrorName(status));
    }
    return {in.pos, out.pos, status == 0};
  }

  std::unique_ptr<ZSTD_DStream, decltype(&ZSTD_freeDStream)> stream_{ZSTD_createDStream(),
                                                                     ZSTD_freeDStream};
};

}  // namespace

std::unique_ptr<Decompressor> Decompressor::for_data(std::string_view start) {
  if (start.starts_with("\x1f\x8b"sv)) return std::make_unique<Gzip>();
  // The second is the skippable frame that parallel zstd starts with.
  if (start.starts_with("\x28\xb5\x2f\xfd"sv) || start.starts_with("\x50\x2a\x4d\x18"sv)) {
    return std::make_unique<Zstd>();
  }
  for (const auto magic :
       {"PK\x03\x04"sv, "BZh9"sv, "\xfd\x37zX"sv, "7z\xbc\xaf"sv, "\xd0\xcf\x11\xe0"sv}) {
    if (start.starts_with(magic)) {
      throw BadCompression(
          "it is an archive or a spreadsheet; unpack it or save it as text (only gzip and zstd are "
          "read directly)");
    }
  }
  return nullptr;
}

bool Decompressor::expand(std::string& input, std::string& output) {
  std::array<char, 1 << 16> chunk;
  for (;;) {
    const Step done = step(input, chunk.data(), chunk.size());
    if (done.taken == 0 && done.made == 0) return false;
    between_streams_ = done.stream_ended;
    input.erase(0, done.taken);
    output.append(chunk.data(), done.made);
    if (done.made > 0) return true;
  }
}

}  // namespace plywood::app
