#include <fmt/core.h>

#include "app/commands/command.hpp"
#include "app/commands/tree_drawing.hpp"
#include "app/signals.hpp"
#include "app/words.hpp"
#include "games/text.hpp"

namespace plywood::app {

namespace {

constexpr std::uint64_t most_drawn = 10'000;
constexpr std::uint64_t most_counted = 20'000'000;

/// Runs either search on the tree or position that was typed.
struct Subject {
  std::function<SearchTree(const TreeRequest&, Budget&)> search;
  std::string viewer;
};

Subject subject_of(const Options& options) {
  if (options.input.arguments.size() > 1) {
    throw WrongCall("tree takes one position; put it in quotes if it has spaces");
  }
  const std::string text = options.input.arguments.empty() ? "start" : options.input.arguments[0];
  if (trim(text).starts_with('[')) {
    return {[text](const TreeRequest& request, Budget& budget) {
              return blaming("the tree", [&] { return textbook_tree(text, request, budget); });
            },
            "the side at the root"};
  }
  if (!options.limits.depth) throw WrongCall("tree needs --depth");
  const std::shared_ptr<Engine> engine = make_engine(options);
  const Problem problem = blaming("the position", [&] { return engine->read(text); });
  if (problem.over) throw WrongCall("the game is over, so there is no tree");
  return {[engine, problem](const TreeRequest& request, Budget& budget) {
            return engine->tree(problem, request, budget);
          },
          engine->player_name(problem.to_move)};
}

std::string count_text(const Subject& subject, TreeRequest request) {
  Budget budget({.nodes = most_counted}, &interruption());
  request.records = false;
  subject.search(request, budget);
  return (budget.flag().raised() ? "more than " : "") + counted(budget.nodes(), "node");
}

ExitStatus run_tree(const Options& options) {
  if (options.search && !is_serial(*options.search)) {
    throw WrongCall("tree shows --search minimax or alphabeta");
  }
  const Subject subject = subject_of(options);
  const TreeRequest request{options.limits.depth.value_or(0),
                            options.search != SearchKind::minimax};
  Budget budget({.nodes = most_drawn}, &interruption());
  const SearchTree tree = subject.search(request, budget);
  if (budget.flag().raised()) {
    throw WrongCall(
        fmt::format("the tree has more than {} nodes, which is too large to read; lower --depth",
                    with_commas(most_drawn)));
  }

  const std::string caption = fmt::format(
      "Values are for {}. Below the root, alpha-beta visits {} and minimax {}.", subject.viewer,
      count_text(subject, {request.depth, true}), count_text(subject, {request.depth, false}));
  if (interruption().raised()) return stopped_early;
  const std::string path = options.output.path.value_or("-");
  const bool dot = options.output.format ? options.output.format == OutputFormat::dot
                                         : path.ends_with(".dot") || path.ends_with(".gv");
  replace_contents(claim_output(path, options.output.force),
                   dot ? tree_as_dot(tree, caption) : tree_as_text(tree, caption));
  return finished;
}

}  // namespace

Command tree_command() {
  std::vector<OptionSpec> options =
      usual_options({"--depth", "--game", "--size", "--rules", "--zero-based", "--chess960",
                     "--output", "--force"});
  options.push_back(
      {"--search", "NAME", "alphabeta (the default) or minimax", option("--search").apply});
  options.push_back(
      {"--format", "NAME", "text, or dot for Graphviz (default: by the file's ending, else text)",
       [](Options& o, const std::string& value) {
         o.output.format = read_choice(value, {"text", "table", "dot"}) == 2 ? OutputFormat::dot
                                                                             : OutputFormat::table;
       }});
  return {"tree",
          "The tree that a search visits, with its values and cutoffs",
          "tictactoe",
          "a position, or a tree of leaf values such as [[2,3],[5,9]]",
          options,
          R"(  plywood tree --depth 2 X../..O/...
  plywood tree "[[[2,3],[5,9]],[[7,4],[5,6]]]"
  plywood tree --game connect4 --depth 3 --format dot 44 | dot -Tsvg > tree.svg)",
          run_tree};
}

}  // namespace plywood::app
