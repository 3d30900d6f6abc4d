#include "bench/training/connect4_examples.hpp"

#include <algorithm>
#include <utility>

#include "core/solve/solver.hpp"
#include "games/connect4/book/book.hpp"
#include "games/connect4/evaluation.hpp"
#include "games/connect4/solver/proof_rules.hpp"

namespace plywood::training {

namespace {

using State = connect4::ProofState<std::uint64_t>;
using Stones = connect4::Stones<std::uint64_t>;
using StandardProofs = connect4::Connect4Proofs<connect4::StandardGeometry>;
constexpr connect4::StandardGeometry standard;

/// None if the mover wins at once, or loses whatever it does.
std::uint64_t sensible_moves(const Stones& at) {
  const State state = State::of(standard, at);
  const std::uint64_t playable = playable_cells(standard, at.filled);
  return (playable & state.my_wins) != 0 ? 0 : connect4::safe_moves(playable, state.their_wins);
}

/// The best by the heuristic, once noise is added.
Stones after_careless_move(const Stones& at, Score noise, Random& random) {
  const connect4::Evaluator evaluate{connect4::StandardConnect4()};
  Stones chosen{};
  Score least = infinite_score;
  for (std::uint64_t left = sensible_moves(at); left != 0; left = without_lowest(left)) {
    const Stones child = at.after(left ^ without_lowest(left));
    const Score score = evaluate(child) + static_cast<Score>(random.below(noise));
    if (score < std::exchange(least, std::min(least, score))) chosen = child;
  }
  return chosen;
}

/// The positions just after the book take the solver longest, so fewer of them are kept. So are
/// the first few, which recur in game after game.
bool is_wanted(int ply, Random& random) {
  constexpr int cheap_ply = 20;
  constexpr int varied_ply = 9;
  if (ply <= connect4::Book::built_in().plies()) {
    return random.below(std::uint64_t{2} << std::max(varied_ply - ply, 0) / 2) == 0;
  }
  return random.below(std::uint64_t{1} << std::max(cheap_ply - ply, 0) / 2) == 0;
}

}  // namespace

Example<Connect4Subject::shape> Connect4Subject::example_of(const Sample& sample) {
  using namespace connect4;
  Example<shape> example;
  Features(State::of(standard, sample.stones)).for_each([&](Feature feature) {
    example.add(input_of<false>(feature), input_of<true>(feature));
  });
  example.output = sample.stones.ply();
  example.target = static_cast<float>(value_of(static_cast<Score>(sample.score))) / value_scale;
  return example;
}

std::vector<Connect4Subject::Sample> solved_samples(std::uint64_t seed, std::size_t count,
                                                    const KeptOut& kept_out) {
  const connect4::StandardConnect4 game;
  const StandardProofs rules(game);
  ProofContext<StandardProofs>::Table table(rules.key_bits(), 16 * mebibyte);
  ProofContext context(rules, table, 1);
  Random random(seed);
  std::vector<Connect4Subject::Sample> samples;
  while (samples.size() < count) {
    const std::array<Score, 2> noises{16 << random.below(5), 16 << random.below(5)};
    for (Stones at{}; sensible_moves(at) != 0 && samples.size() < count;
         at = after_careless_move(at, noises[at.ply() % 2], random)) {
      if (without_lowest(sensible_moves(at)) == 0 || !is_wanted(at.ply(), random) ||
          kept_out.contains(game.key(at))) {
        continue;
      }
      Budget budget(Limits{});
      const auto known = connect4::Book::built_in().score(connect4::grid_of(standard, at));
      samples.push_back({at, known ? *known : solve(context, at, budget).bounds.lower});
    }
  }
  return samples;
}

}  // namespace plywood::training
