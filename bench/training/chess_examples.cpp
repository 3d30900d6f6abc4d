#include "bench/training/chess_examples.hpp"

#include <array>
#include <numeric>

namespace plywood::training {

namespace {

constexpr std::size_t counts = network::most_active_inputs + 1;
constexpr std::size_t kinds_of_example = chess::king_regions * chess::king_regions * counts;

std::size_t kind_of(const Example& example) {
  const auto region = [&](int view) { return example.inputs[0][view] / chess::inputs_per_region; };
  return (region(0) * chess::king_regions + region(1)) * counts + example.count;
}

}  // namespace

Example example_of(const Sample& sample) {
  using namespace chess;
  std::array<std::array<Square, no_piece + 2>, 2> last_seen{};  // finds the kings with no branch
  sample.for_each_man([&](Colour side, Piece piece, Square at) { last_seen[side][piece] = at; });
  const View mover(white, last_seen[white][king]);
  const View opponent(black, last_seen[black][king]);
  Example example{};
  sample.for_each_man([&](Colour colour, Piece piece, Square square) {
    const Man man = man_of(colour, piece, square);
    example.inputs[example.count++] = {mover(man), opponent(man)};
  });
  example.output = static_cast<std::uint16_t>(output_for(example.count));
  example.target = static_cast<float>(sample.score()) / centipawns_per_output;
  return example;
}

std::vector<Example> ChessSubject::batch_of(std::span<const Sample> samples) {
  std::vector<Example> examples;
  examples.reserve(samples.size());
  std::array<std::size_t, kinds_of_example> places{};  // a counting sort
  for (const Sample& sample : samples) ++places[kind_of(examples.emplace_back(example_of(sample)))];
  std::exclusive_scan(places.begin(), places.end(), places.begin(), std::size_t{0});

  std::vector<Example> batch(examples.size());
  for (const Example& example : examples) batch[places[kind_of(example)]++] = example;
  return batch;
}

}  // namespace plywood::training
