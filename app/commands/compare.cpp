#include <fmt/core.h>

#include "app/benchmark/comparison.hpp"
#include "app/benchmark/results.hpp"
#include "app/benchmark/summary.hpp"
#include "app/commands/command.hpp"
#include "app/words.hpp"

namespace plywood::app {

namespace {

std::string table(const Record& a, const Record& b, const Record& rows) {
  std::vector<Cells> cells{{"workload", "search", "threads", "A", "B", "B / A", ""}};
  for (const Record& row : rows) {
    const std::string threads = row["threads_a"] == row["threads_b"]
                                    ? row["threads_a"].dump()
                                    : row["threads_a"].dump() + " : " + row["threads_b"].dump();
    cells.push_back(
        {row["workload"], row["search"], threads, abbreviated(row["per_second_a"]),
         abbreviated(row["per_second_b"]),
         row.contains("ratio") ? fmt::format("{:.2f}", row["ratio"].get<double>()) : "-",
         row.contains("uncertainty") ? fmt::format("+/- {:.2f}", row["uncertainty"].get<double>())
                                     : ""});
  }
  const auto name = [](const Record& results) {
    return fmt::format("{}, {}", results["machine"]["cpu"].get<std::string>(),
                       counted(results["machine"]["allowed_cpus"], "CPU"));
  };
  return fmt::format(
      "A: {}\nB: {}\n\n{}\nRates are a second; +/- is two standard errors, from the repeats.\n",
      name(a), name(b), aligned(cells, 2));
}

ExitStatus run_compare(const Options& options) {
  const auto& paths = options.input.arguments;
  if (paths.size() != 2) {
    throw WrongCall("compare takes two files, each written by bench -o FILE.json");
  }
  const Record a = load_results(paths[0]);
  const Record b = load_results(paths[1]);
  const Record comparison = compare_results(a, b);
  File::standard_output().write(options.output.format == OutputFormat::json
                                    ? comparison.dump(2) + '\n'
                                    : table(a, b, comparison["rows"]));
  for (const Record& warning : comparison["warnings"]) {
    warn("warning: " + warning.get<std::string>());
  }
  return finished;
}

}  // namespace

Command compare_command() {
  return {"compare",
          "Two benchmark results side by side",
          "",
          "a file written by bench -o FILE.json; give two",
          {table_or_json_option()},
          "  plywood compare laptop.json server.json",
          run_compare};
}

}  // namespace plywood::app
