// High in a proof, a poor choice of move costs far more than some thought. So the likeliest moves
// are judged again by a short search over the forecasts, which also sees what the tables have
// proven below them, and so leads the proof back to positions that it knows.
#pragma once

#include <algorithm>
#include <functional>
#include <utility>

#include "core/rough_math.hpp"
#include "core/solve/proof_node.hpp"
#include "core/task.hpp"

namespace plywood {

/// `Settle` is called with a node, and settles its children from the tables.
template <Forecasting R, class Settle>
class LookAhead {
  using Node = ProofNode<R>;

 public:
  LookAhead(const R& rules, Task& task, Settle settle)
      : rules_(rules), task_(task), settle_(settle) {}

  /// Of a node whose queue has been forecast. Each ply more costs about what three doublings of the
  /// proof can pay for.
  void refine(Node& node) {
    constexpr int least_doublings = 9;
    constexpr int doublings_per_ply = 3;
    constexpr int most_plies = 7;
    if (node.queue.size() < 2) return;
    const ProofCandidate favourite =
        *std::ranges::max_element(node.queue, {}, &ProofCandidate::priority);
    const int excess = favourite.size / size_steps - least_doublings;
    if (excess < 0 || favourite.cutoff_chance < ProofCandidate::certain / 5) return;

    std::ranges::sort(node.queue, std::greater(), [](ProofCandidate candidate) {
      return std::pair(candidate.priority, candidate.child);
    });
    for (ProofCandidate& rival :
         std::span(node.queue.begin(), std::min(node.queue.size(), most_rivals))) {
      if (favourite.priority - rival.priority > 3 * priority_unit) break;
      const Outlook outlook =
          after(node, rival, true, std::min(1 + excess / doublings_per_ply, most_plies));
      rival.priority +=
          ahead_of_the_rest - static_cast<int>(0.7F * priority_unit * outlook.burden());
    }
  }

 private:
  static constexpr std::size_t most_rivals = 3;
  static constexpr int ahead_of_the_rest = 1000 * priority_unit;

  /// For the side that is choosing its move. Both are logarithms to the base 2.
  struct Outlook {
    float doubt;  ///< of 1 over the chance that it gets what it wants
    float size;   ///< of the proof

    float burden() const { return 3 * doubt + size; }
  };

  static constexpr Outlook proven{0, 0};
  static constexpr Outlook refuted{12, 0};

  /// `ours` says whether that side is to move at `parent`.
  Outlook after(const Node& parent, ProofCandidate candidate, bool ours, int plies) {
    if (plies == 0 || !task_.take_node()) {
      const int chance =
          ours ? candidate.cutoff_chance : ProofCandidate::certain - candidate.cutoff_chance;
      return {rough_log2(ProofCandidate::certain + 1) - rough_log2(static_cast<float>(chance + 1)),
              static_cast<float>(candidate.size) / size_steps};
    }
    const auto child = parent.child(candidate);
    Node node(rules_, child.state, parent.beta_of(child));
    ours = ours != child.side_changed;
    if (!node.cuts_off()) settle_(node);
    if (node.cuts_off() || node.queue.empty()) return node.cuts_off() == ours ? proven : refuted;
    rules_.forecast(node.state, node.beta, node.children, node.queue);
    return ours ? of_best_move(node, plies - 1) : of_all_replies(node, plies - 1);
  }

  Outlook of_best_move(Node& node, int plies) {
    Outlook best{99, 99};
    std::size_t left = plies > 0 ? most_rivals - 1 : most_rivals;
    for (ProofCandidate candidate; left > 0 && node.next(candidate); --left) {
      const Outlook outlook = after(node, candidate, true, plies);
      if (outlook.burden() < best.burden()) best = outlook;
    }
    return best;
  }

  /// The replies' chances are neither independent nor all the same chance.
  Outlook of_all_replies(const Node& node, int plies) {
    float nodes = 1;
    float worst_doubt = 0;
    float all_doubts = 0;
    for (const ProofCandidate candidate : node.queue) {
      const Outlook outlook = after(node, candidate, false, plies);
      nodes += rough_exp2(outlook.size);
      worst_doubt = std::max(worst_doubt, outlook.doubt);
      all_doubts += outlook.doubt;
    }
    return {(worst_doubt + all_doubts) / 2, rough_log2(nodes)};
  }

  const R& rules_;
  Task& task_;
  Settle settle_;
};

}  // namespace plywood
