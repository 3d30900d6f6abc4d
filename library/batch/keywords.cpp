#include "library/plywood/keywords.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "core/text/text.hpp"

namespace plywood {
namespace {

/// A keyword's value, to be read as the kind that the keyword takes.
struct Argument {
  std::string_view keyword;
  const KeywordValue& value;

  UsageError is_not(std::string_view wanted) const {
    const auto shown = []<class T>(const T& held) {
      if constexpr (std::is_same_v<T, std::string>) return quote(held);
      if constexpr (std::is_arithmetic_v<T>) return fmt::to_string(held);
      return std::string("a list");
    };
    return UsageError{fmt::format("{}: {} is not {}", keyword, std::visit(shown, value), wanted)};
  }

  template <class T>
  T as(std::string_view wanted) const {
    if (const T* held = std::get_if<T>(&value)) return *held;
    throw is_not(wanted);
  }

  bool flag() const { return as<bool>("true or false"); }
  std::string text() const { return as<std::string>("text"); }

  double real(double least, double most) const {
    double number = NAN;
    if (const auto* whole = std::get_if<std::uint64_t>(&value))
      number = static_cast<double>(*whole);
    if (const auto* fraction = std::get_if<double>(&value)) number = *fraction;
    if (number >= least && number <= most) return number;
    throw is_not(fmt::format("a number from {:g} to {:g}", least, most));
  }

  std::uint64_t count(std::uint64_t least = 1,
                      std::uint64_t most = 1'000'000'000'000'000'000) const {
    std::optional<std::uint64_t> number;
    if (const auto* whole = std::get_if<std::uint64_t>(&value)) number = *whole;
    if (const auto* written = std::get_if<double>(&value); written != nullptr && *written >= 0 &&
                                                           *written < 0x1p64 &&
                                                           *written == std::floor(*written))
      number = static_cast<std::uint64_t>(*written);
    if (number >= least && number <= most) return *number;
    throw is_not(fmt::format("a whole number from {} to {}", least, most));
  }

  int small_count(int least, int most) const { return static_cast<int>(count(least, most)); }

