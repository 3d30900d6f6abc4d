#include "library/benchmark/signature.hpp"

#include <fmt/format.h>

#include "core/text/text.hpp"
#include "library/engine/any_game.hpp"

namespace plywood::bench {

std::optional<std::uint64_t> signature_of(const Workload& workload, const AbortFlag* stop) {
  if (workload.activity == Activity::perft || workload.activity == Activity::solve)
    return std::nullopt;
  Engine engine({.name = std::string(workload.game)},
                workload.engine_options({workload.serial_search(), 1}, 2 * mebibyte));
  const Limits& limits = workload.signature_limits;
  std::uint64_t nodes = 0;
  for (const std::string_view line : split(workload.positions, "\n")) {
    const Position position = read_problem(engine.game(), line).position;
    nodes +=
        engine
            .analyze(position, {.limits = limits, .use_book = false, .afresh = true, .stop = stop})
            .effort.nodes;
  }
  return nodes;
}

void check_signature(const Workload& workload, Team& team, const AbortFlag& stop) {
  if (!workload.signature) return;
  for_each_part(team, team.size(), [&](int /*part*/, int /*thread*/) {
    const std::uint64_t found = signature_of(workload, &stop).value();
    if (found == workload.signature || stop.raised()) return;
    throw std::runtime_error(fmt::format(
        "version {} of {} has the signature {}, but this run found {}: the machine may be "
        "unstable, or the search has changed and needs a new version",
        workload.version, workload.name, *workload.signature, found));
  });
}

std::vector<std::string> signature_positions() {
  const auto lines = split(chess_positions(), "\n");
  return {lines.begin(), lines.end()};
}

std::uint64_t search_signature() {
  const auto nodes_to = [](Depth depth, const EngineOptions& options) {
    Engine engine({"chess"}, options);
    std::uint64_t nodes = 0;
    for (const std::string& fen : signature_positions()) {
      nodes += engine.analyze(fen, {.limits = {depth}, .afresh = true}).effort.nodes;
    }
    return nodes;
  };
  return nodes_to(10, {}) + nodes_to(5, {.evaluation = Evaluation::fast, .full_width = true});
}

}  // namespace plywood::bench
