// The solver's node. It only ever asks "is the score at least beta?", since a null window cuts the
// most, and it never estimates: whatever it returns or stores is proven.
#pragma once

#include <algorithm>
#include <bit>

#include "core/random.hpp"
#include "core/scheduler.hpp"
#include "core/solve/look_ahead.hpp"
#include "core/solve/planning.hpp"
#include "core/solve/proof_context.hpp"
#include "core/table/journal.hpp"

namespace plywood {

/// One task's view of a solve.
///
/// Nearly all nodes have small proofs. Where the rules can tell which, such a node is ranked in the
/// quick way, and may see only its thread's own table. The few large ones, which decide how large
/// the whole proof gets, pay for a forecast and for the shared table, and the largest for a plan.
template <ProofRules R, class Scheduler = SerialScheduler>
class Prover {
 public:
  using State = typename R::State;
  using Move = MoveOf<typename R::GameType>;

  Prover(ProofContext<R>& context, int thread, Budget& budget, const AbortFlag& scope,
         Scheduler scheduler = {})
      : task_(budget, scope),
        context_(context),
        rules_(context.rules),
        table_(context.table),
        local_table_(context.local_table(thread)),
        scheduler_(scheduler) {
    review_outlay();
  }

  /// A prover for another thread to help at a split with.
  Prover fork(int thread, const AbortFlag& scope, Scheduler scheduler) {
    return {context_, thread, task_.budget(), scope, scheduler};
  }

  Task& task() { return task_; }

  /// Departs from the best order now and then, so as not to repeat another thread's work.
  void vary_order(std::uint64_t seed) { variation_ = mix_bits(seed); }

  /// The work is a leaf of a long proof, whose large findings go to the journal too, if there is
  /// one. Forks do not inherit this.
  void work_on_leaf(Journal* journal) {
    is_leaf_ = true;
    journal_ = journal;
    review_outlay();
  }

  /// Does `state` score at least `beta`? Meaningless if the task is aborted afterwards.
  [[gnu::noinline]] Verdict<Move> prove(const State& state, Score beta, ProofSize expected = 0) {
    Node node(rules_, state, beta);
    if (node.cuts_off() || !node.has_open_children()) return node.verdict;
    settle_large(node);
    if (!node.cuts_off()) search_queue(node, expected);
    return node.verdict;
  }

  /// Proves a child and stores the finding. `beta` and the bound returned are from its own view.
  [[gnu::always_inline]] Score search(const auto& child, Score beta, ProofSize expected) {
    if (!task_.take_node()) return 0;
    const std::uint64_t nodes_before = task_.nodes();
    const Score score = is_small(expected) ? prove_small(child.state, beta)
                                           : prove(child.state, beta, expected).score;
    if (task_.aborted()) return 0;

    const Score to_come = score - banked_in(rules_, child.state);
    const Bounds bounds =
        score >= beta ? Bounds{to_come, unbounded.upper} : Bounds{unbounded.lower, to_come};
    const auto effort = static_cast<int>(std::bit_width(task_.nodes() - nodes_before));
    store(child.key, bounds, effort, expected);
    return score;
  }

 private:
  using Key = typename R::Key;
  using Node = ProofNode<R>;

  bool is_small(ProofSize size) const {
    return Forecasting<R> && size < outlay_.least_size_to_forecast;
  }
  bool stays_local() const { return Forecasting<R> && outlay_.small_stay_local; }

  void review_outlay() {
    if constexpr (Forecasting<R>)
      outlay_ = rules_.outlay(is_leaf_ ? UINT64_MAX : task_.budget().nodes());
  }

  [[gnu::always_inline]] void store(Key key, Bounds bounds, int effort, ProofSize expected) {
    const Finding finding = Finding::of(bounds, effort);
    const bool is_notable = !Forecasting<R> || finding.is_notable();
    if (stays_local()) {
      local_table_->store(key, bounds);
      if (!is_notable && is_small(expected)) return;
    }
    is_notable || stays_local() ? table_.store(key, finding) : table_.squeeze_in(key, finding);
    if (journal_ != nullptr) [[unlikely]]
      journal_->note(key, finding);
  }

