// A level errs in the three ways that people do. It sees only so far ahead. It cannot tell moves
// apart that are nearly as good, so its small errors are common and its large ones rare. And now
// and then it moves at a glance, without asking what the reply will be.
#include "library/plywood/levels.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "core/random.hpp"
#include "core/rough_math.hpp"
#include "library/plywood/tree.hpp"

namespace plywood {
namespace {

struct Habits {
  std::size_t candidates;  ///< how many of the best moves it chooses among
  /// A move that scores this much below another is half as likely, in the game's `small_lead`s.
  float blur;
  std::uint32_t glances;  ///< in a thousand moves
  /// A short game has so few moves that levels would mostly play it alike at those rates.
  std::uint32_t glances_if_short;
};

/// A change needs the matches of bench/compare/levels.py again.
constexpr std::array<Habits, top_level> habits_by_level{{{8, 0.9F, 350, 620},
                                                         {8, 0.7F, 220, 510},
                                                         {7, 0.54F, 135, 420},
                                                         {6, 0.41F, 80, 340},
                                                         {5, 0.31F, 48, 265},
                                                         {4, 0.23F, 28, 195},
                                                         {4, 0.17F, 16, 130},
                                                         {3, 0.12F, 8, 65},
                                                         {2, 0.02F, 0, 0}}};

std::uint32_t glances_in(const GameProperties& game, const Habits& habits) {
  constexpr int most_cells = 36;
  const bool is_short = game.in_a_row > 0 && game.rows * game.columns <= most_cells;
  return is_short ? habits.glances_if_short : habits.glances;
}

/// In a crowd of moves the best few hardly differ, so a choice among those would be no error.
std::size_t candidates_among(std::size_t moves, const Habits& habits) {
  constexpr std::size_t crowd = 100;
  return moves > crowd ? moves : std::min(moves, habits.candidates);
}

template <class Number>
void lower_to(std::optional<Number>& limit, Number most) {
  limit = std::min(limit.value_or(most), most);
}

/// A level is a depth. The nodes, and not a clock, keep a game with many moves from taking long, so
/// that a seed plays the same on every machine.
Limits limits_at(int level, Limits limits, bool is_mcts) {
  if (is_mcts) {
    lower_to(limits.playouts, std::uint64_t{8} << 2 * level);
  } else {
    lower_to(limits.depth, level);
    lower_to(limits.nodes, std::uint64_t{4000} << level);
  }
  return limits;
}

/// The index of one of the scores, which come best first. A win is not gambled with, and nor is the
/// longest defence.
std::size_t pick_among(const std::vector<Score>& scores, float halving, Random& random) {
  constexpr float finest_share = 1 << 16;
  if (is_decisive(scores[0]) || is_tablebase_score(scores[0])) return 0;
  std::vector<std::uint32_t> sums;
  for (std::uint32_t sum = 0; const Score score : scores) {
    const float share = rough_exp2(static_cast<float>(score - scores[0]) / halving);
    sums.push_back(sum += static_cast<std::uint32_t>(finest_share * share));
  }
  return std::ranges::upper_bound(sums, random.below(sums.back())) - sums.begin();
}

Score score_of(const AnalysedLine& line) {
  if (line.mate) return *line.mate > 0 ? win_at(*line.mate) : loss_at(-*line.mate);
  return line.score.value_or(draw_score);
}

/// The moves by how the board looks right after each, best first.
std::vector<AnalysedLine> at_a_glance(const Position& position,
                                      const std::vector<std::string>& only_moves) {
  std::vector<AnalysedLine> lines;
  const SearchTree tree = trace(position, {.depth = 1, .prunes = false});
  for (const SearchNode& child : tree.root.children) {
    const std::string move = position.read_move(child.move).name;
    const auto is_it = [&](const auto& text) { return position.read_move(text).name == move; };
    if (only_moves.empty() || std::ranges::any_of(only_moves, is_it))
      lines.push_back({.moves = {move}, .score = child.score});
  }
  std::ranges::stable_sort(lines, std::greater(), score_of);
  return lines;
}

}  // namespace

std::uint64_t fresh_seed() { return 1 + std::random_device()() % 999'999; }

Analysis choose_move(Engine& engine, const Position& position, Skill skill,
                     AnalysisRequest request) {
  if (skill.level < 1 || skill.level > top_level)
    throw UsageError(fmt::format("`level` is from 1 to {}", top_level));
  const Habits& habits = habits_by_level.at(skill.level - 1);
  const GameProperties& game = engine.game().properties();
  Random random(mix_bits(skill.seed) ^ position.hash());
  const auto pick = [&](const std::vector<AnalysedLine>& lines) {
    std::vector<Score> scores(candidates_among(lines.size(), habits));
    std::transform(lines.begin(), lines.begin() + std::ssize(scores), scores.begin(), score_of);
    return pick_among(scores, habits.blur * static_cast<float>(game.small_lead), random);
  };

  const bool is_mcts = engine.options().algorithm == Algorithm::mcts;
  const bool glances = position.has_moves() && random.below(1000) < glances_in(game, habits);
  if (glances) {
    const auto lines = at_a_glance(position, request.only_moves);
    request.only_moves = lines.at(pick(lines)).moves;
  }
  request.limits = limits_at(glances ? 1 : skill.level, request.limits, is_mcts);
  request.lines = is_mcts ? 1 : habits.candidates;  // MCTS varies by its engine's own seed
  request.use_book = request.use_book && game.book == BookKind::moves;  // the others are perfect
  request.afresh = true;
  request.on_progress = nullptr;
  Analysis analysis = engine.analyze(position, request);
  if (analysis.is_over()) return analysis;
  if (analysis.depth == 0 && analysis.origin == Origin::search && request.limits.depth > 1) {
    request.limits.depth.reset();  // minimax goes straight to its depth, and may not get there
    analysis = engine.analyze(position, request);
  }

  const std::size_t chosen = pick(analysis.lines);
  analysis.lines = {analysis.lines[chosen]};
  if (chosen > 0 || glances) {
    analysis.outcome.reset();
    analysis.plies.reset();
    analysis.dtz.reset();
  }
  return analysis;
}

}  // namespace plywood
