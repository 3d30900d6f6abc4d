// The benchmark's statistics and warnings, on made-up rates and machines.
#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <numeric>
#include <random>

#include "library/benchmark/report.hpp"
#include "library/benchmark/sampler.hpp"
#include "library/benchmark/statistics.hpp"
#include "library/benchmark/warnings.hpp"
#include "parallel/machine/system_limits.hpp"

namespace plywood::bench {
namespace {

/// Rates around 100, with noise of one size at each time scale from a sample to `slowest` samples.
/// With many scales that is flicker noise, which real clocks and machines have.
std::vector<double> drifting_rates(std::size_t count, std::size_t slowest, std::mt19937& random) {
  std::normal_distribution<double> noise(0, 2);
  std::vector<double> rates(count, 100);
  for (std::size_t scale = 1; scale <= slowest; scale *= 2) {
    const double memory = 1 - 1 / static_cast<double>(scale);
    double drift = noise(random);
    for (double& rate : rates) {
      drift = memory * drift + std::sqrt(1 - memory * memory) * noise(random);
      rate += drift;
    }
  }
  return rates;
}

TEST(BenchStatistics, IntervalsHoldTheMeanOfTwentyScoresHoweverSlowlyTheRateDrifts) {
  constexpr std::size_t scores = 20;
  constexpr int trials = 50;
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): a test must repeat
  for (const std::size_t slowest : {1, 16, 256}) {
    int held = 0;
    double width = 0;
    for (int trial = 0; trial < trials; ++trial) {
      const std::vector<double> rates = drifting_rates(scores * score_repeat, slowest, random);
      const auto run = [&](std::size_t i) {
        return std::span(rates).subspan(i * score_repeat, score_repeat);
      };
      double mean = 0;
      for (std::size_t i = 0; i < scores; ++i) mean += median(run(i)) / scores;
      for (std::size_t i = 0; i < scores; ++i) {
        held += int{std::abs(median(run(i)) - mean) <= uncertainty_of(run(i))};
        width += uncertainty_of(run(i)) / scores / trials;
      }
    }
    EXPECT_GE(held, 17 * trials) << slowest;
    EXPECT_LT(width, 8) << slowest;
  }
}

TEST(BenchStatistics, FewSamplesAreNotSure) {
  EXPECT_EQ(uncertainty_of(std::vector{100.0}), 100);
  EXPECT_NEAR(uncertainty_of(std::vector{99.0, 101.0}), 12.7, 0.1);  // Student's interval
  EXPECT_NEAR(uncertainty_of(std::vector{99.0, 100.0, 101.0}), 2.57, 1e-9);
  EXPECT_EQ(uncertainty_of(std::vector{10.0, 90.0}), 50);
}

TEST(BenchWording, AScoreHasThreeDigitsOrFourAndItsUncertaintyIsRoundedUp) {
  EXPECT_EQ(score_text({1, 33'123'456, 312'345}),
            "Plywood score 1: 33100000 +/- 400000 positions a second");
  EXPECT_EQ(score_text({2, 1'234'567'890, 5'100'000}),
            "Plywood score 2: 1235000000 +/- 6000000 positions a second");
}

TEST(BenchWording, TablesShowNoNegativeZero) {
  const Table table = table_of(Results{.runs = {{.search_overhead = -0.001}}});
  EXPECT_EQ(table.headings.at(7), "overhead");
  EXPECT_EQ(table.sections.at(0).at(0).at(7), "0%");
}

/// A steady score on all of a machine's allowed CPUs.
Results steady_score_on(const Machine& machine) {
  Results results{.options = {score_seconds, score_repeat, false, "cores", 64, true},
                  .machine = report_on(machine),
                  .score = ScoreReport{score_version, 100, 1, true},
                  .runs = {{.workload = std::string(headline_workload),
                            .search = std::string(headline_search),
                            .threads = machine.allowed_cpus(),
                            .samples = std::vector<double>(score_repeat, 100),
                            .per_second = 100,
                            .cpu_share = 0.99}}};
  results.machine.huge_pages = true;
  return results;
}

Machine eight_cores() { return Topology("package:1 core:8 pu:2").machine(); }

/// Empty if there is none.
std::string only_warning_about(const Results& results) {
  const std::vector<std::string> warnings = warnings_about(results);
  EXPECT_LE(warnings.size(), 1U);
  return warnings.empty() ? "" : warnings[0];
}

TEST(BenchWarnings, AQuietMachineHasNone) {
  EXPECT_EQ(only_warning_about(steady_score_on(eight_cores())), "");
}

TEST(BenchWarnings, OtherProcessesAreToldFromThreadsThatRest) {
  Results results = steady_score_on(eight_cores());
  RunResult& run = results.runs[0];
  run.cpu_share = 0.6;
  EXPECT_TRUE(only_warning_about(results).starts_with("other processes took 40%"));
  run.search = "ybw";
  EXPECT_EQ(only_warning_about(results), "");
  run.wait_share = 0.05;
  EXPECT_TRUE(only_warning_about(results).starts_with("other processes took 5%"));
}

TEST(BenchWarnings, AQuotaBelowTheThreadsIsNamedAndOthersAreNotBlamed) {
  namespace fs = std::filesystem;
  const fs::path root = fs::path(testing::TempDir()) / ("bench-" + std::to_string(getpid()));
  fs::create_directories(root / "proc/self");
  fs::create_directories(root / "sys/fs/cgroup/box");
  std::ofstream(root / "proc/self/cgroup") << "0::/box\n";
  const auto warning_under = [&](std::string_view limit, double cpu_share) {
    std::ofstream(root / "sys/fs/cgroup/box/cpu.max") << limit;
    Machine machine = eight_cores();
    machine.cpu_quota = read_cgroup_limits(root).cpus;
    Results results = steady_score_on(machine);
    results.runs[0].cpu_share = cpu_share;
    return only_warning_about(results);
  };
  EXPECT_TRUE(warning_under("250000 100000", 0.83)
                  .starts_with("the container's quota of 2.5 CPUs is below the 3 threads"));
  EXPECT_EQ(warning_under("400000 100000", 1), "");
  EXPECT_EQ(warning_under("max 100000", 1), "");
  fs::remove_all(root);
}

TEST(BenchWarnings, UnlikeCoresAreNamed) {
  Machine machine = eight_cores();
  for (Cpu& cpu : machine.cpus) cpu.kind = int{cpu.core >= 6};
  EXPECT_TRUE(
      only_warning_about(steady_score_on(machine)).starts_with("the cores are of 2 unlike kinds"));
}

TEST(BenchWarnings, AFallIsFoundWheneverItComesAndNoiseIsNoFall) {
  std::mt19937 random(2);  // NOLINT(bugprone-random-generator-seed): a test must repeat
  for (const int when : {8, 20, 40}) {
    Results results = steady_score_on(eight_cores());
    std::vector<double>& rates = results.runs[0].samples = drifting_rates(score_repeat, 1, random);
    EXPECT_EQ(only_warning_about(results), "");
    for (int i = when; i < score_repeat; ++i) rates[i] *= 0.85;
    EXPECT_TRUE(only_warning_about(results).starts_with("the rate fell by 1")) << when;
    std::ranges::reverse(rates);
    EXPECT_EQ(only_warning_about(results), "");
  }
}

TEST(BenchWarnings, RunsThatTookTurnsShowAFallTogether) {
  const std::vector<double> falling{100, 90, 91};
  const std::vector<double> rising{90, 100, 99};
  EXPECT_FALSE(lasting_fall({falling}));
  EXPECT_NEAR(lasting_fall({falling, falling, falling, falling}).value_or(0), 0.095, 1e-9);
  EXPECT_FALSE(lasting_fall({falling, falling, falling, rising}));
}

TEST(BenchSampler, ARunThatIsTooShortToCountAnythingIsTakenAgain) {
  const AbortFlag never;
  for (const Workload& workload : all_workloads()) {
    if (workload.activity != Activity::search && workload.activity != Activity::mcts) continue;
    const RunSpec serial{workload.serial_search(), 1};
    EXPECT_GT(take_sample({workload, serial, mebibyte, {}, never}, 1e-9).count, 0U)
        << workload.name;
  }
}

TEST(BenchSignature, ATimedRunFailsIfItsWorkHasAnother) {
  const ThreadAllowance allowance(8);
  const AbortFlag never;
  Workload changed = all_workloads().front();
  changed.signature_limits.depth = 2;
  for (const RunSpec run : {RunSpec{"alphabeta", 1}, RunSpec{headline_search, 2},
                            RunSpec{headline_search, 8}, RunSpec{independent, 2}}) {
    try {
      take_sample({changed, run, mebibyte, {}, never}, 0.01);
      ADD_FAILURE() << run.search;
    } catch (const std::runtime_error& error) {
      EXPECT_NE(std::string_view(error.what()).find("signature"), std::string_view::npos);
    }
  }
}

}  // namespace
}  // namespace plywood::bench
