// What only Linux offers, and what is done without it. Defining PLYWOOD_PORTABLE builds the
// fallbacks on Linux too, so that they are tested. Then what differs in a browser.
#pragma once

#include <cstddef>

#if defined(__linux__) && !defined(PLYWOOD_PORTABLE)
#include <malloc.h>
#include <sys/mman.h>

namespace plywood::platform {

/// Are there /proc and /sys, which tell of control groups and of the huge pages granted?
inline constexpr bool has_system_files = true;
inline constexpr bool can_bind_threads = true;

/// Only a wish: small pages work too.
inline void ask_for_huge_pages(void* memory, std::size_t bytes) {
  madvise(memory, bytes, MADV_HUGEPAGE);
}

/// glibc otherwise reserves 64 MiB of address space for each thread's heap.
inline void share_one_heap() {
#ifdef M_ARENA_MAX
  mallopt(M_ARENA_MAX, 1);
#endif
}

/// glibc otherwise learns to keep blocks of up to 32 MiB, in the heap of each thread that had one.
inline void give_back_large_blocks() {
#ifdef M_MMAP_THRESHOLD
  mallopt(M_MMAP_THRESHOLD, 1 << 19);
  mallopt(M_TRIM_THRESHOLD, 1 << 22);
#endif
}

}  // namespace plywood::platform
#else
namespace plywood::platform {

inline constexpr bool has_system_files = false;
inline constexpr bool can_bind_threads = false;

inline void ask_for_huge_pages(void* /*memory*/, std::size_t /*bytes*/) {}
inline void share_one_heap() {}
inline void give_back_large_blocks() {}

}  // namespace plywood::platform
#endif

namespace plywood::platform {

#ifdef __EMSCRIPTEN__
inline constexpr bool has_threads = false;

/// With no other thread to watch or stop a search, the search itself gives its host a turn whenever
/// it looks at the clock. wasm/worker.cpp defines this.
void give_host_a_turn();
#else
inline constexpr bool has_threads = true;

inline void give_host_a_turn() {}
#endif

}  // namespace plywood::platform
