#include "bench/projection/simulation.hpp"

#include <algorithm>
#include <deque>
#include <functional>
#include <memory>
#include <queue>
#include <variant>

#include "core/random.hpp"

namespace plywood::bench {

namespace {

struct Split {
  const Branch* branch;
  const Split* above;
  std::size_t cursor;
  int unfinished;   ///< of the children that the serial search visited
  int helpers = 0;  ///< on offer or at work
  bool is_open = false;

  std::size_t children() const { return branch->visits.size() + branch->spared; }
  bool has_work() const { return cursor < children() && unfinished > 0; }
  bool is_below(const Split* other) const {
    return this == other || (above != nullptr && above->is_below(other));
  }
  bool any_open() const { return is_open || (above != nullptr && above->any_open()); }
};

// What a core is in the middle of. These stand for the frames of the real scheduler.

struct Visiting {
  const Visit* visit;
  std::size_t next = 0;
};

struct SearchingAlone {
  const Branch* branch;
  std::uint64_t nodes_before;
  std::size_t next = 0;
};

/// A child that the serial search was spared. It is taken to be as large as its brothers.
struct Speculating {
  std::uint64_t nodes_left;
};

struct Working {
  Split* split;
  std::unique_ptr<Split> owned{};
  std::uint64_t nodes_before = 0;  ///< a helper is another task, with a count of its own
  bool has_invited = false;
  bool has_needed_child = false;
};

struct Core {
  std::deque<std::variant<Visiting, SearchingAlone, Speculating, Working>> stack;
  std::deque<Split*> offers;
  std::uint64_t nodes = 0;

  Split* nearest_split() const {
    for (std::size_t depth = stack.size(); depth > 0; --depth) {
      if (const auto* working = std::get_if<Working>(&stack[depth - 1])) return working->split;
    }
    return nullptr;
  }
};

/// Each `step` moves one core on a little, and returns how long that took.
class Simulation {
 public:
  explicit Simulation(const Scenario& scenario) : scenario_(scenario), cores_(scenario.cores) {}

  Replay run(const Visit& search) {
    using Turn = std::pair<double, std::size_t>;
    std::priority_queue<Turn, std::vector<Turn>, std::greater<>> turns;
    turns.emplace(begin(cores_[0], search), 0);
    for (std::size_t core = 1; core < cores_.size(); ++core) turns.emplace(0, core);
    while (!cores_[0].stack.empty()) {
      const auto [now, number] = turns.top();
      turns.pop();
      Core& core = cores_[number];
      const auto step_of = [&](auto& frame) { return step(core, frame); };
      turns.emplace(
          now + (core.stack.empty() ? look_for_work(core) : std::visit(step_of, core.stack.back())),
          number);
      result_.time = now;
    }
    return result_;
  }

 private:
  static constexpr std::uint64_t nodes_between_looks = 128;

  static double spend(Core& core, std::uint64_t nodes) {
    core.nodes += nodes;
    return static_cast<double>(nodes);
  }

  static double leave(Core& core) {
    core.stack.pop_back();
    return 0;
  }

  static double begin(Core& core, const Visit& visit) {
    std::uint64_t own = visit.nodes;
    for (const Branch& branch : visit.branches) own -= branch.nodes;
    core.stack.emplace_back(Visiting{&visit});
    return spend(core, own);
  }

  static double step(Core& core, Visiting& frame) {
    if (frame.next == frame.visit->branches.size()) return leave(core);
    core.stack.emplace_back(SearchingAlone{&frame.visit->branches[frame.next++], core.nodes});
    return 0;
  }

  double step(Core& core, SearchingAlone& frame) {
    const Branch& branch = *frame.branch;
    const std::size_t next = frame.next++;
    if (next == branch.visits.size()) return leave(core);
    const Split* above = core.nearest_split();
    const auto is_offering = [&] { return above != nullptr && above->any_open(); };
    if (next == 0 ||
        !scenario_.rule.splits(branch.depth, core.nodes - frame.nodes_before, is_offering)) {
      return begin(core, branch.visits[next]);
    }
    auto split = std::make_unique<Split>(
        Split{&branch, above, next, static_cast<int>(branch.visits.size() - next)});
    core.stack.back() = Working{split.get(), std::move(split)};
    ++result_.splits;
    return scenario_.costs.split;
  }

  static double step(Core& core, Speculating& frame) {
    if (frame.nodes_left == 0 || core.nearest_split()->unfinished == 0) return leave(core);
    const std::uint64_t nodes = std::min(frame.nodes_left, nodes_between_looks);
    frame.nodes_left -= nodes;
    return spend(core, nodes);
  }

  double step(Core& core, Working& frame) {
    Split& split = *frame.split;
    if (std::exchange(frame.has_needed_child, false)) --split.unfinished;
    if (split.has_work()) return take_child(core, frame);
    if (frame.owned) return split.helpers == 0 ? leave(core) : look_for_work(core);
    --split.helpers;
    core.nodes = frame.nodes_before;
    return leave(core);
  }

  static double take_child(Core& core, Working& frame) {
    Split& split = *frame.split;
    const std::size_t child = split.cursor++;
    if (split.cursor == split.children()) {
      split.is_open = false;
    } else if (!std::exchange(frame.has_invited, true)) {
      split.is_open = true;
      ++split.helpers;
      core.offers.push_back(&split);
    }
    const std::vector<Visit>& visits = split.branch->visits;
    frame.has_needed_child = child < visits.size();
    if (frame.has_needed_child) return begin(core, visits[child]);
    core.stack.emplace_back(Speculating{split.branch->nodes / visits.size()});
    return 0;
  }

  /// Its own newest offer, or else the oldest of a core chosen at random.
  double look_for_work(Core& core) {
    const Split* awaited = scenario_.steals_only_below ? core.nearest_split() : nullptr;
    const auto suits = [&](const Split* split) {
      return awaited == nullptr || split->is_below(awaited);
    };
    if (!core.offers.empty() && suits(core.offers.back())) {
      join(core, *core.offers.back());
      core.offers.pop_back();
      return 0;
    }
    auto& offers = cores_[random_.below(cores_.size())].offers;
    const auto found = std::ranges::find_if(offers, suits);
    if (found == offers.end()) return std::max(scenario_.costs.steal / 4, 1.0);
    join(core, **found);
    offers.erase(found);
    return scenario_.costs.steal;
  }

  static void join(Core& core, Split& split) {
    split.is_open = false;
    core.stack.emplace_back(Working{&split, nullptr, core.nodes});
  }

  const Scenario& scenario_;
  std::vector<Core> cores_;
  Random random_{1};
  Replay result_;
};

}  // namespace

Replay replay(const Visit& search, const Scenario& scenario) {
  return Simulation(scenario).run(search);
}

}  // namespace plywood::bench
