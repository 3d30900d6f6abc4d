#include "bench/training/chess_examples.hpp"

namespace plywood::training {

namespace {

/// The mover's comes first.
std::array<chess::View, 2> views_of(const Sample& sample) {
  using namespace chess;
  const int phase = sample.phase();
  return {View(white, sample.king_square(white), phase),
          View(black, sample.king_square(black), phase)};
}

}  // namespace

Example<ChessSubject::shape> ChessSubject::example_of(const Sample& sample) {
  using namespace chess;
  const std::array views = views_of(sample);
  const View mover = views[0];
  const View opponent = views[1];
  Example<shape> example;
  Men men;
  std::array<Man, 64> man_on;
  sample.for_each_man([&](Colour colour, Piece piece, Square square) {
    const Man man = man_on[square] = man_of(colour, piece, square);
    example.add(mover(man), opponent(man));
    men.by_colour[colour] |= Bitboard::of(square);
    men.by_piece[piece] |= Bitboard::of(square);
  });
  const Contacts contacts = take_measures(men, white, example.measures);
  for (std::size_t kind = 0; kind < contact_kinds; ++kind) {
    for (const Square square : contacts[kind]) {
      const Contact contact = contact_of(kind, man_on[square]);
      example.add_narrow(mover.narrow(contact), opponent.narrow(contact));
    }
  }
  example.output = output_for(sample.men());
  example.target = static_cast<float>(sample.score()) / labels_per_output;
  return example;
}

std::size_t ChessSubject::kind_of(const Sample& sample) {
  const auto [mover, opponent] = views_of(sample);
  const std::size_t regions = mover.number() / 2 * chess::king_regions + opponent.number() / 2;
  return regions * (network::most_active_inputs + 1) + sample.men();
}

}  // namespace plywood::training
