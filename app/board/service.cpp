#include "app/board/service.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/board/calls.hpp"
#include "core/text/text.hpp"

namespace plywood::board {
namespace {

Work answered(const Json& answer) {
  return [text = text_of(answer)](Exchange& /*exchange*/) { return text; };
}

template <Json (*answer)(const Request&)>
Work at_once(Service& /*service*/, const Request& request) {
  return answered(answer(request));
}

Work about(Service& service, const Request& /*request*/) {
  const Capacity& most = service.capacity;
  return answered({{"version", this_build().version},
                   {"threads", most.threads},
                   {"seconds", most.search_time.count()}});
}

struct CallRule {
  std::string_view name;
  std::string_view usual_game;
  std::string_view own_keys;
  std::string_view keywords;
  Work (*prepare)(Service&, const Request&);
};

// clang-format off
constexpr auto call_rules = std::to_array<CallRule>({
  {"solve", "connect4", "position moves",
   "all_moves weak pv nodes time search threads jobs hash ordering transpositions", prepare_solve},
  {"analyze", "chess", "position moves played search_only",
   "depth nodes time playouts multipv pov afresh only_moves search threads jobs hash eval "
   "full_width seed exploration leaves ordering transpositions", prepare_analysis},
  {"explore", "connect4", "position moves", "time search threads hash", prepare_exploration},
  {"move", "connect4", "position moves level seed", "", prepare_move},
  {"review", "chess", "position moves players file", "depth nodes time", prepare_review},
  {"position", "connect4", "position moves ply", "", at_once<describe_position>},
  {"read", "connect4", "text", "", at_once<read_pasted>},
  {"chess960", "chess", "number", "", at_once<chess960_start>},
  {"about", "chess", "", "", about},
});
// clang-format on

}  // namespace

bool Service::has_call(std::string_view name) {
  return std::ranges::count(call_rules, name, &CallRule::name) > 0;
}

Work Service::prepare(std::string_view call, std::string_view body) {
  const auto rule = std::ranges::find(call_rules, call, &CallRule::name);
  if (rule == call_rules.end()) throw UsageError(fmt::format("there is no call {}", quote(call)));
  if (body.size() > longest_request)
    throw UsageError(fmt::format("a request may have {} MiB at most", longest_request >> 20));
  return rule->prepare(*this, {body, rule->usual_game, rule->keywords, rule->own_keys});
}

std::string error_answer(std::string_view message) {
  return text_of({{"error", respelled(message, as_keyword)}});
}

std::string error_answer(const std::exception& error) {
  return error_answer(dynamic_cast<const std::bad_alloc*>(&error) != nullptr ? "out of memory"
                                                                             : error.what());
}

}  // namespace plywood::board
