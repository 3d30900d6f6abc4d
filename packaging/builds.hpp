// Which of a package's builds a processor can run. A pure function, so that it can be tested on
// processors that are only described.
#pragma once

#include <string>
#include <vector>

namespace plywood::packaging {

struct Processor {
  int level = 1;  ///< of x86-64, from 1 to 4; any other architecture counts as 1
  /// It has what Ice Lake and Zen 4 add to level 4. Those without lower their clock for AVX-512,
  /// and are faster with AVX2.
  bool has_later_avx512 = false;
  bool is_intel = false;
  unsigned family = 0;
};

/// The best comes first. scripts/package has each one's compiler flags.
inline std::vector<std::string> runnable_builds(const Processor& processor) {
  constexpr unsigned zen3_family = 0x19;
  std::vector<std::string> builds;
  if (processor.level >= 4 && processor.has_later_avx512) builds.emplace_back("x86-64-v4");
  if (processor.level >= 3) {
    const bool has_microcoded_pext = !processor.is_intel && processor.family < zen3_family;
    builds.emplace_back(has_microcoded_pext ? "x86-64-v3-magic" : "x86-64-v3");
    builds.emplace_back(has_microcoded_pext ? "x86-64-v3" : "x86-64-v3-magic");
  }
  if (processor.level >= 2) builds.emplace_back("x86-64-v2");
  builds.emplace_back("baseline");
  return builds;
}

}  // namespace plywood::packaging
