// The board's page and its calls over HTTP, for this machine's own browser alone.
#pragma once

#include <memory>

#include "app/board/service.hpp"

namespace plywood::app {

class BoardServer {
 public:
  /// Listens on loopback, and with port 0 on any free port. Throws UsageError if it cannot.
  BoardServer(int port, const board::Capacity& capacity, const AbortFlag& stop);
  BoardServer(const BoardServer&) = delete;
  BoardServer& operator=(const BoardServer&) = delete;
  ~BoardServer();

  std::string address() const;
  /// Answers requests until the stop is raised, which also ends their searches.
  void run();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace plywood::app
