// The chess engine alone, as OpenBench calls it. Its arguments are UCI commands, so `bench` is
// UCI's and not the benchmark of the machine. Without any it reads them from standard input.
#include <exception>
#include <iostream>
#include <span>

#include "app/command_line.hpp"
#include "app/uci/session.hpp"

int main(int argc, char** argv) try {
  if (argc < 2) return plywood::app::run_command_line({"uci"});
  plywood::AbortFlag quit;
  plywood::app::uci::Session session([](const std::string& lines) { std::cout << lines + '\n'; },
                                     quit);
  for (const char* command : std::span(argv + 1, argv + argc)) session.receive(command);
  session.finish();
} catch (const std::exception& error) {
  std::cerr << "plywood: " << error.what() << '\n';
  return 1;
}
