// The books and networks, which a browser fetches only once a call needs them.
#pragma once

#include <cstddef>
#include <string_view>

namespace plywood::wasm {

struct DataFile {
  std::string_view name;   ///< its address within the site
  std::string_view title;  ///< for people
  std::size_t bytes;
};

/// If the file is not here yet, this throws the `DataFile`. That ends the call, and the worker
/// makes it again once it has fetched the file. It is no std::exception, so nothing else catches
/// it.
std::string_view fetched(const DataFile& file);

}  // namespace plywood::wasm
