#include "app/benchmark/sampler.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <stdexcept>

#include "app/engine/games.hpp"
#include "games/text.hpp"

namespace plywood::app {

namespace {

SearchKind kind_of(const Workload& workload, std::string_view search) {
  if (workload.activity == Activity::mcts) return SearchKind::mcts;
  if (search == "lazy-smp") return SearchKind::lazy_smp;
  return search == "ybw" ? SearchKind::ybw : SearchKind::alphabeta;
}

/// A workload, ready to run on one team.
class Runner {
 public:
  Runner(const SamplerSetup& setup, Team& team)
      : workload_(setup.workload),
        stop_(setup.stop),
        team_(team),
        engine_(game_named(workload_.game).make({.no_book = true})) {
    for (const std::string_view line : split(workload_.positions, "\n")) {
      const auto parts = split(line, "|");
      problems_.push_back(engine_->read(parts[0]));
      notes_.push_back(parts.back());
    }
    const SearchKind kind = kind_of(workload_, setup.run.search);
    if (workload_.activity == Activity::solve) {
      solver_ = engine_->make_solver({kind, setup.table_bytes, false}, {&team});
    } else if (workload_.activity != Activity::perft) {
      analyzer_ = engine_->make_analyzer(
          {kind, setup.table_bytes, workload_.evaluation, workload_.full_width}, team);
    }
  }

  void warm_up() {
    if (analyzer_) check_known_answer();
    if (workload_.activity != Activity::perft) run(warm_up_seconds);
    if (solver_) solver_->forget(team_);
  }

  Sample run(double seconds) {
    if (solver_) return solve(seconds);
    return analyzer_ ? analyze(seconds) : count_paths(seconds);
  }

 private:
  void require(bool is_right, const Problem& problem) const {
    if (is_right || stop_.raised()) return;
    throw std::runtime_error(
        fmt::format("{} gave a wrong answer for {}: the machine may be unstable, or this is a bug",
                    workload_.name, problem.position));
  }

  void check_known_answer() {
    const Problem problem = engine_->read(workload_.check.position);
    const auto threads = static_cast<std::uint64_t>(team_.size());
    Budget budget(workload_.activity == Activity::mcts ? Limits{.playouts = 5000 * threads}
                                                       : Limits{.depth = 8},
                  &stop_);
    require(analyzer_->analyze(problem, budget, {}).lines[0].moves[0] == workload_.check.best,
            problem);
  }

  /// Every position gets the same time. One that is finished early is searched again.
  Sample analyze(double seconds) {
    Sample sample;
    for (const Problem& problem : problems_) {
      const double until = seconds * static_cast<double>(sample.progress.size() + 1) /
                           static_cast<double>(problems_.size());
      const double share = seconds / static_cast<double>(problems_.size());
      sample.progress.push_back(analyze_once(problem, share, sample));
      while (sample.seconds < until && !stop_.raised()) {
        analyze_once(problem, until - sample.seconds, sample);
      }
    }
    return sample;
  }

  std::vector<Milestone> analyze_once(const Problem& problem, double seconds, Sample& sample) {
    std::vector<Milestone> depths;
    analyzer_->forget();
    Budget budget({.time = Seconds(seconds)}, &stop_);
    const auto note = [&](const Analysis& finished) {
      depths.resize(static_cast<std::size_t>(finished.depth),
                    {budget.elapsed().count(), budget.nodes()});
    };
    const Analysis analysis = analyzer_->analyze(problem, budget, {1, note});
    sample.seconds += budget.elapsed().count();
    sample.count += analysis.playouts.value_or(budget.nodes());
    sample.leaves += analysis.leaves;
    return depths;
  }

