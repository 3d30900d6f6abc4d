// The one statement of which options go together, and of what they are called.
#include <fmt/format.h>

#include <algorithm>

#include "core/text/text.hpp"
#include "library/plywood/front_end.hpp"

namespace plywood {
namespace {

using Is = const GameProperties&;
using Named = std::optional<Algorithm>;

bool is_mcts(Named search) { return search == Algorithm::mcts; }
bool has_depth(Named search) { return search != Algorithm::mcts; }
bool has_table(Named search) { return search != Algorithm::minimax; }
bool is_textbook(Named search) { return search == Algorithm::textbook; }
bool is_alpha_beta(Named search) { return has_depth(search) && !(search && is_plain(*search)); }
bool is_parallel(Named search) { return !search || !is_serial(*search); }

bool reviews_by_analysis(Is game) { return !game.is_solvable; }
bool reviews_by_solving(Is game) { return game.is_solvable; }

struct OptionRule {
  std::string_view member;
  std::string_view keyword = member;
  bool (*suits_game)(Is) = nullptr;  ///< null if it suits all
  bool (*suits_search)(Named) = nullptr;
  bool (*suits_review)(Is) = nullptr;
  bool shapes_fields = false;  ///< so it does nothing in a review that is written for people
  // Other options' members, with spaces between.
  std::string_view not_with{};
  std::string_view needs{};  ///< one of them
  std::string_view see{};    ///< the one that stands in for the options that this one rules out

  bool is_called(std::string_view name) const { return name == member || name == keyword; }
};

// clang-format off
constexpr auto option_rules = std::to_array<OptionRule>({
  {.member = "game"},
  {.member = "size", .suits_game = [](Is game) { return !game.size.empty(); }},
  {.member = "rules", .suits_game = [](Is game) { return !game.rules.empty(); }},
  {.member = "book", .suits_game = [](Is game) { return game.book != BookKind::none; },
   .suits_review = reviews_by_solving, .not_with = "no_book other_engine"},
  {.member = "no_book", .suits_game = [](Is game) { return game.has_built_in_book; }},
  {.member = "syzygy", .suits_game = [](Is game) { return game.has_tablebases; },
   .not_with = "other_engine"},
  {.member = "zero_based", .suits_game = [](Is game) { return game.moves_are_columns; }},
  {.member = "chess960", .suits_game = [](Is game) { return game.has_castling; }},
  {.member = "inarow", .suits_game = [](Is game) { return game.moves_are_columns; }},

  {.member = "algorithm", .keyword = "search", .not_with = "other_engine"},
  {.member = "threads", .suits_search = is_parallel},
  {.member = "jobs"},
  {.member = "table_bytes", .keyword = "hash", .suits_search = has_table},
  {.member = "evaluation", .keyword = "eval",
   .suits_game = [](Is game) { return game.has_two_evaluations; }, .suits_search = has_depth,
   .not_with = "other_engine"},
  {.member = "full_width",
   .suits_game = [](Is game) { return game.takes_full_width; }, .suits_search = is_alpha_beta,
   .suits_review = reviews_by_analysis, .not_with = "other_engine"},
  {.member = "seed", .suits_search = is_mcts},
  {.member = "exploration", .suits_search = is_mcts},
  {.member = "leaves", .suits_search = is_mcts},
  {.member = "ordering", .suits_search = is_textbook},
  {.member = "transpositions", .suits_search = is_textbook},

  {.member = "depth", .suits_search = has_depth, .suits_review = reviews_by_analysis},
  {.member = "playouts", .suits_search = is_mcts},
  {.member = "time"},
  {.member = "weak"},
  {.member = "proof", .not_with = "book algorithm jobs resume retry"},
  {.member = "line", .keyword = "pv", .not_with = "weak"},
  {.member = "lines", .keyword = "multipv", .suits_review = reviews_by_analysis, .shapes_fields = true},
  {.member = "only_moves"},
  {.member = "white_view", .keyword = "pov", .suits_review = reviews_by_analysis, .shapes_fields = true},
  {.member = "other_engine", .keyword = "engine",
   .suits_game = [](Is game) { return game.has_uci_engines; }, .see = "engine_option"},
  {.member = "engine_option", .needs = "other_engine"},
  {.member = "plies"},
  {.member = "level"},
  {.member = "count"},

  {.member = "column"},
  {.member = "player"},
  {.member = "played", .suits_search = has_depth},
  {.member = "encoding"},
  {.member = "drops_verdicts", .keyword = "replace", .suits_review = [](Is game) { return game.game_format == GameFormat::pgn; }},
  {.member = "output"},
  {.member = "format"},
  {.member = "summary"},
  {.member = "games"},
  {.member = "by", .needs = "summary"},
  {.member = "report"},
  {.member = "puzzles", .suits_game = [](Is game) { return game.game_format == GameFormat::pgn; }},
  {.member = "retry"},
  {.member = "resume", .needs = "output"},
  {.member = "force", .not_with = "resume", .needs = "output summary games report puzzles"},
});
// clang-format on

/// The words that complete "it does not apply", for an option that does not suit `search`.
std::string where_idle(const OptionRule& rule, Named search) {
  if (rule.suits_search == is_mcts) return "without `algorithm=mcts`";
  if (rule.suits_search == is_textbook) return "without `algorithm=textbook`";
  return fmt::format(
      "to `algorithm={}`{}", algorithm_names.at(static_cast<int>(search.value())),
      rule.suits_search == is_parallel ? ", which is serial; ybw and lazy-smp are not" : "");
}

const OptionRule& rule_for(std::string_view member) {
  return *std::ranges::find(option_rules, member, &OptionRule::member);
}

/// The options of one call, which are judged a rule at a time.
struct GivenOptions {
  bool has(std::string_view member) const {
    const OptionRule& rule = rule_for(member);
    return std::ranges::any_of(names, [&](const auto& name) { return rule.is_called(name); });
  }

