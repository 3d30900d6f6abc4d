#include "library/engine/proof/long_proof.hpp"

#include <fmt/format.h>

#include <future>
#include <sstream>

#include "core/solve/solver.hpp"
#include "core/table/journal.hpp"
#include "parallel/runtime.hpp"

namespace plywood::proof {
namespace {

constexpr int leader = 0;  ///< among the processes
constexpr Seconds longest_leaf{60};
/// Nothing wakes a waiting worker when the budget is stopped.
constexpr std::chrono::milliseconds longest_wait{100};

LeafResult solve_here(const LeafJob& job, const BuiltInGame& game, Solver& solver, Seat seat,
                      const AbortFlag& stop) {
  Budget budget(job.limits, &stop);
  const Position position(game, job.position, TextForm::bare);
  solver.learn(job.news);
  Journal journal{job.least_effort.value_or(0)};
  const Bounds found = solver.ask(Internals::of(position), job.beta, budget, seat,
                                  job.least_effort ? &journal : nullptr);
  return {found, budget.nodes(), std::move(journal.bytes)};
}

// What travels between the processes of one build is a line of text, and then findings. An answer
// repeats its request's line, so that a late one is never taken for another leaf's.

std::string line_of(const LeafJob& job) {
  return fmt::format("{} {} {} {} {}", job.beta, job.limits.nodes.value(),
                     job.limits.time.value().count(), job.least_effort.value(), job.position);
}

std::string findings_in(const std::string& message) {
  return message.substr(message.find('\n') + 1);
}

LeafResult solve_remotely(const LeafJob& job, Cluster& cluster, int remote_job,
                          const AbortFlag& stop) {
  LeafResult result;
  if (const auto answer = cluster.ask(remote_job, line_of(job) + '\n' + job.news, stop)) {
    std::istringstream words(*answer);
    std::string asked;
    std::getline(words >> result.found.lower >> result.found.upper >> result.nodes >> std::ws,
                 asked);
    if (asked != line_of(job))
      throw std::runtime_error("the cluster is still answering a solve that was stopped");
    result.findings = findings_in(*answer);
  }
  return result;
}

std::string answer_request(const std::string& request, const auto& solve) {
  std::istringstream words(request);
  LeafJob job{.position = {}, .beta = 0, .limits = {}, .news = findings_in(request)};
  double seconds = 0;
  words >> job.beta >> job.limits.nodes.emplace() >> seconds >> job.least_effort.emplace();
  std::getline(words >> std::ws, job.position);
  job.limits.time = Seconds(seconds);
  const auto [found, nodes, findings] = solve(job);
  return fmt::format("{} {} {} {}\n{}", found.lower, found.upper, nodes, line_of(job), findings);
}

/// A leaf yields about ten thousand findings at most, however large the leaves have grown.
int least_effort_to_share(std::uint64_t leaf_nodes) {
  return static_cast<int>(std::bit_width(leaf_nodes)) - 14;
}

/// The node may hold the position's mirror image, so each move is looked up afresh.
std::string best_move(Tree& tree, const Position& position) {
  const Node mover(position.text(), position.side_to_move());
  return std::ranges::max(position.legal_moves(), {}, [&](const std::string& move) {
    return tree.node_of(position.after(move))->seen_from(mover).lower;
  });
}

/// Saving takes a fortieth of the time. But one slow save, as when the machine sleeps in the middle
/// of it, must not put off the next for hours.
constexpr Clock::duration rest_after_save(Clock::duration taken) {
  return std::min<Clock::duration>(39 * taken, std::chrono::minutes(1));
}

static_assert(rest_after_save(std::chrono::milliseconds(1)) == std::chrono::milliseconds(39));
static_assert(rest_after_save(std::chrono::minutes(20)) == std::chrono::minutes(1));

}  // namespace

LongProof::LongProof(const std::string& path, const Position& root, Solver& solver, Budget& budget,
                     Team& team, Cluster* cluster)
    : tree_(root),
      file_(path),
      solver_(solver),
      allowance_(budget),
      team_(team),
      cluster_(cluster) {
  file_.load(tree_);
  const bool is_new = tree_.root()->edges.empty();
  tree_.split(*tree_.root());
  for (const Edge& edge : tree_.root()->edges) kept_whole_.insert(edge.child);
  if (is_new) save();
}

Proof<std::string> LongProof::prove(const AnyPosition& at, const SolveOptions& options) {
  std::unique_lock lock(mutex_);
  const Position position(tree_.game(), at.text(), TextForm::bare);
  const NodePointer asked = tree_.node_of(position);
  kept_whole_.insert(asked);
  const Bounds range = at.score_range();
  Bounds known = range & options.known;
  --known.lower;  // it comes without a move, so it is proven once more
  const auto bounds = [&] {
    return known & asked->by_moves & Bounds{unbounded.lower, asked->by_solver.upper};
  };
  const unsigned questions_before = questions_;
  while (!options.satisfied_by(bounds()) && !allowance_.budget.flag().raised()) {
    const Bounds so_far = bounds();
    lock.unlock();
    if (options.on_bounds) options.on_bounds(so_far);
    answer(asked, next_beta(so_far, range, options.weak));
    lock.lock();
  }
  const Proof<std::string> proof{bounds(), best_move(tree_, position)};
  if (questions_ == questions_before) return proof;
  prune();
  question_.reset();
  save();
  return proof;
}

std::vector<std::string> LongProof::settled_moves() {
  const std::scoped_lock lock(mutex_);
  std::vector<std::string> moves;
  if (!question_) return moves;
  const Position root = tree_.position_of(*tree_.root());
  for (std::string& move : root.legal_moves()) {
    if (question_->is_settled(*tree_.node_of(root.after(move)))) moves.push_back(std::move(move));
  }
  return moves;
}

/// Each remote job is lent a thread here, which only waits for it.
void LongProof::answer(const NodePointer& asked, Score beta) {
  {
    const std::scoped_lock lock(mutex_);
    question_.emplace(tree_, solver_, allowance_, asked, beta, ++questions_);
  }
  std::vector<std::future<void>> remote_workers;
  for (int job = 0; cluster_ != nullptr && job < cluster_->remote_jobs(); ++job) {
    remote_workers.push_back(std::async(std::launch::async, [this, job] {
      // Its answer is awaited even if it is not wanted, or the next job would be given that one.
      work(cluster_->process_of(job), [&](const LeafJob& leaf, const AbortFlag& /*unwanted*/) {
        return solve_remotely(leaf, *cluster_, job, allowance_.budget.flag());
      });
    }));
  }
  for_each_part(team_, team_.size(), [this](int /*part*/, int thread) {
    work(leader, [&](const LeafJob& leaf, const AbortFlag& unwanted) {
      return solve_here(leaf, tree_.game(), solver_, {&team_, thread}, unwanted);
    });
  });
  for (std::future<void>& worker : remote_workers) worker.get();
}

void LongProof::work(int process, const SolveLeaf& solve) try {
  std::unique_lock lock(mutex_);
  Question& question = question_.value();
  while (!question.is_answered() && !allowance_.budget.flag().raised()) {
    if (Branch branch = question.take_leaf(leaf_nodes()); !branch.empty()) {
      solve_leaf(std::move(branch), process, solve, lock);
      keep_up();
    } else if (!question.is_answered() && !in_hand_.empty()) {
      leaf_returned_.wait_for(lock, longest_wait);
    }
  }
  stop_unwanted_leaves();
  leaf_returned_.notify_all();
} catch (...) {
  allowance_.budget.stop();
  throw;
}

void LongProof::solve_leaf(Branch branch, int process, const SolveLeaf& solve,
                           std::unique_lock<std::mutex>& lock) {
  const Budget& budget = allowance_.budget;
  const std::uint64_t lent = allowance_.lend(leaf_nodes());
  const Seconds time_left =
      budget.limits().time ? *budget.limits().time - budget.elapsed() : longest_leaf;
  LeafJob job{branch.back()->position,
              question_.value().beta_of(*branch.back()),
              {.nodes = lent, .time = std::min(time_left, longest_leaf)}};
  if (is_shared()) job.least_effort = least_effort_to_share(leaf_nodes());
  const auto leaf = std::make_shared<InHand>(std::move(branch), budget.flag());
  in_hand_.push_back(leaf);
  lock.unlock();
  job.news = exchange_.news_for(process);
  LeafResult result = solve(job, leaf->unwanted);
  if (is_shared()) exchange_.publish(process, std::move(result.findings));
  lock.lock();
  std::erase(in_hand_, leaf);
  const bool ran_long = lent > 0 && !leaf->unwanted.raised();
  question_.value().give_back(leaf->branch, result.found, result.nodes, ran_long);
  allowance_.settle(lent, result.nodes);
  if (lent == 0 && !in_hand_.empty()) {
    leaf_returned_.wait_for(lock, longest_wait);  // the others have all the nodes that are left
  } else {
    stop_unwanted_leaves();
    leaf_returned_.notify_all();
  }
}

void LongProof::stop_unwanted_leaves() {
  const auto is_settled = [&](const NodePointer& node) {
    return question_.value().is_settled(*node);
  };
  for (const auto& leaf : in_hand_) {
    if (std::ranges::any_of(leaf->branch, is_settled)) leaf->unwanted.raise();
  }
}

/// Leaves grow with the proof, so that their number does not, until they take about half a minute.
std::uint64_t LongProof::leaf_nodes() const {
  return std::clamp<std::uint64_t>(tree_.root()->nodes >> 11, 1 << 18, 1 << 27);
}

void LongProof::keep_up() {
  if (tree_.size() >= size_to_prune_at_) prune();
  if (Clock::now() >= next_save_) save();
}

/// Lines that were given up early fill most of a large tree. What is dropped of them is small
/// beside a leaf, and also beside this run, so that short runs still add up.
void LongProof::prune() {
  const Question& question = question_.value();
  std::unordered_set<NodePointer> kept = kept_whole_;
  for (const auto& leaf : in_hand_) kept.insert(leaf->branch.begin(), leaf->branch.end());
  const std::uint64_t little = std::min(leaf_nodes(), allowance_.budget.nodes()) / 8;
  const LeastNodes least{tree_.size() >= least_size_to_prune ? little : 0, leaf_nodes()};
  tree_.prune(least, [&](const NodePointer& node) {
    if (kept.contains(node)) return Standing::kept;
    return question.is_settled(*node) ? Standing::settled : Standing::open;
  });
  size_to_prune_at_ = std::max(least_size_to_prune, 2 * tree_.size());
}

void LongProof::save() {
  const auto start = Clock::now();
  file_.save(tree_);
  const auto end = Clock::now();
  next_save_ = end + rest_after_save(end - start);
}

void solve_leaves_for(Cluster& cluster, const BuiltInGame& game, Solver& solver, Team& team,
                      const AbortFlag& stop) {
  for_each_part(team, team.size(), [&](int job, int thread) {
    while (const auto request = cluster.next_request(job, stop)) {
      cluster.reply(job, answer_request(*request, [&](const LeafJob& leaf) {
                      return solve_here(leaf, game, solver, {&team, thread}, stop);
                    }));
    }
  });
}

}  // namespace plywood::proof
