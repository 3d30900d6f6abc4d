// What a package installs as `plywood`: it runs the best of several whole builds that this
// processor can. Builds for different instruction sets cannot be linked into one program, since the
// linker may keep either's copy of an inline function.
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <string>

namespace {

std::string best_build() {
  if (const char* chosen = std::getenv("PLYWOOD_BUILD")) return chosen;
#ifdef __x86_64__
  // PEXT is microcoded on AMD before Zen 3, the first with VPCLMULQDQ.
  const bool slow_pext = !__builtin_cpu_is("intel") && !__builtin_cpu_supports("vpclmulqdq");
  if (__builtin_cpu_supports("x86-64-v4")) return "x86-64-v4";
  if (__builtin_cpu_supports("x86-64-v3")) return slow_pext ? "x86-64-v3-magic" : "x86-64-v3";
  if (__builtin_cpu_supports("x86-64-v2")) return "x86-64-v2";
#endif
  return "baseline";
}

}  // namespace

int main(int /*argc*/, char** argv) {
  std::error_code error;
  const auto self = std::filesystem::read_symlink("/proc/self/exe", error);
  const auto folder = error ? std::filesystem::path(PLYWOOD_BIN_FOLDER) : self.parent_path();
  const auto program = folder / PLYWOOD_BUILDS_FROM_BIN / best_build();
  execv(program.c_str(), argv);
  std::perror(("plywood: cannot run " + program.string()).c_str());
  return 3;
}
