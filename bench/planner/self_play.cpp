#include "bench/planner/self_play.hpp"

#include <cmath>
#include <ranges>

#include "core/solve/prover.hpp"
#include "games/connect4/planner/planner.hpp"
#include "games/connect4/solver/proof_rules.hpp"

namespace plywood::planner {

namespace {

using Geometry = connect4::NarrowGeometry;
using Rules = connect4::Connect4Proofs<Geometry>;
using Prospects = MoveList<Prospect, Geometry::max_width>;

struct Question {
  Rules::State state;
  Score beta;
};

struct OpenMove {
  std::size_t column;
  bool side_changed;
  Question next;
};

/// A question with its open moves. It has none if the rules settle it.
struct Step {
  Question question;
  bool cuts_off = false;
  MoveList<OpenMove, Geometry::max_width> moves{};
  Prospects prospects{};
  std::size_t played = 0;

  Prospect prospect() const {
    return moves.empty() ? Prospect::proven(cuts_off) : prospect_of_position(prospects);
  }
};

/// The step's prospect, now that the move that was played is known to be more like `found`. Only
/// so much is passed on as that move had to do with each part of the prospect.
Prospect revised(const Step& step, Prospect found) {
  constexpr float lambda = 0.8F;
  const Prospect before = step.prospects[step.played];
  Prospect whole = step.prospect();
  const float best_burden = std::ranges::min(step.prospects, {}, &Prospect::burden).burden();
  const float likeliest = std::ranges::max(step.prospects, {}, &Prospect::chance).chance;
  const float as_likely = (before.chance + 1e-3F) / (likeliest + 1e-3F) * (1.01F - whole.chance) /
                          (1.01F - before.chance);
  whole.chance =
      std::clamp(whole.chance + lambda * as_likely * (found.chance - before.chance), 0.F, 1.F);
  whole.size_if_yes +=
      lambda * std::exp2(best_burden - before.burden()) * (found.size_if_yes - before.size_if_yes);
  const float as_large = std::exp2(
      before.size_if_no - std::ranges::max(step.prospects, {}, &Prospect::size_if_no).size_if_no);
  whole.size_if_no += 0.7F * lambda * as_large * (found.size_if_no - before.size_if_no);
  return whole;
}

void pass_back(std::span<Step> line) {
  Prospect found = line.back().prospect();
  for (Step& step : line.first(line.size() - 1) | std::views::reverse) {
    const Prospect of_move = found.turned_if(step.moves[step.played].side_changed);
    found = revised(step, of_move);
    step.prospects[step.played] = of_move;
  }
}

class Walker {
 public:
  Walker(const connect4::PlannerWeights& weights, connect4::Size size, Random& random)
      : weights_(weights), game_(size), random_(random) {}

  void walk_a_line(std::vector<Lesson>& lessons) {
    largest_to_prove_ = random_.below(8) == 0 ? 9.5F : 7.0F;
    std::vector<Step> line{opening()};
    while (!line.back().moves.empty()) {
      Step& step = line.back();
      std::array<Step, Geometry::max_width> replies;
      for (std::size_t i = 0; i < step.moves.size(); ++i) {
        replies[i] = judge(step, i);
      }
      step.played = choose(step);
      line.push_back(replies[step.played]);
    }
    line.pop_back();
    if (!line.empty()) pass_back(line);
    for (const Step& step : line) lessons.push_back(lesson_of(step));
  }

 private:
  connect4::PlanQuestion for_planner(const Question& question) const {
    return connect4::PlanQuestion::of(game_.geometry(), question.state.stones, question.beta);
  }

  Lesson lesson_of(const Step& step) const {
    Lesson lesson{for_planner(step.question)};
    for (std::size_t i = 0; i < step.moves.size(); ++i) {
      lesson.moves[step.moves[i].column] = step.prospects[i];
    }
    return lesson;
  }

  Step expand(const Question& question) const {
    Step step{question};
    ProofNode<Rules> node(rules_, question.state, question.beta);
    step.cuts_off = node.cuts_off();
    if (step.cuts_off || !node.has_open_children()) return step;
    const auto by_column = prospects_of_moves(weights_, for_planner(question));
    for (const std::size_t number : Rules::open(node.children)) {
      const auto child = rules_.child(node.children, number);
      const auto column = static_cast<std::size_t>(index_of(child.move));
      step.moves.push_back({column, child.side_changed, {child.state, node.beta_of(child)}});
      step.prospects.push_back(by_column[column]);
    }
    return step;
  }

