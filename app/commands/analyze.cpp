#include "app/commands/analysing.hpp"
#include "app/commands/batch.hpp"

namespace plywood::app {

namespace {

ExitStatus run_analyze(const Options& options) {
  Batch batch(options);
  const AnalysisPlan plan = plan_analysis(options, batch.engine(), batch.is_one_position());
  batch.hire(plan.staffing);
  Analysing analysing(options, batch.engine(), plan);
  return batch.run(analysing.work());
}

}  // namespace

Command analyze_command() {
  return {"analyze",
          "Best moves within a budget (default: 1M nodes or 100k playouts each)",
          "chess",
          batch_inputs_help,
          batch_options({"--depth", "--nodes", "--time", "--playouts", "--multipv", "--pov",
                         "--search", "--hash", "--full-width", "--eval", "--seed", "--exploration",
                         "--book", "--no-book", "--syzygy", "--chess960"}),
          R"(  plywood analyze --time 2 start
  plywood analyze "6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1"
  plywood analyze --nodes 200k positions.epd -o best.csv
  plywood analyze --game connect4 --search mcts --playouts 1M 4453)",
          run_analyze};
}

}  // namespace plywood::app
