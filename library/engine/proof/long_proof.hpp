// A proof that outlives its process. Its top is a tree that a file keeps, and its leaves are jobs
// for the solver, on this process's threads and on those of a cluster.
#pragma once

#include <condition_variable>
#include <mutex>

#include "library/engine/proof/exchange.hpp"
#include "library/engine/proof/file.hpp"
#include "library/engine/proof/question.hpp"
#include "library/plywood/cluster.hpp"

namespace plywood::proof {

struct LeafJob {
  std::string position;
  Score beta;
  Limits limits;
  std::optional<int> least_effort{};  ///< of the findings that other processes are to hear of
  std::string news{};                 ///< their findings
};

struct LeafResult {
  Bounds found = unbounded;
  std::uint64_t nodes = 0;
  std::string findings{};
};

class LongProof {
 public:
  /// Throws UsageError if the file cannot be had, or is not about `root`.
  LongProof(const std::string& path, const Position& root, Solver& solver, Budget& budget,
            Team& team, Cluster* cluster);

  /// Of the root, or of a position that follows from one that was proven before. All that it finds
  /// is saved when it returns.
  Proof<std::string> prove(const AnyPosition& at, const SolveOptions& options);
  /// The root's, for the question in hand. Any thread may call it.
  std::vector<std::string> settled_moves();

 private:
  static constexpr std::size_t least_size_to_prune = 50'000;

  using SolveLeaf = std::function<LeafResult(const LeafJob&, const AbortFlag& unwanted)>;

  /// A leaf that a worker is solving.
  struct InHand {
    InHand(Branch taken, const AbortFlag& stop) : branch(std::move(taken)), unwanted(&stop) {}

    Branch branch;
    AbortFlag unwanted;
  };

  void answer(const NodePointer& asked, Score beta);
  bool is_shared() const { return cluster_ != nullptr && cluster_->remote_jobs() > 0; }
  void work(int process, const SolveLeaf& solve);
  void solve_leaf(Branch branch, int process, const SolveLeaf& solve,
                  std::unique_lock<std::mutex>& lock);
  void stop_unwanted_leaves();
  std::uint64_t leaf_nodes() const;
  void keep_up();
  void prune();
  void save();

  Tree tree_;
  ProofFile file_;
  Solver& solver_;
  Allowance allowance_;
  Team& team_;
  Cluster* cluster_;
  Exchange exchange_;

  std::mutex mutex_;  ///< guards the tree, the allowance and all below, while workers run
  std::condition_variable leaf_returned_;
  std::optional<Question> question_;
  unsigned questions_ = 0;
  std::vector<std::shared_ptr<InHand>> in_hand_;
  /// The positions that are asked about, in this run or perhaps in another. Their moves say which
  /// is best.
  std::unordered_set<NodePointer> kept_whole_;
  std::size_t size_to_prune_at_ = least_size_to_prune;
  Clock::time_point next_save_{};
};

/// What a process that does not lead does: each of the team's threads solves what it is sent.
void solve_leaves_for(Cluster& cluster, const BuiltInGame& game, Solver& solver, Team& team,
                      const AbortFlag& stop);

}  // namespace plywood::proof