  /// A node that turns out larger than was expected goes on as a large one.
  [[gnu::noinline]] Score prove_small(const State& state, Score beta) {
    Node node(rules_, state, beta);
    if (node.cuts_off() || !node.has_open_children()) return node.verdict.score;
    stays_local() ? settle_and_rank_locally(node) : settle_and_rank(node);
    if (node.cuts_off()) return node.verdict.score;

    const std::uint64_t limit = task_.nodes() + (2U << outlay_.least_size_to_forecast / size_steps);
    for (ProofCandidate candidate; node.next(candidate);) {
      if (search_child(*this, node, candidate)) break;
      if (task_.nodes() >= limit) {
        search_queue(node, 0);
        break;
      }
    }
    return node.verdict.score;
  }

  [[gnu::always_inline]] void settle_and_rank_locally(Node& node) const {
    node.settle([&](Key key) { return local_table_->probe(key); });
    if (!node.cuts_off() && node.queue.size() > 1) node.rank(node.priorities());
  }

  /// The priorities fill the time that the prefetches take.
  [[gnu::always_inline]] void settle_and_rank(Node& node) const {
    node.for_each_key([&](Key key) { table_.prefetch(key); });
    const auto priority_of = node.priorities();
    node.settle([&](Key key) { return table_.probe(key); });
    node.rank(priority_of);
  }

  /// A forecast will rank the children, if the rules have one.
  void settle_large(Node& node) const {
    if constexpr (Forecasting<R>) {
      node.for_each_key([&](Key key) { table_.prefetch(key); });
      node.settle([&](Key key) {
        return table_.probe(key) & (stays_local() ? local_table_->probe(key) : unbounded);
      });
    } else {
      settle_and_rank(node);
    }
  }

  void search_queue(Node& node, ProofSize expected) {
    if (node.queue.empty()) return;
    if constexpr (Forecasting<R>) forecast(node, expected);
    if (variation_ != 0) vary(node);
    scheduler_.search_siblings(*this, node);
  }

  [[gnu::noinline]] void forecast(Node& node, ProofSize expected) {
    rules_.forecast(node.state, node.beta, node.children, node.queue);
    const auto settle = [this](Node& later) { settle_large(later); };
    if constexpr (Planned<R>) {
      if (deserves_a_plan(node, expected)) {
        Planning(rules_, task_, settle).plan(node);
        review_outlay();
        return;
      }
    }
    LookAhead(rules_, task_, settle).refine(node);
  }

  /// A move that is likely to be chosen deserves one sooner, since forecasts fall short of large
  /// proofs and there the choice matters.
  bool deserves_a_plan(const Node& node, ProofSize expected) const {
    const auto favourite = std::ranges::max(node.queue, {}, &ProofCandidate::priority);
    const int lead = favourite.cutoff_chance >= ProofCandidate::certain / 12 ? 2 * size_steps : 0;
    return node.queue.size() > 1 &&
           std::max<int>(expected, favourite.size + lead) >= outlay_.least_size_to_plan;
  }

  /// Keeps the favourite first, since it usually cuts, and shuffles the others, which matter only
  /// where all of them must be searched.
  void vary(Node& node) const {
    const ProofCandidate* favourite =
        std::ranges::max_element(node.queue, {}, &ProofCandidate::priority);
    for (ProofCandidate& candidate : node.queue) {
      const auto noise = mix_bits(variation_ + low_word(node.child(candidate).key)) >> 48;
      candidate.priority = &candidate == favourite ? 1 << 16 : static_cast<int>(noise);
    }
  }

  Task task_;
  ProofContext<R>& context_;
  const R& rules_;
  typename ProofContext<R>::Table& table_;
  typename ProofContext<R>::LocalTable* local_table_;
  Scheduler scheduler_;
  Outlay outlay_;
  std::uint64_t variation_ = 0;
  bool is_leaf_ = false;
  Journal* journal_ = nullptr;
};

}  // namespace plywood
