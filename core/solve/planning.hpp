// At the top of a proof, the choice of move decides its size. There the moves are judged by a
// game's planner, and the largest choices by a best-first search over the planner's guesses.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "core/solve/proof_node.hpp"
#include "core/solve/prospect.hpp"
#include "core/task.hpp"

namespace plywood {

/// `Settle` is called with a node, and settles its children from the tables.
template <Planned R, class Settle>
class Planning {
  using Node = ProofNode<R>;
  using Prospects = MoveList<Prospect, Node::capacity>;

 public:
  Planning(const R& rules, Task& task, Settle settle)
      : rules_(rules), task_(task), settle_(settle) {}

  /// Revises the queue of a node that has been forecast. Returns its prospects, in the same order.
  [[gnu::noinline]] Prospects plan(Node& node) {
    const Span moves = add_moves(node);
    const Prospect whole = prospect_of_position(prospects_of(moves));
    for (int left = visits_for(whole, moves); left > 0 && visit(moves);) --left;

    const Prospects prospects = prospects_of(moves);
    for (std::size_t i = 0; i < prospects.size(); ++i) {
      revise(node.queue[i], prospects[i], whole.chance >= least_hope);
    }
    return prospects;
  }

 private:
  /// Below this chance every move is expected to fail, and their order is left as it was.
  static constexpr float least_hope = 0.3F;

  /// Some siblings among the `lines_`.
  struct Span {
    std::size_t first = 0;
    std::size_t count = 0;
  };

  /// A move, and what has been seen after it.
  struct Line {
    typename R::State state;
    Score beta;
    bool side_changed;
    Prospect prospect;  ///< for the side that made the move
    bool is_closed = false;
    float overlap = 0;  ///< the logarithm of the replies over those that the tables left open
    float visits = 0;
    Span replies{};
  };

  /// Thought grows more slowly than the proof, so all of it together is a small part of the whole.
  static int visits_for(Prospect whole, Span moves) {
    constexpr float most_visits = 16384;
    const float excess = whole.size() - 14;
    if (moves.count < 2 || excess < 0 || whole.chance < least_hope / 2) return 0;
    return static_cast<int>(std::min(most_visits, 2 * rough_exp2(0.6F * excess)));
  }

  /// The forecast keeps a say, since it was tuned to choose alike in like positions, and such
  /// choices meet in the tables.
  static void revise(ProofCandidate& candidate, Prospect prospect, bool reorders) {
    const float size = std::clamp(prospect.size() * size_steps, 0.0F, unknown_size - 1.0F);
    candidate.size = static_cast<ProofSize>(size);
    candidate.cutoff_chance = static_cast<std::uint8_t>(prospect.chance * ProofCandidate::certain);
    if (!reorders) return;
    candidate.priority =
        candidate.priority / 3 - static_cast<int>(prospect.burden() * priority_unit);
  }

  Prospects prospects_of(Span moves) const {
    Prospects prospects;
    for (const Line& line : std::span(lines_).subspan(moves.first, moves.count)) {
      prospects.push_back(line.prospect);
    }
    return prospects;
  }

  Span add_moves(const Node& node) {
    const Span moves{lines_.size(), node.queue.size()};
    const auto prospect_of = rules_.plan(node.state, node.beta);
    for (const ProofCandidate candidate : node.queue) {
      const auto child = node.child(candidate);
      lines_.push_back(
          {child.state, node.beta_of(child), child.side_changed, prospect_of(child.move)});
      consult_tables(lines_.back());
    }
    return moves;
  }

  /// The planner does not know what has been proven already.
  void consult_tables(Line& line) {
    Node node(rules_, line.state, line.beta);
    if (is_settled(line, node)) return;
    float replies = 0;
    node.for_each_key([&](auto /*key*/) { ++replies; });
    line.overlap = rough_log2(replies / static_cast<float>(node.queue.size()));
    discount(line, 3);
  }

  [[gnu::noinline]] bool is_settled(Line& line, Node& node) {
    if (!node.cuts_off()) settle_(node);
    if (!node.cuts_off() && !node.queue.empty()) return false;
    line.prospect = Prospect::proven(node.cuts_off() != line.side_changed);
    line.is_closed = true;
    return true;
  }

  /// Where some replies have been refuted by way of other moves, so has much that lies below the
  /// rest.
  static void discount(Line& line, float times) {
    Prospect replier = line.prospect.turned_if(line.side_changed);
    replier.size_if_no -= times * line.overlap;
    replier.chance *= rough_exp2(-times * line.overlap / 2);
    line.prospect = replier.turned_if(line.side_changed);
  }

  /// Looks at one more position below these moves. False if there is none, or no budget.
  bool visit(Span moves) {
    constexpr float too_small_to_plan = 5;
    const std::size_t index = most_neglected(moves);
    if (index == lines_.size() || task_.aborted()) return false;
    if (lines_[index].visits++ == 0) {
      if (!extend(index)) return true;
    } else if (!visit(lines_[index].replies)) {
      lines_[index].is_closed = true;
    }
    Line& line = lines_[index];
    line.prospect = prospect_of_position(prospects_of(line.replies)).turned_if(line.side_changed);
    discount(line, 2);
    line.is_closed |= line.prospect.size() < too_small_to_plan;
    return true;
  }

  /// False if the line gains no replies.
  bool extend(std::size_t index) {
    const typename R::State state = lines_[index].state;
    Node node(rules_, state, lines_[index].beta);
    if (!task_.take_node() || is_settled(lines_[index], node)) return false;
    const Span replies = add_moves(node);
    lines_[index].replies = replies;
    return true;
  }

  /// A side that may succeed wants to know its best moves. If it fails, what matters is its hardest
  /// ones, and those that may yet succeed. Each move is due visits in that proportion.
  std::size_t most_neglected(Span moves) const {
    const Prospects prospects = prospects_of(moves);
    const float least_burden = std::ranges::min(prospects, {}, &Prospect::burden).burden();
    const auto if_yes = [&](Prospect move) {
      return rough_exp2(1.5F * (least_burden - move.burden()));
    };
    const auto if_no = [](Prospect move) {
      return rough_exp2(move.size_if_no) * std::sqrt(move.chance + 0.02F);
    };
    float all_if_yes = 0;
    float all_if_no = 0;
    for (const Prospect move : prospects) {
      all_if_yes += if_yes(move);
      all_if_no += if_no(move);
    }
    const float chance = prospect_of_position(prospects).chance;
    std::pair most{-1.0F, lines_.size()};
    for (std::size_t index = moves.first; index < moves.first + moves.count; ++index) {
      const Line& line = lines_[index];
      const float due = chance * if_yes(line.prospect) / all_if_yes +
                        (1 - chance) * if_no(line.prospect) / all_if_no;
      if (!line.is_closed) most = std::max(most, {due / (line.visits + 0.3F), index});
    }
    return most.second;
  }

  const R& rules_;
  Task& task_;
  Settle settle_;
  std::vector<Line> lines_;
};

}  // namespace plywood
