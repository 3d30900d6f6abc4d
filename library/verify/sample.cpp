// Solves some of a proof's leaves again.
#include <fmt/format.h>

#include <mutex>

#include "core/random.hpp"
#include "core/text/text.hpp"
#include "library/engine/any_game.hpp"
#include "library/plywood/front_end.hpp"
#include "library/plywood/verify.hpp"

namespace plywood {
namespace {

std::vector<ProofLeaf> draw_leaves(std::vector<ProofLeaf> leaves, const SampleRequest& request) {
  const std::size_t count = std::min(request.leaves, leaves.size());
  Random random(request.seed);
  for (std::size_t drawn = 0; drawn < count; ++drawn) {
    std::swap(leaves[drawn], leaves[drawn + random.below(leaves.size() - drawn)]);
  }
  leaves.resize(count);
  return leaves;
}

/// False if the budget was stopped first. Throws InputError if the leaf is false.
bool confirm(const ProofLeaf& leaf, const BuiltInGame& game, Solver& solver, Seat seat,
             Budget& budget) {
  const Position position(game, leaf.position, TextForm::bare);
  const auto ask = [&](Score beta) {
    return solver.ask(Internals::of(position), beta, budget, seat, nullptr);
  };
  const auto [lower, upper] = leaf.bounds;
  const Bounds found = ask(lower) & ask(upper + 1);
  if (found.upper < lower || found.lower > upper) {
    throw InputError(fmt::format("line {}: the leaf {} does not score from {} to {}", leaf.line,
                                 quote(leaf.position), lower, upper));
  }
  return found.lower >= lower && found.upper <= upper;
}

}  // namespace

std::size_t solve_sample(const CheckedProof& proof, const SampleRequest& request) {
  const std::vector<ProofLeaf> sample = draw_leaves(proof.leaves, request);
  const BuiltInGame& game = proof.root.game();
  const Footprint fits = fit_to_memory({1, request.threads, request.table_bytes}, {1, 1, mebibyte});
  Team team(fits.threads);
  const auto solver =
      Internals::of(game).make_solver({Algorithm::alphabeta, fits.table_bytes, {&team}});
  Budget budget({}, request.stop);
  std::atomic<std::size_t> next = 0;
  std::mutex counting;
  std::size_t confirmed = 0;
  const auto take_part = [&](int /*part*/, int thread) {
    for (std::size_t index = next++; index < sample.size(); index = next++) {
      if (!confirm(sample[index], game, *solver, {&team, thread}, budget)) return;
      const std::scoped_lock lock(counting);
      ++confirmed;
      if (request.on_progress) request.on_progress(confirmed);
    }
  };
  for_each_part(team, team.size(), take_part, [&] { budget.stop(); });
  return confirmed;
}

}  // namespace plywood
