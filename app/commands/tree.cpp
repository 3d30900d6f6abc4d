#include <fmt/format.h>

#include "app/commands/command.hpp"
#include "app/options/output_choice.hpp"
#include "app/process/exit.hpp"
#include "app/tree/drawing.hpp"
#include "core/text/text.hpp"
#include "core/text/words.hpp"

namespace plywood::app {
namespace {

constexpr std::uint64_t most_drawn = 10'000;
constexpr std::uint64_t most_counted = 20'000'000;

class DrawTree final : public Command {
  Help help() const override {
    return {"tree", "The tree that a search visits, with its values and cutoffs",
            "a position, or a tree of leaf values such as [[2,3],[5,9]]",
            R"(  plywood tree --depth 2 X../..O/...
  plywood tree "[[[2,3],[5,9]],[[7,4],[5,6]]]"
  plywood tree --search mcts --playouts 30 start
  plywood tree --game connect4 --depth 3 --format dot 44 | dot -Tsvg > tree.svg)"};
  }

  Options options() override {
    Options limits = limit_options(limits_).only({"--depth", "--playouts"});
    limits[0].help = "plies to search; with mcts, plies to show";
    limits[1].help = "mcts: how many to draw the tree after (default 100)";
    Options search = engine_options(engine_).only(
        {"--search", "--ordering", "--leaves", "--seed", "--exploration"});
    search[0].help = "textbook or alphabeta (the same here, and the default), minimax or mcts";
    search[2].help = "mcts: playout (the default here) or evaluate";
    return limits + search + game_options(game_).without({"--book", "--no-book", "--syzygy"}) +
           output_.options();
  }

  ExitStatus run(const Invocation& call) override {
    const Algorithm algorithm = engine_.algorithm.value_or(Algorithm::textbook);
    const bool is_mcts = algorithm == Algorithm::mcts;
    if (!is_mcts && !is_serial(algorithm))
      throw UsageError("tree shows --search minimax, textbook, alphabeta or mcts");
    if (!is_mcts)
      call.refuse({"--playouts", "--leaves", "--seed", "--exploration"}, "without --search mcts");
    if (is_mcts || algorithm == Algorithm::minimax)
      call.refuse({"--ordering"}, "to a search that prunes nothing");
    if (!call.given.contains("--output")) call.refuse({"--force"}, "without -o FILE");
    read_subject(call.position(), call.given.contains("--game") && (limits_.depth || is_mcts));
    if (!position_) {
      if (is_mcts) throw UsageError("--search mcts needs a game, and not a tree of leaf values");
      call.refuse({"--game", "--depth", "--size", "--inarow", "--rules", "--zero-based",
                   "--chess960", "--ordering"},
                  "to a tree of leaf values; a position in brackets needs --game and --depth");
    }
    const SearchTree tree =
        is_mcts ? grow()
                : search({.prunes = algorithm != Algorithm::minimax, .most_nodes = most_drawn});
    if (interruption().raised()) return stopped_early;
    if (!tree.finished) {
      throw UsageError(
          fmt::format("the tree has more than {} nodes, which is too large to read; lower --depth",
                      with_commas(most_drawn)));
    }
    const std::string caption = caption_of(tree, is_mcts);
    if (interruption().raised()) return stopped_early;
    const auto draw = output_.format() == "dot" ? tree_as_dot : tree_as_text;
    output_.claim().replace_contents(draw(tree.root, caption));
    return finished;
  }

  std::string caption_of(const SearchTree& tree, bool is_mcts) const {
    const std::string view = fmt::format(
        "Values are for {}.",
        position_ ? position_->game().player(position_->side_to_move()) : "the side at the root");
    if (is_mcts)
      return fmt::format("{} Below the root, {} shown.", view,
                         counted(tree.nodes, "node is", "nodes are"));
    return fmt::format("{} Below the root, alpha-beta visits {} and minimax {}.", view,
                       count_text(true), count_text(false));
  }

  SearchTree grow() const {
    return trace_mcts(position_.value(),
                      {.playouts = limits_.playouts.value_or(MctsTraceRequest().playouts),
                       .leaves = engine_.leaves.value_or(Leaves::playout),
                       .seed = engine_.seed,
                       .exploration = engine_.exploration,
                       .depth = limits_.depth.value_or(max_depth),
                       .most_nodes = most_drawn,
                       .stop = &interruption()});
  }

  /// Some games' positions begin with a bracket too.
  void read_subject(const std::string& text, bool is_position) {
    leaves_ = text;
    if (!is_position && trim(text).starts_with('[')) return;
    if (!limits_.depth && engine_.algorithm != Algorithm::mcts)
      throw UsageError("tree needs --depth");
    const BuiltInGame game(game_);
    blaming("the position", [&] { position_.emplace(game, text); });
  }

  SearchTree search(TraceRequest request) const {
    request.depth = limits_.depth.value_or(0);
    request.stop = &interruption();
    request.ordering = engine_.ordering;
    if (position_) return trace(*position_, request);
    return blaming("the tree", [&] { return trace_leaves(leaves_, request); });
  }

  std::string count_text(bool prunes) const {
    const SearchTree tree =
        search({.prunes = prunes, .only_counts = true, .most_nodes = most_counted});
    return (tree.finished ? "" : "more than ") + counted(tree.nodes, "node");
  }

  GameOptions game_{"tictactoe"};
  EngineOptions engine_;
  Limits limits_;
  OutputChoice output_{{{"text"}, {"dot", ".dot .gv"}}};
  std::optional<Position> position_;  ///< or else a tree that was typed, in `leaves_`
  std::string leaves_;
};

}  // namespace

std::unique_ptr<Command> tree_command() { return std::make_unique<DrawTree>(); }

}  // namespace plywood::app
