#include "games/connect4/network.hpp"

namespace plywood::connect4 {

namespace {

const network::Weights weights(built_in_network(), network_shape);

network::Swaps swaps_between(const Features& before, const Features& after) {
  network::Swaps swaps;
  for (auto changed = before.columns ^ after.columns; changed != 0;) {
    const int column = lowest_index(changed) / 8;
    swaps.push_back({before.stack(column), after.stack(column)});
    changed &= ~(Features::Bits{0xff} << 8 * column);
  }
  for (const int player : {0, 1}) {
    const auto changed = before.threats[player] ^ after.threats[player];
    for (auto left = changed; left != 0; left = without_lowest(left)) {
      const Feature threat = Features::threat(player, lowest_index(left));
      const bool is_new = (after.threats[player] >> lowest_index(left) & 1) != 0;
      swaps.push_back({is_new ? network::no_input : threat, is_new ? threat : network::no_input});
    }
  }
  return swaps;
}

}  // namespace

[[gnu::flatten]] Opinion::Opinion(const State& state) : features_(state) {
  network::Swaps swaps;
  features_.for_each([&](Feature feature) { swaps.push_back({network::no_input, feature}); });
  for (auto& view : views_) view.reset(weights);
  views_[0].follow(views_[0], weights, swaps, input_of<false>);
  views_[1].follow(views_[1], weights, swaps, input_of<true>);
}

[[gnu::flatten]] Score Opinion::value(const State& near) const {
  const network::Swaps swaps = swaps_between(features_, Features(near));
  decltype(views_) views;
  views[0].follow(views_[0], weights, swaps, input_of<false>);
  views[1].follow(views_[1], weights, swaps, input_of<true>);
  return network::score(weights, near.stones.ply(), views[0], views[1]);
}

}  // namespace plywood::connect4