  /// The words that complete "it does not apply", or none if it does.
  std::string obstacle_to(const OptionRule& rule) const {
    const auto suits = [&](bool (*test)(Is)) { return test == nullptr || test(game.properties()); };
    if (review_format && !suits(rule.suits_review)) return "to reviews of " + game.options().name;
    if (rule.shapes_fields &&
        (review_format == "pgn" || review_format == "pdn" || review_format == "table"))
      return fmt::format("to `format={}`", *review_format);
    if (!suits(rule.suits_game)) return fmt::format("to {} (see `game`)", game.options().name);
    for (const std::string_view other : split(rule.not_with)) {
      if (!has(other)) continue;
      const std::string_view see = rule_for(other).see;
      return fmt::format("with `{}`{}", other, see.empty() ? "" : fmt::format("; see `{}`", see));
    }
    const auto needed = split(rule.needs);
    if (!needed.empty() && std::ranges::none_of(needed, [&](auto other) { return has(other); }))
      return fmt::format("without `{}`", needed[0]);
    if (rule.suits_search == has_table && !has("transpositions") && !searches.empty() &&
        std::ranges::all_of(searches, is_textbook))
      return "to `algorithm=textbook` without `transpositions`";
    const bool is_idle = rule.suits_search != nullptr && !searches.empty() &&
                         std::ranges::none_of(searches, rule.suits_search);
    return is_idle ? where_idle(rule, searches[0]) : "";
  }

  const BuiltInGame& game;
  const std::vector<std::string>& names;
  const std::vector<Named>& searches;
  std::optional<std::string_view> review_format;
};

/// An option in backquotes, within a message.
struct Mention {
  const OptionRule& rule;
  std::string_view value;
  std::size_t begin;
  std::size_t end;
};

std::optional<Mention> first_mention(std::string_view message) {
  constexpr std::size_t none = std::string_view::npos;
  for (std::size_t open = message.find('`'); open != none; open = message.find('`', open + 1)) {
    const std::size_t close = message.find('`', open + 1);
    if (close == none) break;
    std::string_view inside = message.substr(open + 1, close - open - 1);
    const auto rule = std::ranges::find(option_rules, take_word(inside, "="), &OptionRule::member);
    if (rule != option_rules.end()) return Mention{*rule, trim(inside, "="), open, close + 1};
  }
  return std::nullopt;
}

}  // namespace

void check_options(const BuiltInGame& game, const std::vector<std::string>& given,
                   const std::vector<Named>& searches,
                   std::optional<std::string_view> review_format) {
  if (review_format && std::ranges::any_of(searches, is_mcts))
    throw UsageError("annotate needs scores, which `algorithm=mcts` does not give");
  const GivenOptions options{game, given, searches, review_format};
  for (const OptionRule& rule : option_rules) {
    const std::string where = options.has(rule.member) ? options.obstacle_to(rule) : "";
    if (!where.empty()) throw UsageError(fmt::format("`{}` does not apply {}", rule.member, where));
  }
}

std::string respelled(std::string_view message, Spelling spelling) {
  if (spelling == nullptr) return std::string(message);
  std::string text;
  while (const auto mention = first_mention(message)) {
    text += message.substr(0, mention->begin);
    text += spelling(mention->rule.keyword, mention->value);
    message.remove_prefix(mention->end);
  }
  return text += message;
}

std::string_view option_of(const std::exception& error) {
  const auto mention = first_mention(error.what());
  return mention ? mention->rule.member : "";
}

}  // namespace plywood