  Sample solve(double seconds) {
    Sample sample{.progress = {{}}};
    for (std::size_t turn = 0; sample.seconds < seconds && !stop_.raised(); ++turn) {
      if (turn > 0 && turn % problems_.size() == 0) solver_->forget(team_);
      const Problem& problem = problems_[turn % problems_.size()];
      // The first is always finished, so that there is a time to proof.
      Budget budget(turn == 0 ? Limits{} : Limits{.time = Seconds(seconds - sample.seconds)},
                    &stop_);
      const Solution solution = solver_->solve(problem, budget, team_, {});
      sample.seconds += budget.elapsed().count();
      sample.count += budget.nodes();
      require(solution.bounds.lower <= problem.expected.score &&
                  problem.expected.score <= solution.bounds.upper,
              problem);
      if (solution.solved) sample.progress[0].push_back({sample.seconds, sample.count});
    }
    return sample;
  }

  Sample count_paths(double seconds) {
    Sample sample;
    const auto start = Clock::now();
    for (std::size_t turn = 0;
         (sample.seconds < seconds || turn % problems_.size() != 0) && !stop_.raised(); ++turn) {
      const Problem& problem = problems_[turn % problems_.size()];
      const auto note = split(notes_[turn % problems_.size()]);
      std::uint64_t paths = 0;
      for (const PathCount& move :
           engine_->perft(problem, to_integer(note[0]).value_or(1), team_, stop_)) {
        paths += move.paths;
      }
      require(paths == to_integer<std::uint64_t>(note[1]), problem);
      sample.count += paths;
      sample.seconds = Seconds(Clock::now() - start).count();
    }
    return sample;
  }

  const Workload& workload_;
  const AbortFlag& stop_;
  Team& team_;
  std::unique_ptr<Engine> engine_;
  std::vector<Problem> problems_;
  std::vector<std::string_view> notes_;  ///< what follows '|' on each position's line
  std::unique_ptr<Analyzer> analyzer_;
  std::unique_ptr<Solver> solver_;
};

Sample sample_independently(const SamplerSetup& setup, Team& team, double seconds) {
  struct Solo {
    explicit Solo(const SamplerSetup& shared) : runner(shared, team) {}

    Team team{1};
    Runner runner;
    Sample sample;
    double untimed = 0;
  };
  std::vector<std::unique_ptr<Solo>> solos(static_cast<std::size_t>(team.size()));
  for_each_part(team, team.size(), [&](int part, int /*thread*/) {
    auto& solo = solos[static_cast<std::size_t>(part)] = std::make_unique<Solo>(setup);
    solo->runner.warm_up();
  });
  const auto start = Clock::now();
  for_each_part(team, team.size(), [&](int part, int /*thread*/) {
    Solo& solo = *solos[static_cast<std::size_t>(part)];
    const auto own_start = Clock::now();
    solo.sample = solo.runner.run(seconds);
    solo.untimed = Seconds(Clock::now() - own_start).count() - solo.sample.seconds;
  });
  // Adding up each thread's own rate would flatter threads that did not really run at once.
  Sample sum{.seconds = Seconds(Clock::now() - start).count()};
  for (const auto& solo : solos) {
    sum.count += solo->sample.count;
    sum.leaves += solo->sample.leaves;
    sum.seconds -= solo->untimed / team.size();
  }
  return sum;
}

}  // namespace

Sample take_sample(const SamplerSetup& setup, double seconds) {
  Team team(setup.run.threads, setup.doorkeeper);
  Sample sample;
  team.run([&](int /*thread*/) {
    if (setup.run.search == independent) {
      sample = sample_independently(setup, team, seconds);
      return;
    }
    Runner runner(setup, team);
    runner.warm_up();
    sample = runner.run(seconds);
  });
  return sample;
}

std::uint64_t search_signature() {
  const auto engine = game_named("chess").make({});
  Team team(1);
  std::uint64_t nodes = 0;
  const auto search_all = [&](const AnalysisSettings& settings, Depth depth) {
    const auto analyzer = engine->make_analyzer(settings, team);
    for (const std::string_view line : split(chess_positions(), "\n")) {
      analyzer->forget();
      Budget budget({.depth = depth});
      analyzer->analyze(engine->read(line), budget, {});
      nodes += budget.nodes();
    }
  };
  search_all({}, 10);
  search_all({.evaluation = Evaluation::fast, .full_width = true}, 5);
  return nodes;
}

}  // namespace plywood::app
