#include "library/io/unpacking.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>
#define ZLIB_CONST
#include <zlib.h>

#include <array>
#include <clocale>
#include <filesystem>

namespace plywood {
namespace {

/// What libarchive reads: a stream of zstd, bzip2 or xz, or the files of a zip or tar.
class Archive {
 public:
  Archive(ByteStream packed, bool has_files) : packed_(std::move(packed)), has_files_(has_files) {
    if (has_files) {
      archive_read_support_format_zip_streamable(archive_.get());
      archive_read_support_format_tar(archive_.get());
    } else {
      archive_read_support_filter_zstd(archive_.get());
      archive_read_support_filter_bzip2(archive_.get());
      archive_read_support_filter_xz(archive_.get());
      archive_read_support_format_raw(archive_.get());
      archive_read_support_format_empty(archive_.get());
    }
    check(archive_read_open(archive_.get(), this, nullptr, supply, nullptr));
    if (has_files) return;
    if (archive_filter_count(archive_.get()) < 2) throw BadCompression("it is damaged");
    next_entry();
  }

  /// Of the current file.
  std::string_view next() {
    while (!has_ended_) {
      const void* bytes = nullptr;
      std::size_t size = 0;
      la_int64_t offset = 0;
      has_ended_ =
          check(archive_read_data_block(archive_.get(), &bytes, &size, &offset)) == ARCHIVE_EOF;
      if (!has_ended_ && size > 0) return {static_cast<const char*>(bytes), size};
    }
    // After a bzip2 stream, libarchive takes whatever it cannot read for the end.
    if (!has_files_ && archive_filter_bytes(archive_.get(), -1) < supplied_) {
      throw BadCompression("its compressed data is damaged or cut short");
    }
    return {};
  }

  /// Moves on to the next file, and returns its name.
  std::optional<std::string> next_file() {
    while (archive_entry* entry = next_entry()) {
      const std::filesystem::path path = std::filesystem::path(name_).lexically_normal();
      if (starts_like(name_, {"mimetype", "[Content_Types].xml", "_rels/", "docProps/", "xl/"}))
        throw BadCompression("it is a spreadsheet or a document; save it as text");
      const bool is_hidden = path.filename().string().starts_with('.');  // as macOS adds them
      if (archive_entry_filetype(entry) == AE_IFREG && !is_hidden) return path.string();
    }
    while (!packed_.read().empty()) {  // a checksum may follow the archive
    }
    return std::nullopt;
  }

 private:
  /// libarchive spells names in the thread's locale, and gives none that it cannot spell.
  archive_entry* next_entry() {
    static const auto utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    const auto usual = uselocale(utf8);
    archive_entry* entry = nullptr;
    const int status = archive_read_next_header(archive_.get(), &entry);
    has_ended_ = status != ARCHIVE_OK && status != ARCHIVE_WARN;
    const char* name = has_ended_ ? nullptr : archive_entry_pathname(entry);
    uselocale(usual);
    name_ = name != nullptr ? name : "?";
    if (has_ended_) check(status);
    return has_ended_ ? nullptr : entry;
  }

  static la_ssize_t supply(archive* /*archive*/, void* data, const void** bytes) {
    auto& self = *static_cast<Archive*>(data);
    try {
      const std::string_view chunk = self.packed_.read();
      *bytes = chunk.data();
      self.supplied_ += std::ssize(chunk);
      return std::ssize(chunk);
    } catch (...) {  // it must not pass through C
      self.failure_ = std::current_exception();
      return ARCHIVE_FATAL;
    }
  }

  la_ssize_t check(la_ssize_t status) const {
    if (failure_) std::rethrow_exception(failure_);
    if (status >= 0) return status;
    const char* cause = archive_error_string(archive_.get());
    const std::string_view text = cause != nullptr ? cause : "";
    if (text.ends_with("too much memory for decoding")) {  // its only sign of a large window
      throw BadCompression(
          "it was packed with a window of over 128 MiB; pipe it in from `zstd -dc --long=31`");
    }
    throw BadCompression(fmt::format("its compressed data is damaged or cut short ({})", text));
  }

  ByteStream packed_;
  bool has_files_;
  std::string name_;
  std::exception_ptr failure_;
  std::unique_ptr<archive, decltype(&archive_read_free)> archive_{archive_read_new(),
                                                                  archive_read_free};
  la_int64_t supplied_ = 0;
  bool has_ended_ = false;
};

/// By zlib, because libarchive ignores gzip's checksum and would pass damaged data as good.
class Gzip {
 public:
  explicit Gzip(ByteStream packed) : packed_(std::move(packed)) {
    constexpr int with_gzip_header = 16;
    if (inflateInit2(&stream_, MAX_WBITS + with_gzip_header) != Z_OK) throw std::bad_alloc();
  }
  Gzip(const Gzip&) = delete;
  Gzip& operator=(const Gzip&) = delete;
  ~Gzip() { inflateEnd(&stream_); }

  std::string_view next() {
    for (;;) {
      // Tapes and some archivers pad the members with zeros.
      if (is_between_members())
        input_.remove_prefix(std::min(input_.find_first_not_of('\0'), input_.size()));
      if (const std::size_t size = inflate_some(); size > 0) return {block_.data(), size};
      if (input_.empty()) input_ = packed_.read();
      if (!input_.empty()) continue;
      if (is_between_members()) return {};
      throw BadCompression("its compressed data is cut short");
    }
  }

 private:
  bool is_between_members() const { return stream_.total_in == 0; }

  std::size_t inflate_some() {
    stream_.next_in = reinterpret_cast<const Bytef*>(input_.data());
    stream_.avail_in = static_cast<uInt>(input_.size());
    stream_.next_out = reinterpret_cast<Bytef*>(block_.data());
    stream_.avail_out = static_cast<uInt>(block_.size());
    const int status = inflate(&stream_, Z_NO_FLUSH);
    if (status < 0 && status != Z_BUF_ERROR) throw BadCompression("its gzip data is damaged");
    if (status == Z_STREAM_END) inflateReset(&stream_);
    input_.remove_prefix(input_.size() - stream_.avail_in);
    return block_.size() - stream_.avail_out;
  }

  ByteStream packed_;
  std::string_view input_;
  z_stream stream_{};
  std::array<char, 1 << 16> block_;
};

ByteStream stream_of(const auto& unpacker) {
  return ByteStream([unpacker] { return unpacker->next(); });
}

}  // namespace

ByteStream unpack_gzip(ByteStream packed) {
  return stream_of(std::make_shared<Gzip>(std::move(packed)));
}

ByteStream unpack_other(ByteStream packed) {
  return stream_of(std::make_shared<Archive>(std::move(packed), false));
}

Members members_of(ByteStream archive) {
  return [files = std::make_shared<Archive>(std::move(archive), true)]() -> std::optional<Member> {
    auto name = files->next_file();
    if (!name) return std::nullopt;
    return Member{std::move(*name), stream_of(files)};
  };
}

}  // namespace plywood
