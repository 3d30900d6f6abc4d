// What a package installs as `plywood`: it runs the best of several whole builds that this
// processor can. Builds for different instruction sets cannot be linked into one program, since the
// linker may keep either's copy of an inline function.
#include <sys/auxv.h>
#include <unistd.h>
#ifdef __x86_64__
#include <cpuid.h>
#endif

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <filesystem>

#include "builds.hpp"

namespace {

namespace fs = std::filesystem;
using plywood::packaging::Processor;

#ifdef __x86_64__
Processor this_processor() {
  unsigned version = 0;
  unsigned unused = 0;
  __get_cpuid(1, &version, &unused, &unused, &unused);
  return {.level = __builtin_cpu_supports("x86-64-v4")   ? 4
                   : __builtin_cpu_supports("x86-64-v3") ? 3
                   : __builtin_cpu_supports("x86-64-v2") ? 2
                                                         : 1,
          .has_later_avx512 =
              __builtin_cpu_supports("avx512vbmi") && __builtin_cpu_supports("avx512vbmi2") &&
              __builtin_cpu_supports("avx512vpopcntdq") && __builtin_cpu_supports("avx512vnni"),
          .is_intel = static_cast<bool>(__builtin_cpu_is("intel")),
          .family = (version >> 8 & 0xf) + (version >> 20 & 0xff)};
}
#else
Processor this_processor() { return {}; }
#endif

/// Found from the launcher's own place, so that a tarball works wherever it is unpacked.
fs::path builds_folder() {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): that is how the kernel hands over the path
  const auto* called_as = reinterpret_cast<const char*>(getauxval(AT_EXECFN));
  std::error_code error;
  return (fs::canonical(called_as, error).parent_path() / PLYWOOD_BUILDS_FROM_BIN)
      .lexically_normal();
}

int refuse(const std::string& wanted, const std::vector<std::string>& builds) {
  std::string message = "plywood: PLYWOOD_BUILD is " + wanted +
                        ", but of this package's builds this processor runs only:";
  for (const std::string& build : builds) message += ' ' + build;
  std::fputs((message + '\n').c_str(), stderr);
  return 2;
}

}  // namespace

int main(int /*argc*/, char** argv) {
  const fs::path folder = builds_folder();
  std::vector<std::string> builds = runnable_builds(this_processor());
  std::erase_if(builds, [&](const std::string& build) {
    return access((folder / build).c_str(), F_OK) != 0;
  });
  if (builds.empty()) {
    std::fprintf(stderr,
                 "plywood: there is no build in %s; link to this file, and do not move it\n",
                 folder.c_str());
    return 3;
  }
  const char* wanted = std::getenv("PLYWOOD_BUILD");
  const std::string build = wanted != nullptr && *wanted != '\0' ? wanted : builds.front();
  if (std::ranges::find(builds, build) == builds.end()) return refuse(build, builds);

  // A build finds the tarball's libraries from its own place, which glibc otherwise reads in /proc.
  if (access("/proc/self/exe", F_OK) != 0) setenv("LD_ORIGIN_PATH", folder.c_str(), 1);
  const fs::path program = folder / build;
  execv(program.c_str(), argv);
  std::perror(("plywood: cannot run " + program.string()).c_str());
  return 3;
}
