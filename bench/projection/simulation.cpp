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

struct VirtualSplit {
  const Branch* branch;
  VirtualSplit* parent;
  std::size_t cursor;
  int unfinished;  ///< of the children that the serial search visited
  int helpers = 0;
  bool has_offer = false;
  bool is_waiting = false;
  VirtualSplit* summons = nullptr;

  std::size_t children() const { return branch->visits.size() + branch->spared; }
  bool has_work() const { return cursor < children() && unfinished > 0; }

  VirtualSplit* above() const { return parent; }
  bool is_open() const { return has_offer && has_work(); }
  bool owner_waits() const { return is_waiting; }
  void summon_owner_to(VirtualSplit& below) {
    is_waiting = false;
    summons = &below;
    ++below.helpers;
  }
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
  VirtualSplit* split;
  std::unique_ptr<VirtualSplit> owned{};
  std::uint64_t nodes_before = 0;  ///< a helper is another task, with a count of its own
  bool invites = true;
  bool has_needed_child = false;
};

struct Core {
  std::deque<std::variant<Visiting, SearchingAlone, Speculating, Working>> stack;
  std::deque<VirtualSplit*> offers;
  std::uint64_t nodes = 0;

  VirtualSplit* nearest_split() const {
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
    VirtualSplit* const above = core.nearest_split();
    if (next == 0 || !scenario_.rule.splits(branch.depth, core.nodes - frame.nodes_before, above)) {
      return begin(core, branch.visits[next]);
    }
    auto split = std::make_unique<VirtualSplit>(
        VirtualSplit{&branch, above, next, static_cast<int>(branch.visits.size() - next)});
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
    VirtualSplit& split = *frame.split;
    if (std::exchange(frame.has_needed_child, false)) --split.unfinished;
    if (split.has_work()) return take_child(core, frame);
    if (split.has_offer) withdraw_offer(split);
    if (frame.owned) return help_the_helpers(core, split);
    --split.helpers;
    core.nodes = frame.nodes_before;
    return leave(core);
  }

  double help_the_helpers(Core& core, VirtualSplit& split) const {
    if (split.helpers == 0) return leave(core);
    VirtualSplit* const below = std::exchange(split.summons, nullptr);
    split.is_waiting = below == nullptr;
    if (split.is_waiting) return time_between_tries();
    core.stack.emplace_back(Working{.split = below, .nodes_before = core.nodes, .invites = false});
    return scenario_.costs.steal;
  }

  void withdraw_offer(VirtualSplit& split) {
    for (Core& core : cores_) std::erase(core.offers, &split);
    split.has_offer = false;
  }

  static double take_child(Core& core, Working& frame) {
    VirtualSplit& split = *frame.split;
    const std::size_t child = split.cursor++;
    if (std::exchange(frame.invites, false) && split.has_work()) {
      split.has_offer = true;
      core.offers.push_back(&split);
      hand_out_work(&split);
    }
    const std::vector<Visit>& visits = split.branch->visits;
    frame.has_needed_child = child < visits.size();
    if (frame.has_needed_child) return begin(core, visits[child]);
    core.stack.emplace_back(Speculating{split.branch->nodes / visits.size()});
    return 0;
  }

  /// A free core takes the oldest offer of a core chosen at random.
  double look_for_work(Core& core) {
    auto& offers = cores_[random_.below(cores_.size())].offers;
    if (offers.empty()) return time_between_tries();
    VirtualSplit& split = *offers.front();
    offers.pop_front();
    split.has_offer = false;
    ++split.helpers;
    core.stack.emplace_back(Working{.split = &split, .nodes_before = core.nodes});
    return scenario_.costs.steal;
  }

  double time_between_tries() const { return std::max(scenario_.costs.steal / 4, 1.0); }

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
