// The board's calls, for web/worker/host.js to carry.
#include <emscripten.h>

#include <map>

#include "app/board/request.hpp"
#include "app/board/service.hpp"
#include "core/platform.hpp"
#include "wasm/fetched.hpp"

// clang-format off
EM_JS(void, report_to_host, (const char* progress), { Module.onProgress(UTF8ToString(progress)); });
EM_JS(bool, is_stopped_by_host, (), { return Module.isStopped(); });
// clang-format on

namespace plywood {
namespace {

/// A phone has little memory to spare, and WebAssembly never gives any back.
board::Service service({.threads = 1, .engines = 2, .table_bytes = 128 * mebibyte});

std::map<std::string, std::string_view, std::less<>> fetched_files;

/// The call that is running, and what another thread would do for it in the server.
class RunningCall {
 public:
  RunningCall() { current = this; }
  RunningCall(const RunningCall&) = delete;
  RunningCall& operator=(const RunningCall&) = delete;
  ~RunningCall() { current = nullptr; }

  void take_turn() {
    // Even reading the clock is a call into JavaScript, and asking the host takes milliseconds.
    if (++turns_ % 8 != 0 || Clock::now() - pulsed_ < board::Exchange::between_pulses) return;
    if (!exchange.stop.raised() && is_stopped_by_host()) exchange.stop.raise();
    exchange.pulse();
    pulsed_ = Clock::now();
  }

  static inline RunningCall* current = nullptr;
  board::Exchange exchange{[](const std::string& progress) { report_to_host(progress.c_str()); }};

 private:
  unsigned turns_ = 0;
  Clock::time_point pulsed_ = Clock::now();
};

std::string answer_in_worker(const char* call, const char* body) try {
  RunningCall running;
  return service.prepare(call, body)(running.exchange);
} catch (const wasm::DataFile& file) {
  return board::text_of(
      {{"needs", {{"name", file.name}, {"title", file.title}, {"bytes", file.bytes}}}});
} catch (const std::exception& error) {
  return board::error_answer(error);
}

}  // namespace

void platform::give_host_a_turn() {
  if (RunningCall::current != nullptr) RunningCall::current->take_turn();
}

std::string_view wasm::fetched(const DataFile& file) {
  const auto found = fetched_files.find(file.name);
  if (found == fetched_files.end()) throw DataFile(file);
  return found->second;
}

/// The answer is valid until the next call.
extern "C" EMSCRIPTEN_KEEPALIVE const char* answer(const char* call, const char* body) {
  static std::string latest;
  latest = answer_in_worker(call, body);
  return latest.c_str();
}

/// Where the host must put a file that it has fetched. Weights start on a cache line.
extern "C" EMSCRIPTEN_KEEPALIVE char* room_for(const char* name, std::size_t bytes) {
  char* const room = new (std::align_val_t{64}) char[bytes];
  fetched_files[name] = {room, bytes};
  return room;
}

}  // namespace plywood
