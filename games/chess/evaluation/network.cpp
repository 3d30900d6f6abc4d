#include "games/chess/evaluation/network.hpp"

#include "games/network/head.hpp"

namespace plywood::chess {

namespace {

/// Takes the first of `squares` out of them. It has no branch, since few could be predicted.
Man take_man(Bitboard& squares, const Board& board) {
  const bool is_left = static_cast<bool>(squares);
  const Square square = (squares | Bitboard::of(square_at(7, 7))).first();
  squares -= Bitboard::of(square);
  return static_cast<Man>(board.man_on(square) | network::no_input * int{!is_left});
}

/// Of men, which a view turns into inputs.
network::Swaps swaps_between(const Board& before, const Board& after) {
  const Bitboard changed = before.differences_from(after);
  Bitboard left = before.occupied() & changed;
  Bitboard entered = after.occupied() & changed;
  network::Swaps swaps;
  while (left | entered) swaps.push_back({take_man(left, before), take_man(entered, after)});
  return swaps;
}

Men men_of(const Position& position) {
  Men men{{position.pieces(white), position.pieces(black)}};
  for (const Piece piece : all_pieces) men.by_piece[piece] = position.pieces(piece);
  return men;
}

}  // namespace

Network::Network(std::string_view file) : weights_(file, network_shape) {
  for (auto& entries : entries_) {
    for (Entry& entry : entries) entry.accumulator.reset(weights_);
  }
}

/// Usually the parent. But that may have been in check, or have had its score from elsewhere.
const Network::Visit& Network::nearest(const Board& board, std::size_t ply) const {
  const auto nearer = [&](const Visit& a, const Visit& b) -> const Visit& {
    return board.differences_from(a.board).count() <= board.differences_from(b.board).count() ? a
                                                                                              : b;
  };
  const auto back = [&](std::size_t steps) -> const Visit& {
    return visits_[(ply - steps) % plies];
  };
  return nearer(back(1), nearer(back(0), back(2)));
}

[[gnu::noinline]] const Network::Accumulator& Network::enter_region(const Board& board, Colour side,
                                                                    View view) {
  Entry& entry = entries_[side][view.number()];
  entry.accumulator.follow(entry.accumulator, weights_, swaps_between(entry.board, board), view);
  entry.board = board;
  return entry.accumulator;
}

[[gnu::flatten]] Score Network::operator()(const Position& position, int ply) {
  const Board board(position);
  const Visit& near = nearest(board, ply);
  const network::Swaps swaps = swaps_between(near.board, board);
  network::Head<network_shape> head;
  take_measures(men_of(position), position.side(), head.measures());
  Visit& visit = visits_[static_cast<std::size_t>(ply) % plies];
  for (const Colour side : colours) {
    const View view(side, position.king_square(side));
    if (view.number() == near.view_numbers[side]) [[likely]] {
      visit.by_side[side].follow(near.by_side[side], weights_, swaps, view);
    } else {
      visit.by_side[side] = enter_region(board, side, view);
    }
    visit.view_numbers[side] = view.number();
  }
  visit.board = board;
  return score_of(weights_,
                  head.run(weights_, output_for(position.occupied().count()),
                           visit.by_side[position.side()], visit.by_side[~position.side()]));
}

}  // namespace plywood::chess
