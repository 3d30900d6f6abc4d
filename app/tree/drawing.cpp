#include "app/tree/drawing.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text/words.hpp"

namespace plywood::app {

namespace {

std::string score_text(Score score) {
  if (score == infinite_score || score == -infinite_score) return score > 0 ? "inf" : "-inf";
  if (!is_decisive(score)) return std::to_string(score);
  return fmt::format("{}@{}", score > 0 ? "win" : "loss", plies_to_end(score));
}

bool is_of_mcts(const SearchNode& node) { return node.visits > 0; }

std::string visits_text(const SearchNode& node) {
  const std::string visits = counted(node.visits, "visit");
  if (!node.score) return fmt::format("{}, {:.0f}%", visits, 100 * node.win_rate);
  return fmt::format("{}, {}", visits, node.score == draw_score ? "draw" : score_text(*node.score));
}

/// Outside its window, a node's score is only a bound.
std::string value_text(const SearchNode& node) {
  if (is_of_mcts(node)) return visits_text(node);
  if (!node.score) return "pruned";
  const Window window = node.children.empty() ? Window{} : node.window.value_or(Window{});
  const char* relation = *node.score >= window.beta    ? ">="
                         : *node.score <= window.alpha ? "<="
                                                       : "=";
  return fmt::format("{} {}", relation, score_text(*node.score));
}

std::string window_text(const SearchNode& node) {
  if (!node.window || node.children.empty()) return "";
  return fmt::format("({}, {})", score_text(node.window->alpha), score_text(node.window->beta));
}

/// The first child that gives a node its score: a later equal one may be only a bound. MCTS has
/// its favourite first.
const SearchNode* principal_child(const SearchNode& node, bool principal) {
  if (is_of_mcts(node)) return principal ? node.children.data() : nullptr;
  const auto found = std::ranges::find_if(
      node.children, [&](const SearchNode& child) { return child.score == node.score; });
  return principal && found != node.children.end() ? &*found : nullptr;
}

void add_text(const SearchNode& node, const std::string& indent, bool principal,
              std::string& text) {
  text += node.move.empty() ? "root" : node.move;
  text += node.children.empty() ? " " : node.maximises ? " max " : " min ";
  text += value_text(node);
  if (!window_text(node).empty()) text += "  " + window_text(node);
  text += principal ? "  *\n" : "\n";
  const SearchNode* best = principal_child(node, principal);
  for (const SearchNode& child : node.children) {
    const bool last = &child == &node.children.back();
    text += indent + (last ? "`-- " : "|-- ");
    add_text(child, indent + (last ? "    " : "|   "), &child == best, text);
  }
}

std::string dot_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text) {
    quoted += c == '\n' ? "\\n" : c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
  }
  return quoted + '"';
}

std::string dot_style(const SearchNode& node, bool principal) {
  if (!node.score && !is_of_mcts(node)) return ", style=dashed, color=gray, fontcolor=gray";
  return principal ? ", color=red, penwidth=2" : "";
}

void add_dot(const SearchNode& node, bool principal, int& count, std::string& text) {
  const int number = count++;
  const std::string window = window_text(node);
  text += fmt::format("  n{} [label={}, shape={}{}];\n", number,
                      dot_string(value_text(node) + (window.empty() ? "" : '\n' + window)),
                      node.maximises ? "box" : "ellipse", dot_style(node, principal));
  const SearchNode* best = principal_child(node, principal);
  for (const SearchNode& child : node.children) {
    text += fmt::format("  n{} -> n{} [label={}{}];\n", number, count, dot_string(child.move),
                        dot_style(child, &child == best));
    add_dot(child, &child == best, count, text);
  }
}

}  // namespace

std::string tree_as_text(const SearchNode& tree, const std::string& caption) {
  std::string text;
  add_text(tree, "", true, text);
  return fmt::format(
      "{}\n* is the principal variation, {}, and win@N a win N plies from the root.\n{}\n", text,
      is_of_mcts(tree) ? "% the mean result of the visits" : "(a, b) a window", caption);
}

std::string tree_as_dot(const SearchNode& tree, const std::string& caption) {
  std::string text = fmt::format(
      "digraph search {{\n  ordering=out;\n  label={};\n",
      dot_string("Boxes maximise and ellipses minimise; red is the principal variation.\n" +
                 caption));
  int count = 0;
  add_dot(tree, true, count, text);
  return text + "}\n";
}

}  // namespace plywood::app
