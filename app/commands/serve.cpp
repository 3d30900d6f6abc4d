#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>

#include <thread>

#include "app/commands/command.hpp"
#include "app/options/values.hpp"
#include "app/serve/server.hpp"

// NOLINTNEXTLINE(readability-redundant-declaration): not every system's headers declare it
extern char** environ;

namespace plywood::app {
namespace {

/// The browser gets a process group of its own, so that Ctrl-C ends only the server.
void open_in_browser(std::string address) {
#ifdef __APPLE__
  std::string opener = "open";
#else
  std::string opener = "xdg-open";
#endif
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  for (const int stream : {0, 1, 2})
    posix_spawn_file_actions_addopen(&files, stream, "/dev/null", O_RDWR, 0);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const std::array<char*, 3> words{opener.data(), address.data(), nullptr};
  pid_t child = 0;
  if (posix_spawnp(&child, words[0], &files, &attributes, words.data(), environ) == 0) {
    std::thread([child] { waitpid(child, nullptr, 0); }).detach();
  } else {
    tell(fmt::format("there is no {} here, so open that address in a browser yourself", opener));
  }
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
}

/// A browser opens six connections to one server at most, so six engines serve all of its tabs.
board::Capacity capacity_of_this_machine() {
  constexpr int engines = 6;
  constexpr std::size_t table_bytes = 256 * mebibyte;
  const int threads = plan_solving({}, /*one_position=*/true, warn).threads.value();
  const Footprint granted = fit_to_memory({engines, threads, table_bytes}, {2, threads, mebibyte});
  return {threads, granted.jobs, granted.table_bytes};
}

class Serve final : public Command {
  Help help() const override {
    return {"serve", "A board in the browser, to explore, play and review", "",
            R"(  plywood serve
  plywood serve --port 9000 --no-browser)"};
  }

  Options options() override {
    return {{"--port", "N", fmt::format("to listen on; 0 takes any that is free ({})", port_),
             [this](const std::string& value) { port_ = read_int(value, 0, 65535); }},
            flag("--no-browser", "only print the address", no_browser_)};
  }

  ExitStatus run(const Invocation& /*call*/) override {
    const board::Capacity capacity = capacity_of_this_machine();
    const ThreadAllowance allowance(capacity.threads);
    BoardServer server(port_, capacity, interruption());
    print(server.address() + '\n');
    tell("the board is at that address; Ctrl-C ends it");
    if (!no_browser_) open_in_browser(server.address());
    server.run();
    return finished;
  }

  int port_ = 4453;
  bool no_browser_ = false;
};

}  // namespace

std::unique_ptr<Command> serve_command() { return std::make_unique<Serve>(); }

}  // namespace plywood::app
