#pragma once

#include <unistd.h>

#include <fstream>
#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace plywood::test {

/// Without what the allocator merely keeps for reuse, which depends on which threads ran what.
/// 0 on a system without /proc.
inline long resident_kibibytes() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
  long reserved_pages = 0;
  long resident_pages = 0;
  std::ifstream("/proc/self/statm") >> reserved_pages >> resident_pages;
  return resident_pages * (sysconf(_SC_PAGESIZE) / 1024);
}

}  // namespace plywood::test
