#include "app/command_line.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <sstream>
#include <system_error>
#include <utility>

#include "app/commands/command.hpp"
#include "app/process/exit.hpp"
#include "app/process/messages.hpp"
#include "core/text/text.hpp"

namespace plywood::app {

namespace {

constexpr std::string_view overview_examples = R"(Examples:
  plywood bench --score             how many positions a second this machine searches
  plywood solve 4453                a Connect Four position's exact value
  plywood analyze positions.epd     the best move of every chess position in a file
  plywood COMMAND --help            a command's options, with examples)";

void declare(CLI::App& parser, const Option& option, Invocation& call) {
  const std::string name = (option.name == "--output" ? "-o," : "") + std::string(option.name);
  const auto apply = [option, &call](const std::string& value) {
    std::string& given = call.given[std::string(option.name)];
    given = option.repeats && !given.empty() ? given + "; " + value : value;
    blaming(option.name, [&] { option.apply(value); });
  };
  if (option.value_name.empty()) {
    parser.add_flag_callback(name, [apply] { apply(""); }, option.help);
    return;
  }
  parser.add_option_function<std::string>(name, apply, option.help)
      ->type_name(std::string(option.value_name))
      ->trigger_on_parse(option.repeats)
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
}

/// CLI11 is slow to take options, so only the command that may be meant declares its own.
void declare(CLI::App& program, Command& command, bool is_named, Invocation& call) {
  const auto [name, summary, arguments, examples] = command.help();
  CLI::App& parser = *program.add_subcommand(std::string(name), std::string(summary));
  parser.footer(fmt::format("Examples:\n{}", examples));
  parser.allow_extras();  // taken by hand, since CLI11 would split a position like [4,4,5,3]
  if (!arguments.empty())
    parser.description(fmt::format("{}\nEach INPUT is {}.", summary, arguments));
  if (!is_named) return;
  for (const Option& option : command.options()) declare(parser, option, call);
}

std::vector<std::string> arguments_among(const std::vector<std::string>& words,
                                         const Command::Help& help) {
  std::vector<std::string> arguments;
  bool only_arguments = false;
  for (const std::string& word : words) {
    if (word == "--" && !std::exchange(only_arguments, true)) continue;
    if (!only_arguments && word.size() > 1 && word[0] == '-') {
      throw UsageError(fmt::format("{0} is not an option of {1}; see plywood {1} --help",
                                   quote(word), help.name));
    }
    if (help.arguments.empty())
      throw UsageError(fmt::format("{} takes no argument such as {}", help.name, quote(word)));
    arguments.push_back(word);
  }
  return arguments;
}

/// CLI11's own layout changes with its version, and the manual page and completion read this one.
// NOLINTNEXTLINE(performance-unnecessary-value-param): CLI11's signature
std::string help_of(const CLI::App* parser, std::string /*name*/, CLI::AppFormatMode /*mode*/) {
  const bool is_program = parser->get_parent() == nullptr;
  const std::string description = parser->get_description();
  std::string help = fmt::format("{}\nUsage: plywood {} [OPTIONS]{}\n\nOptions:\n", description,
                                 is_program ? "COMMAND" : parser->get_name(),
                                 contains(description, '\n') ? " INPUT..." : "");
  for (const CLI::Option* option : parser->get_options()) {
    std::string name;
    for (const std::string& letter : option->get_snames()) name += '-' + letter + ',';
    name += "--" + option->get_lnames().at(0);
    if (option->get_items_expected_max() > 0) name += ' ' + option->get_type_name();
    help += fmt::format("  {:22}  {}\n", name, option->get_description());
  }
  if (is_program) help += "\nSubcommands:\n";
  for (const CLI::App* command : parser->get_subcommands({})) {
    const std::string summary = command->get_description();
    help += fmt::format("  {:10}{}\n", command->get_name(), summary.substr(0, summary.find('\n')));
  }
  return fmt::format("{}\n{}\n", help, parser->get_footer());
}

std::vector<std::unique_ptr<Command>> commands_for(const Cluster* cluster) {
  std::vector<std::unique_ptr<Command>> commands;
  for (const auto make : {solve_command, analyze_command, annotate_command, bench_command,
                          compare_command, perft_command, play_command, serve_command, tree_command,
                          generate_command, book_command, verify_command, uci_command}) {
    if (cluster == nullptr || make == solve_command || make == analyze_command ||
        make == annotate_command || make == generate_command)
      commands.push_back(make());
  }
  return commands;
}

std::string version_line() {
  const Build build = this_build();
  return fmt::format("plywood {} ({} build: {}, {})", build.version, build.name,
                     build.instruction_set, build.compiler);
}

int dispatch(std::vector<std::string> words, Cluster* cluster) {
  if (words.empty() && cluster == nullptr && !is_input_a_terminal()) words = {"uci"};
  const auto commands = commands_for(cluster);
  Invocation call{.cluster = cluster};
  CLI::App program("Plywood: parallel game-tree search", "plywood");
  program.formatter_fn(help_of);
  program.set_version_flag("--version", version_line());
  program.require_subcommand(0, 1);
  for (const auto& command : commands) {
    declare(program, *command, std::ranges::count(words, command->help().name) > 0, call);
  }
  program.footer(std::string(overview_examples));

  try {
    std::ranges::reverse(words);  // as CLI11 wants them
    program.parse(words);
  } catch (const CLI::Success& request) {
    std::ostringstream text;
    program.exit(request, text);
    print(text.str());
    return finished;
  } catch (const CLI::ParseError& error) {
    throw UsageError(fmt::format("{}; see plywood --help", error.what()));
  }
  for (const auto& command : commands) {
    const CLI::App& parser = *program.get_subcommand(std::string(command->help().name));
    if (!parser.parsed()) continue;
    call.arguments = arguments_among(parser.remaining(), command->help());
    return command->run(call);
  }
  std::fputs(program.help().c_str(), stderr);
  return wrong_call;
}

int complain(std::string_view message, int status) {
  tell(message);
  return status;
}

/// oneTBB's threads start one another, so when the system refuses one, nobody is there to catch
/// the exception.
[[noreturn]] void report_uncaught() {
  try {
    if (const auto uncaught = std::current_exception()) std::rethrow_exception(uncaught);
  } catch (const std::exception& error) {
    std::_Exit(
        complain(fmt::format("{}; try fewer --jobs or --threads", error.what()), stopped_early));
  }
  std::abort();
}

int dispatch_and_report(std::vector<std::string> arguments, Cluster* cluster) {
  try {
    return dispatch(std::move(arguments), cluster);
  } catch (const UsageError& error) {
    return complain(error.what(), wrong_call);
  } catch (const std::bad_alloc&) {
    return complain("out of memory; try a smaller --hash, or fewer --jobs or --threads",
                    stopped_early);
  } catch (const std::system_error& error) {
    if (error.code() == std::errc::resource_unavailable_try_again) {
      return complain(fmt::format("the system allows no more threads: {}", error.what()),
                      stopped_early);
    }
    // A reader such as `head` has seen enough, which is no cause for a message.
    return error.code() == std::errc::broken_pipe ? signalled + SIGPIPE
                                                  : complain(error.what(), stopped_early);
  } catch (const std::exception& error) {
    return complain(error.what(), stopped_early);
  }
}

}  // namespace

int run_command_line(std::vector<std::string> arguments, Cluster* cluster) {
  set_up_process();
  catch_signals();
  std::set_terminate(report_uncaught);
  const int status = dispatch_and_report(std::move(arguments), cluster);
  erase_status();
  if (caught_signal() == 0) return status;
  return complain("stopped by a signal; finished records are kept", signalled + caught_signal());
}

}  // namespace plywood::app