  Step look_one_ply_on(Step& step, std::size_t move) const {
    Step reply = expand(step.moves[move].next);
    if (reply.moves.empty()) {
      learn_result(step, move, reply.cuts_off, 1);
    } else {
      step.prospects[move] = reply.prospect().turned_if(step.moves[move].side_changed);
    }
    return reply;
  }

  /// The size of the other result stays as it was guessed.
  static void learn_result(Step& step, std::size_t move, bool next_cuts_off, std::uint64_t nodes) {
    Prospect& prospect = step.prospects[move];
    const bool succeeds = next_cuts_off != step.moves[move].side_changed;
    prospect.chance = succeeds ? 1 : 0;
    (succeeds ? prospect.size_if_yes : prospect.size_if_no) = std::log2(static_cast<float>(nodes));
  }

  /// Returns the step after the move, which has no moves if this one was proven.
  Step judge(Step& step, std::size_t move) {
    constexpr float room_for_error = 3;
    Prospect& prospect = step.prospects[move];
    if (prospect.size() > largest_to_prove_) return look_one_ply_on(step, move);
    const float most = largest_to_prove_ + room_for_error;
    if (prove(step, move, most)) return {};
    const Step reply = look_one_ply_on(step, move);
    prospect.size_if_yes = std::max(prospect.size_if_yes, most + 1);
    prospect.size_if_no = std::max(prospect.size_if_no, most + 1);
    return reply;
  }

  bool prove(Step& step, std::size_t move, float most_doublings) {
    table_.clear();
    context_.local_tables.clear();
    Budget budget({.nodes = static_cast<std::uint64_t>(std::exp2(most_doublings))});
    Prover prover(context_, 0, budget, budget.flag());
    const auto& [state, beta] = step.moves[move].next;
    const bool cuts_off = prover.prove(state, beta).score >= beta;
    if (prover.task().aborted()) return false;
    learn_result(step, move, cuts_off, prover.task().nodes() + 1);
    return true;
  }

  /// The first plies would be the same in many lines, so some are passed over. Users also ask about
  /// openings that no proof meets.
  Step opening() {
    const auto cells = static_cast<std::size_t>(game_.size().cells());
    Step step = expand({rules_.enter({}), random_beta()});
    std::size_t careless = random_.below(3) == 0 ? random_.below(cells / 4) : 0;
    for (auto left = careless + random_.below(cells / 7); left > 0 && !step.moves.empty(); --left) {
      const std::size_t move = careless > 0 ? random_.below(step.moves.size()) : choose(step);
      careless -= std::size_t{careless > 0};
      step = expand(step.moves[move].next);
    }
    return step;
  }

  /// People ask the usual board for scores, and the others mostly for outcomes.
  Score random_beta() {
    const bool is_weak = random_.below(20) < (game_.size() == connect4::Size{} ? 4U : 19U);
    const auto haste = static_cast<Score>(
        is_weak ? 0 : random_.below(2 + random_.below(game_.size().cells() / 4)));
    return random_.below(2) == 0 ? 1 + haste : -haste;
  }

  std::size_t choose(const Step& step) {
    const bool is_ahead = uniform() < step.prospect().chance;
    const auto appeal = [&](Prospect move) {
      if (is_ahead) return -move.burden() / 0.4F;
      return move.size_if_no + 0.5F * std::log2(move.chance + 0.02F);
    };
    // The best after Gumbel's noise is a draw in proportion to 2 to the power of the appeal.
    std::array<float, Geometry::max_width> lots{};
    std::ranges::transform(step.prospects, lots.begin(), [&](Prospect move) {
      return appeal(move) - std::log2(-std::log(uniform()));
    });
    return static_cast<std::size_t>(
        std::max_element(lots.begin(), lots.begin() + step.moves.size()) - lots.begin());
  }

  /// Between 0 and 1.
  float uniform() { return (static_cast<float>(random_.below(1 << 20)) + 0.5F) / (1 << 20); }

  const connect4::PlannerWeights& weights_;
  Rules::GameType game_;
  Rules rules_{game_};
  ProofContext<Rules>::Table table_{rules_.key_bits(), 4 * 1024};
  ProofContext<Rules> context_{rules_, table_, 1, 24 * 1024};
  Random& random_;
  float largest_to_prove_ = 0;
};

}  // namespace

std::vector<Lesson> make_lessons(const connect4::PlannerWeights& weights,
                                 std::span<const connect4::Size> sizes, std::uint64_t seed,
                                 std::size_t count) {
  Random random(seed);
  std::vector<Lesson> lessons;
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    Walker walker(weights, sizes[i], random);
    while (lessons.size() < count * (i + 1) / sizes.size()) walker.walk_a_line(lessons);
  }
  return lessons;
}

}  // namespace plywood::planner
