#include "app/signals.hpp"

#include <atomic>
#include <csignal>

namespace plywood::app {

namespace {

// The program's only mutable globals: a signal handler can reach nothing else.
AbortFlag interrupted;
std::atomic<int> signal_number{0};

extern "C" void on_signal(int number) {
  signal_number.store(number);
  interrupted.raise();
}

void handle(int number, void (*handler)(int), unsigned flags) {
  struct sigaction action = {};
  sigaction(number, nullptr, &action);
  if (action.sa_handler == SIG_IGN) return;  // as under nohup
  action.sa_handler = handler;
  action.sa_flags = static_cast<int>(flags);
  sigaction(number, &action, nullptr);
}

}  // namespace

void catch_signals() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    handle(number, on_signal, SA_RESTART | SA_RESETHAND);
  }
  for (const int number : {SIGPIPE, SIGXFSZ}) handle(number, SIG_IGN, 0);
}

const AbortFlag& interruption() { return interrupted; }
int caught_signal() { return signal_number.load(); }

}  // namespace plywood::app
