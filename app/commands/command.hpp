#pragma once

#include <algorithm>
#include <map>

#include "app/command_line.hpp"
#include "app/options/options.hpp"
#include "app/process/exit.hpp"
#include "app/process/messages.hpp"

namespace plywood::app {

/// What was typed, beside the options' own effects.
struct Invocation {
  std::vector<std::string> arguments{};
  std::map<std::string, std::string, std::less<>> given{};  ///< options, by long name
  Cluster* cluster = nullptr;

  /// Throws UsageError if any of `names` was given: "NAME does not apply `where`".
  void refuse(std::initializer_list<std::string_view> names, std::string_view where) const {
    for (const std::string_view name : names) {
      if (!given.contains(name)) continue;
      throw UsageError(std::string(name) + " does not apply " + std::string(where));
    }
  }

  /// Throws UsageError if the options that were given do not go with the game, with each other, or
  /// with any of the `searches`, which run on `engine`'s threads.
  void check(const BuiltInGame& game, const EngineOptions& engine,
             const std::vector<std::optional<Algorithm>>& searches,
             std::optional<std::string_view> review_format = {}) const {
    std::vector<std::string> keywords;
    for (const auto& [name, value] : given) {
      if (name == "--threads" && engine.threads == 1) continue;
      std::ranges::replace(keywords.emplace_back(name.substr(2)), '-', '_');
    }
    check_options(game, keywords, searches, review_format);
  }

  /// For a command that takes one position at most.
  std::string position() const {
    if (arguments.size() > 1)
      throw UsageError("give one position; put it in quotes if it has spaces");
    return arguments.empty() ? "start" : arguments[0];
  }
};

class Command {
 public:
  struct Help {
    std::string_view name;
    std::string_view summary;
    std::string_view arguments;  ///< empty if it takes none
    std::string_view examples;
  };

  virtual ~Command() = default;
  virtual Help help() const = 0;
  /// They write into the command.
  virtual Options options() = 0;
  virtual ExitStatus run(const Invocation& call) = 0;
};

std::unique_ptr<Command> solve_command();
std::unique_ptr<Command> analyze_command();
std::unique_ptr<Command> annotate_command();
std::unique_ptr<Command> bench_command();
std::unique_ptr<Command> compare_command();
std::unique_ptr<Command> perft_command();
std::unique_ptr<Command> play_command();
std::unique_ptr<Command> serve_command();
std::unique_ptr<Command> tree_command();
std::unique_ptr<Command> generate_command();
std::unique_ptr<Command> book_command();
std::unique_ptr<Command> verify_command();
std::unique_ptr<Command> uci_command();

}  // namespace plywood::app
