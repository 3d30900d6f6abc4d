// Whole files, for the tools that must be able to stop at any moment and go on.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace plywood::bench {

/// Each of these throws std::runtime_error if it fails.
void read_into(char* bytes, std::size_t size, const std::filesystem::path& path,
               std::size_t offset = 0);
std::string read_file(const std::filesystem::path& path);
/// The file is never seen half written.
void replace_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace plywood::bench
