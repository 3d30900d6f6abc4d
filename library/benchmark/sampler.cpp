#include "library/benchmark/sampler.hpp"

#include <fmt/format.h>

#include "core/text/text.hpp"
#include "library/benchmark/signature.hpp"
#include "library/engine/jobs.hpp"

namespace plywood::bench {
namespace {

/// A workload, ready to run on one engine.
class Runner {
 public:
  explicit Runner(const SamplerSetup& setup)
      : workload_(setup.workload),
        stop_(setup.stop),
        engine_({.name = std::string(workload_.game)},
                workload_.engine_options(setup.run, setup.table_bytes)) {
    for (const std::string_view line : split(workload_.positions, "\n")) {
      problems_.push_back(read_problem(engine_.game(), line));
    }
  }

  Team& team() { return Internals::jobs_of(engine_).team_to_solve(0); }

  void warm_up() {
    if (workload_.activity != Activity::perft) run(warm_up_seconds);
    if (workload_.activity == Activity::solve) engine_.clear();
  }

  Sample run(double seconds) {
    if (workload_.activity == Activity::solve) return solve(seconds);
    return workload_.activity == Activity::perft ? count_paths(seconds) : analyze(seconds);
  }

  /// A search that a clock ends has no one right move, so it is also given a position that has.
  void check_known_answer() {
    if (workload_.check.position.empty()) return;
    const Limits limits{.depth = 8, .playouts = 5000 * team().size()};
    const Position state(engine_.game(), workload_.check.position);
    const Analysis analysis =
        engine_.analyze(state, {.limits = limits, .use_book = false, .stop = &stop_});
    require(analysis.lines[0].best() == workload_.check.best, state);
  }

 private:
  void require(bool is_right, const Position& state) const {
    if (is_right || stop_.raised()) return;
    throw std::runtime_error(
        fmt::format("{} gave a wrong answer for {}: the machine may be unstable, or this is a bug",
                    workload_.name, state.text()));
  }

  /// Its line must be legal, and it must prove nothing but the known result. No chess position here
  /// is near a mate.
  static bool is_sound(const Problem& problem, const Analysis& analysis) try {
    problem.position.after_moves(analysis.lines[0].moves);
    const std::optional<Score> exact = problem.notes.expected.score;
    return !analysis.lines[0].mate &&
           (!analysis.outcome || (exact && analysis.outcome == outcome_of(*exact)));
  } catch (const InputError&) {
    return false;
  }

  /// Every position gets the same time. One that is finished early is searched again.
  Sample analyze(double seconds) {
    const double share = seconds / static_cast<double>(problems_.size());
    Sample sample;
    for (double until = share; const Problem& problem : problems_) {
      std::vector<Effort>& depths = sample.progress.emplace_back();
      std::function<void(const Analysis&)> note_depth;
      if (workload_.activity == Activity::search) {
        note_depth = [&](const Analysis& done) { depths.resize(done.depth, done.effort); };
      }
      analyze_once(problem, share, sample, note_depth);
      while (sample.seconds < until && !stop_.raised()) {
        analyze_once(problem, until - sample.seconds, sample);
      }
      until += share;
    }
    // On a very slow or busy machine a short run may count nothing, and would have no rate.
    return sample.count > 0 || stop_.raised() ? sample : analyze(2 * seconds);
  }

  void analyze_once(const Problem& problem, double seconds, Sample& sample,
                    const std::function<void(const Analysis&)>& note = {}) {
    const Analysis analysis =
        engine_.analyze(problem.position, {.limits = {.time = Seconds(seconds)},
                                           .use_book = false,
                                           .afresh = true,
                                           .stop = &stop_,
                                           .on_progress = note});
    require(is_sound(problem, analysis), problem.position);
    sample.seconds += analysis.effort.seconds;
    sample.count += analysis.playouts.value_or(analysis.effort.nodes);
    sample.made_nodes += analysis.effort.made_nodes;
    sample.leaves += analysis.leaves;
  }

  Sample solve(double seconds) {
    Effort total;
    std::vector<Effort> proofs;
    for (std::size_t turn = 0; total.seconds < seconds && !stop_.raised(); ++turn) {
      if (turn > 0 && turn % problems_.size() == 0) engine_.clear();
      const auto& [state, notes] = problems_[turn % problems_.size()];
      // The first is always finished, so that there is a time to proof.
      const Limits limits = turn == 0 ? Limits{} : Limits{.time = Seconds(seconds - total.seconds)};
      const Solution solution =
          engine_.solve(state, {.limits = limits, .stop = &stop_, .use_book = false});
      const auto [lower, upper] = solution.bounds;
      require(lower <= notes.expected.score && notes.expected.score <= upper, state);
      total += solution.effort;
      if (solution.solved) proofs.push_back(total);
    }
    return {total.nodes, total.made_nodes, 0, total.seconds, {proofs}};
  }

  Sample count_paths(double seconds) {
    Sample sample;
    while (sample.seconds < seconds && !stop_.raised()) {
      for (const auto& [position, depth, paths] : known_path_counts) {
        const Position state(engine_.game(), position);
        const PathCounts counts = engine_.perft(state, depth, &stop_);
        require(counts.paths == paths, state);
        sample.count += counts.paths;
        sample.seconds += counts.seconds;
      }
    }
    return sample;
  }

  const Workload& workload_;
  const AbortFlag& stop_;
  Engine engine_;
  std::vector<Problem> problems_;
};

Sample sample_independently(const SamplerSetup& setup, double seconds) {
  struct Solo {
    std::unique_ptr<Runner> runner;
    Sample sample;
    double untimed = 0;
  };
  Team team(setup.run.threads);
  team.observe(setup.pinning);
  std::vector<Solo> solos(team.size());
  const auto each = [&](auto work) {
    for_each_part(team, team.size(), [&](int part, int /*thread*/) { work(solos[part]); });
  };
  each([&](Solo& solo) { (solo.runner = std::make_unique<Runner>(setup))->warm_up(); });
  const CpuTime before = CpuTime::now();
  const auto start = Clock::now();
  each([&](Solo& solo) {
    const auto own_start = Clock::now();
    solo.sample = solo.runner->run(seconds);
    solo.untimed = Seconds(Clock::now() - own_start).count() - solo.sample.seconds;
  });
  // Adding up each thread's own rate would flatter threads that did not really run at once.
  Sample sum{.seconds = Seconds(Clock::now() - start).count(), .cpu_time = CpuTime::now() - before};
  each([](Solo& solo) { solo.runner->check_known_answer(); });
  check_signature(setup.workload, team, setup.stop);
  for (const Solo& solo : solos) {
    sum.count += solo.sample.count;
    sum.made_nodes += solo.sample.made_nodes;
    sum.leaves += solo.sample.leaves;
    sum.seconds -= solo.untimed / team.size();
  }
  return sum;
}

}  // namespace

Sample take_sample(const SamplerSetup& setup, double seconds) {
  if (setup.run.search == independent) return sample_independently(setup, seconds);
  Runner runner(setup);
  runner.team().observe(setup.pinning);
  Sample sample;
  runner.team().run([&](int /*thread*/) {  // so that this thread stays pinned between searches
    runner.warm_up();
    const CpuTime before = CpuTime::now();
    sample = runner.run(seconds);
    sample.cpu_time = CpuTime::now() - before;
    runner.check_known_answer();
    check_signature(setup.workload, runner.team(), setup.stop);
  });
  return sample;
}

}  // namespace plywood::bench
