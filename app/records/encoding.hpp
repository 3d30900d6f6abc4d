// Turns text as it was saved into UTF-8.
#pragma once

#include <string>
#include <string_view>

namespace plywood::app {

bool is_utf8(std::string_view text);

/// Leaves UTF-8 alone, and reads anything else as Latin-1 with Windows's additions.
void make_utf8(std::string& text);

/// Moves the whole characters at the front of `bytes` to `text`. A lone surrogate becomes U+FFFD.
void take_utf16(std::string& bytes, bool big_endian, std::string& text);

}  // namespace plywood::app