  /// The choices are in the order of the values of `Choice`.
  template <class Choice>
  Choice choice(std::span<const std::string_view> choices) const {
    const auto* name = std::get_if<std::string>(&value);
    const auto found = name != nullptr ? std::ranges::find(choices, *name) : choices.end();
    if (found != choices.end()) return static_cast<Choice>(found - choices.begin());
    throw is_not(fmt::format("one of {}", fmt::join(choices, ", ")));
  }
};

struct KeywordRule {
  std::string_view keyword;
  void (*set)(Keywords& k, Argument a);
};

constexpr std::array<std::string_view, 2> evaluation_keywords{"fast", "strong"};
constexpr std::array<std::string_view, 2> view_keywords{"side", "white"};
constexpr std::uint64_t most_mebibytes = std::min<std::uint64_t>(1ULL << 32, SIZE_MAX >> 20);

// clang-format off
constexpr auto keyword_rules = std::to_array<KeywordRule>({
  {"game",           [](Keywords& k, Argument a) { k.game.name = a.text(); }},
  {"size",           [](Keywords& k, Argument a) { k.game.size = a.text(); }},
  {"inarow",         [](Keywords& k, Argument a) { k.game.inarow = a.small_count(3, 6); }},
  {"rules",          [](Keywords& k, Argument a) { k.game.rules = a.text(); }},
  {"book",           [](Keywords& k, Argument a) { k.game.book = a.text(); }},
  {"no_book",        [](Keywords& k, Argument a) { k.game.no_book = a.flag(); }},
  {"syzygy",         [](Keywords& k, Argument a) { k.game.syzygy = a.text(); }},
  {"zero_based",     [](Keywords& k, Argument a) { k.game.zero_based = a.flag(); }},
  {"chess960",       [](Keywords& k, Argument a) { k.game.chess960 = a.flag(); }},

  {"search",         [](Keywords& k, Argument a) { k.engine.algorithm = a.choice<Algorithm>(algorithm_names); }},
  {"threads",        [](Keywords& k, Argument a) { k.engine.threads = a.small_count(1, most_threads); }},
  {"jobs",           [](Keywords& k, Argument a) { k.engine.jobs = a.small_count(1, most_threads); }},
  {"hash",           [](Keywords& k, Argument a) { k.engine.table_bytes = static_cast<std::size_t>(a.count(1, most_mebibytes)) << 20; }},
  {"eval",           [](Keywords& k, Argument a) { k.engine.evaluation = a.choice<Evaluation>(evaluation_keywords); }},
  {"full_width",     [](Keywords& k, Argument a) { k.engine.full_width = a.flag(); }},
  {"seed",           [](Keywords& k, Argument a) { k.engine.seed = a.count(0, UINT64_MAX); }},
  {"exploration",    [](Keywords& k, Argument a) { k.engine.exploration = static_cast<float>(a.real(0, 1000)); }},
  {"leaves",         [](Keywords& k, Argument a) { k.engine.leaves = a.choice<Leaves>(leaves_names); }},
  {"ordering",       [](Keywords& k, Argument a) { k.engine.ordering = a.flag(); }},
  {"transpositions", [](Keywords& k, Argument a) { k.engine.transpositions = a.flag(); }},

  {"depth",          [](Keywords& k, Argument a) { k.limits.depth = a.small_count(1, max_depth); }},
  {"nodes",          [](Keywords& k, Argument a) { k.limits.nodes = a.count(); }},
  {"playouts",       [](Keywords& k, Argument a) { k.limits.playouts = a.count(); }},
  {"time",           [](Keywords& k, Argument a) { k.limits.time = Seconds(a.real(1e-6, 1e9)); }},

  {"weak",           [](Keywords& k, Argument a) { k.weak = a.flag(); }},
  {"all_moves",      [](Keywords& k, Argument a) { k.all_moves = a.flag(); }},
  {"pv",             [](Keywords& k, Argument a) { k.line = a.flag(); }},
  {"proof",          [](Keywords& k, Argument a) { k.proof = a.text(); }},
  {"multipv",        [](Keywords& k, Argument a) { k.lines = a.small_count(1, 512); }},
  {"only_moves",     [](Keywords& k, Argument a) { k.only_moves = a.as<std::vector<std::string>>("a list of moves"); }},
  {"pov",            [](Keywords& k, Argument a) { k.white_view = a.choice<bool>(view_keywords); }},
  {"afresh",         [](Keywords& k, Argument a) { k.afresh = a.flag(); }},
});
// clang-format on

}  // namespace

void Keywords::set(std::string_view keyword, const KeywordValue& value) {
  const auto rule = std::ranges::find(keyword_rules, keyword, &KeywordRule::keyword);
  if (rule == keyword_rules.end()) throw UsageError(quote(keyword) + " is not a keyword");
  rule->set(*this, {keyword, value});
  const bool is_as_if_left_out = value == KeywordValue(false) ||
                                 (keyword == "threads" && engine.threads == 1) ||
                                 (keyword == "pov" && !white_view);
  if (!is_as_if_left_out) given.emplace_back(keyword);
}

void Keywords::check(const BuiltInGame& opened, bool reviews) const {
  check_options(opened, given, {engine.algorithm},
                reviews ? std::optional<std::string_view>("jsonl") : std::nullopt);
}

SolveQuery Keywords::solve_query() const {
  return {{.limits = limits, .weak = weak, .all_moves = all_moves, .line = line, .proof = proof}};
}

AnalysisQuery Keywords::analysis_query() const {
  // Whoever names a search wants to see it work, and not a book that they never asked for.
  const bool uses_book = !engine.algorithm || game.book;
  return {.request = {.limits = limits,
                      .lines = lines.value_or(1),
                      .only_moves = only_moves,
                      .use_book = uses_book},
          .lists_lines = lines.has_value(),
          .white_view = white_view,
          .keeps_table = !afresh};
}

std::string as_keyword(std::string_view keyword, std::string_view value) {
  return value.empty() ? std::string(keyword) : fmt::format("{}='{}'", keyword, value);
}

std::uint64_t count_in(std::string_view keyword, const KeywordValue& value, std::uint64_t least,
                       std::uint64_t most) {
  return Argument{keyword, value}.count(least, most);
}

}  // namespace plywood
