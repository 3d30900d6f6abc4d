#pragma once

#include <initializer_list>
#include <string_view>
#include <vector>

#include "app/commands/options.hpp"
#include "app/errors.hpp"

namespace plywood::app {

struct Command {
  std::string_view name;
  std::string_view summary;
  std::string_view default_game;
  std::string_view arguments_help;  ///< empty if it takes none
  std::vector<OptionSpec> options;
  std::string_view examples;
  ExitStatus (*run)(const Options&);
};

inline std::vector<OptionSpec> usual_options(std::initializer_list<std::string_view> names) {
  std::vector<OptionSpec> specs;
  for (const std::string_view name : names) specs.push_back(option(name));
  return specs;
}

inline OptionSpec table_or_json_option() {
  return {"--format", "NAME", "table (the default) or json",
          [](Options& options, const std::string& value) {
            options.output.format = read_format(value, {OutputFormat::table, OutputFormat::json});
          }};
}

/// The named options, then those of every command that turns positions into records.
std::vector<OptionSpec> batch_options(std::initializer_list<std::string_view> names);

inline constexpr std::string_view batch_inputs_help =
    "a file, - for standard input, or a position; `start` is the starting position";

Command solve_command();
Command analyze_command();
Command annotate_command();
Command perft_command();
Command bench_command();
Command compare_command();
Command play_command();
Command tree_command();
Command book_command();
Command uci_command();

}  // namespace plywood::app
