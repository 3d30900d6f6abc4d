// The calls that the board in the browser makes, as JSON in and JSON out. The server and the
// WebAssembly worker both carry these, so the page needs no rules of its own. docs/board.md lists
// them.
#pragma once

#include "app/board/engine_pool.hpp"
#include "app/board/exchange.hpp"

namespace plywood::board {

inline constexpr std::size_t longest_request = std::size_t{4} << 20;

/// The most that calls may take.
struct Capacity {
  int threads = 1;              ///< which a search uses unless it asks for fewer
  int engines = 1;              ///< searches at once
  std::size_t table_bytes = 0;  ///< of each engine
  Seconds search_time{120};
  Seconds review_time{900};
};

/// What is left to do once a request has been checked. It gives the answer, as a line of JSON.
using Work = std::function<std::string(Exchange&)>;

class Service {
 public:
  explicit Service(const Capacity& most) : capacity(most), engines(most.engines) {}

  static bool has_call(std::string_view name);

  /// Checks a request, and starts no search. Throws UsageError or InputError for a bad one. Any
  /// thread may call it, and run the result.
  Work prepare(std::string_view call, std::string_view body);

  const Capacity capacity;
  EnginePool engines;
};

/// `{"error": …}`, with the options in the message spelt as keywords.
std::string error_answer(std::string_view message);
std::string error_answer(const std::exception& error);

}  // namespace plywood::board
