#include "bench/training/chess_examples.hpp"

namespace plywood::training {

namespace {

chess::View view_of(const Sample& sample, chess::Colour colour) {
  return {colour, sample.king_square(colour)};
}

}  // namespace

Example<ChessSubject::shape> ChessSubject::example_of(const Sample& sample) {
  using namespace chess;
  const View mover = view_of(sample, white);
  const View opponent = view_of(sample, black);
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
  const auto region = [&](chess::Colour colour) { return view_of(sample, colour).number() / 2; };
  const std::size_t regions = region(chess::white) * chess::king_regions + region(chess::black);
  return regions * (network::most_active_inputs + 1) + sample.men();
}

}  // namespace plywood::training
