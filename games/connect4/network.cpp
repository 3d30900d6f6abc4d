#include "games/connect4/network.hpp"

namespace plywood::connect4 {

namespace {

/// Opened on first use, because a browser fetches the file only then.
const network::Weights& built_in_weights() {
  static const network::Weights weights(built_in_network(), network_shape);
  return weights;
}

network::Swaps swaps_between(const Features& before, const Features& after) {
  network::Swaps swaps;
  for (auto changed = before.columns ^ after.columns; changed != 0;) {
    const int column = lowest_index(changed) / 8;
    swaps.push_back({before.stack(column), after.stack(column)});
    changed &= ~(Features::Bits{0xff} << 8 * column);
  }
  for (const int player : {0, 1}) {
    const auto first_of = [&](Features::Bits cells) {
      return cells == 0 ? network::no_input : Features::threat(player, lowest_index(cells));
    };
    // In pairs, so that there are no more swaps than one position has features.
    auto gone = before.threats[player] & ~after.threats[player];
    auto come = after.threats[player] & ~before.threats[player];
    for (; (gone | come) != 0; gone = without_lowest(gone), come = without_lowest(come)) {
      swaps.push_back({first_of(gone), first_of(come)});
    }
  }
  return swaps;
}

}  // namespace

[[gnu::flatten]] Network::Network(const State& state)
    : weights_(built_in_weights()), features_(state) {
  network::Swaps swaps;
  features_.for_each([&](Feature feature) { swaps.push_back({network::no_input, feature}); });
  for (auto& view : views_) view.reset(weights_);
  views_[0].follow(views_[0], weights_, swaps, input_of<false>);
  views_[1].follow(views_[1], weights_, swaps, input_of<true>);
}

[[gnu::flatten]] Score Network::value(const State& near) const {
  const network::Swaps swaps = swaps_between(features_, Features(near));
  decltype(views_) views;
  views[0].follow(views_[0], weights_, swaps, input_of<false>);
  views[1].follow(views_[1], weights_, swaps, input_of<true>);
  return score_of(weights_, plain_output(weights_, near.stones.ply(), views[0], views[1]));
}

}  // namespace plywood::connect4
