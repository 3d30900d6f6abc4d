// The solver's node. It only ever asks "is the score at least beta?", since a null window cuts the
// most, and it never estimates: whatever it returns or stores is proven.
#pragma once

#include <algorithm>
#include <atomic>
#include <bit>

#include "core/random.hpp"
#include "core/scheduler.hpp"
#include "core/solve/proof_rules.hpp"
#include "core/table/proof_table.hpp"

namespace plywood {

/// What all threads of a solve share. Findings hold for good, so several solves may share it too.
template <ProofRules R>
struct ProofContext {
  using Table = ProofTable<typename R::Key>;
  /// Each thread's table of late positions is meant to stay in its core's own cache.
  static constexpr std::size_t late_table_bytes = mebibyte;

  ProofContext(const R& proof_rules, Table& shared_table, int threads)
      : rules(proof_rules), table(shared_table), late_tables(threads) {}

  Table& late_table(int thread) {
    if (Table::least_bytes(rules.key_bits()) > late_table_bytes) return table;
    return late_tables.at(thread, rules.key_bits(), late_table_bytes);
  }

  const R& rules;
  Table& table;
  PerThread<Table> late_tables;
};

/// Whether other threads work on the same proof.
enum class Company : bool { alone, shared };

/// One task's view of a solve.
template <ProofRules R, class Scheduler = SerialScheduler>
class Prover {
 public:
  using State = typename R::State;
  using Move = MoveOf<typename R::GameType>;

  Prover(ProofContext<R>& context, int thread, Budget& budget, const AbortFlag& scope,
         Scheduler scheduler = {}, Company company = Company::alone)
      : task_(budget, scope),
        context_(context),
        rules_(context.rules),
        table_(context.table),
        late_table_(context.late_table(thread)),
        company_(company),
        scheduler_(scheduler) {}

  /// A prover for another thread to help at a split with.
  Prover fork(int thread, const AbortFlag& scope, Scheduler scheduler) {
    company_.store(Company::shared, std::memory_order_relaxed);
    return {context_, thread, task_.budget(), scope, scheduler, Company::shared};
  }

  Task& task() { return task_; }

  /// Departs from the best order now and then, so as not to repeat another thread's work.
  void vary_order(std::uint64_t seed) { variation_ = mix_bits(seed); }

  /// Does `state` score at least `beta`? Meaningless if the task is aborted afterwards.
  Verdict<Move> prove(const State& state, Score beta) {
    Siblings siblings(beta, rules_.plies_left(state));
    siblings.verdict = rules_.expand(state, beta, siblings.open);
    if (siblings.verdict.score >= beta || siblings.open.empty()) return siblings.verdict;

    for (Child& child : siblings.open) {
      child.key = table_.scramble(child.key);
      table_of(child).prefetch(child.key);
    }
    // Ranking fills the time that the prefetches take.
    if (siblings.open.size() > 1) rules_.rank(state, beta, siblings.open);
    if (settle_from_table(siblings)) return siblings.verdict;

    if (variation_ != 0) vary(siblings);
    scheduler_.search_siblings(*this, siblings);
    return siblings.verdict;
  }

 private:
  using Child = ChildOf<R>;
  using Table = typename ProofContext<R>::Table;

  class Siblings {
   public:
    using Child = const ChildOf<R>*;
    static constexpr std::size_t capacity = R::GameType::max_moves;

    Siblings(Score target, Depth plies_left) : beta(target), plies_left_(plies_left) {}

    Depth depth() const { return plies_left_; }

    void enqueue(std::size_t index) { queue_.push_back(&open[index]); }

    bool next(Child& chosen) {
      if (queue_.empty()) return false;
      Child* best = queue_.begin();
      for (Child& other : queue_) best = other->priority > (*best)->priority ? &other : best;
      chosen = *best;
      *best = queue_[queue_.size() - 1];
      queue_.resize(queue_.size() - 1);
      return true;
    }

    Score visit(Prover& prover, Child child) const { return prover.score_of(*child, beta); }

    bool record(Child child, Score score) {
      if (score > verdict.score) verdict = {score, child->move};
      return score >= beta;
    }

    Score beta;
    Verdict<Move> verdict;
    ChildrenOf<R> open;

   private:
    Depth plies_left_;
    MoveList<Child, capacity> queue_;
  };

  /// Threads in one proof meet each other's positions, so they keep only the very latest apart.
  Table& table_of(const Child& child) const {
    constexpr Depth most_plies_kept_apart = 17;
    const bool is_wanted = company_.load(std::memory_order_relaxed) == Company::shared &&
                           rules_.plies_left(child.state) > most_plies_kept_apart;
    return rules_.is_late(child.state) && !is_wanted ? late_table_ : table_;
  }

  Score banked(const Child& child) const {
    if constexpr (Banking<R, State>) return rules_.banked(child.state);
    return 0;
  }

  /// From the parent's view.
  Bounds known_bounds(const Child& child) const {
    const auto [lower, upper] = table_of(child).probe(child.key);
    const Bounds bounds{lower + banked(child), upper + banked(child)};
    return child.side_changed ? -bounds : bounds;
  }

  /// Enhanced transposition cutoffs: any child's entry may cut before the first is searched.
  /// Queues the children that stay open; true on a cutoff.
  bool settle_from_table(Siblings& siblings) const {
    for (std::size_t index = 0; index < siblings.open.size(); ++index) {
      const Child& child = siblings.open[index];
      const Bounds known = known_bounds(child);
      if (known.lower >= siblings.beta) return siblings.record(&child, known.lower);
      if (known.upper < siblings.beta) {
        siblings.record(&child, known.upper);
      } else {
        siblings.enqueue(index);
      }
    }
    return false;
  }

  /// Searches a child and stores the finding. The bound returned is from the parent's view.
  Score score_of(const Child& child, Score beta) {
    if (!task_.take_node()) return 0;
    const std::uint64_t nodes_before = task_.nodes();
    const Score child_beta = child.side_changed ? 1 - beta : beta;
    const Score score = prove(child.state, child_beta).score;
    if (task_.aborted()) return 0;

    const Score to_come = score - banked(child);
    const Bounds bounds =
        score >= child_beta ? Bounds{to_come, unbounded.upper} : Bounds{unbounded.lower, to_come};
    const auto effort = static_cast<int>(std::bit_width(task_.nodes() - nodes_before));
    remember(table_of(child), child.key, Finding::of(bounds, effort));
    return child.side_changed ? -score : score;
  }

  static void remember(Table& table, typename R::Key key, Finding finding) {
    if (table.store(key, finding) && table.is_crowded_after(key)) table.grow();
  }

  /// Keeps the favourite first, since it usually cuts, and shuffles the others, which matter only
  /// where all of them must be searched.
  void vary(Siblings& siblings) const {
    const auto by_priority = [](const Child& a, const Child& b) { return a.priority < b.priority; };
    const Child* favourite =
        std::max_element(siblings.open.begin(), siblings.open.end(), by_priority);
    for (Child& child : siblings.open) {
      const auto noise = mix_bits(variation_ + static_cast<std::uint64_t>(child.key)) >> 48;
      child.priority = &child == favourite ? 1 << 16 : static_cast<int>(noise);
    }
  }

  Task task_;
  ProofContext<R>& context_;
  const R& rules_;
  Table& table_;
  Table& late_table_;
  std::atomic<Company> company_;
  Scheduler scheduler_;
  std::uint64_t variation_ = 0;
};

}  // namespace plywood
