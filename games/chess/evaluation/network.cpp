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

/// Those of a board's contacts that another lacks, one at a time. A loop for each kind would be
/// mispredicted far more often.
class OwnContacts {
 public:
  OwnContacts(const Board& board, const Contacts& own, const Contacts& other, Bitboard moved)
      : board_(board) {
    for (std::size_t kind = 0; kind < contact_kinds; ++kind) {
      left_[kind] = own[kind] - (other[kind] - moved);
      kinds_ |= unsigned{static_cast<bool>(left_[kind])} << kind;
    }
    left_[contact_kinds] = {};
  }

  bool empty() const { return kinds_ == 0; }

  Contact take() {
    const auto kind = static_cast<std::size_t>(std::countr_zero(kinds_ | 1U << contact_kinds));
    const Man man = take_man(left_[kind], board_);
    kinds_ &= ~(unsigned{!left_[kind]} << kind);
    return kind == contact_kinds ? network::no_input : contact_of(kind, man);
  }

 private:
  const Board& board_;
  std::array<Bitboard, contact_kinds + 1> left_;
  unsigned kinds_ = 0;  ///< a bit for each that is not empty
};

Men men_of(const Position& position) {
  Men men{{position.pieces(white), position.pieces(black)}};
  for (const Piece piece : all_pieces) men.by_piece[piece] = position.pieces(piece);
  return men;
}

}  // namespace

/// What turns one scene's units into another's.
class Network::Changes {
 public:
  Changes(const Scene& before, const Scene& after)
      : men_(swaps_between(before.board, after.board)) {
    const Bitboard moved = before.board.differences_from(after.board);
    OwnContacts ended(before.board, before.contacts, after.contacts, moved);
    OwnContacts begun(after.board, after.contacts, before.contacts, moved);
    while (!ended.empty() | !begun.empty()) contacts_.push_back({ended.take(), begun.take()});
  }

  void apply(Accumulator& after, const Accumulator& before, const network::Weights& weights,
             View view) const {
    after.follow(before, weights, men_, view);
    after.follow_narrow(weights, contacts_, [view](Contact named) { return view.narrow(named); });
  }

 private:
  network::Swaps men_;
  network::Swaps contacts_;
};

Network::Network(std::string_view file) : weights_(file, network_shape) {
  for (auto& entries : entries_) {
    for (Entry& entry : entries) entry.accumulator.reset(weights_);
  }
}

/// Usually the parent. But that may have been in check, or have had its score from elsewhere.
const Network::Visit& Network::nearest(const Board& board, std::size_t ply) const {
  const auto nearer = [&](const Visit& a, const Visit& b) -> const Visit& {
    return board.differences_from(a.scene.board).count() <=
                   board.differences_from(b.scene.board).count()
               ? a
               : b;
  };
  const auto back = [&](std::size_t steps) -> const Visit& {
    return visits_[(ply - steps) % plies];
  };
  return nearer(back(1), nearer(back(0), back(2)));
}

[[gnu::noinline]] const Network::Accumulator& Network::enter_region(const Scene& scene, Colour side,
                                                                    View view) {
  Entry& entry = entries_[side][view.number()];
  Changes(entry.scene, scene).apply(entry.accumulator, entry.accumulator, weights_, view);
  entry.scene = scene;
  return entry.accumulator;
}

[[gnu::flatten]] Score Network::operator()(const Position& position, int ply) {
  network::Head<network_shape> head;
  const Scene scene{Board(position),
                    take_measures(men_of(position), position.side(), head.measures())};
  const Visit& near = nearest(scene.board, ply);
  const Changes changes(near.scene, scene);
  Visit& visit = visits_[static_cast<std::size_t>(ply) % plies];
  for (const Colour side : colours) {
    const View view(side, position.king_square(side), position.phase());
    if (view.number() == near.view_numbers[side]) [[likely]] {
      changes.apply(visit.by_side[side], near.by_side[side], weights_, view);
    } else {
      visit.by_side[side] = enter_region(scene, side, view);
    }
    visit.view_numbers[side] = view.number();
  }
  visit.scene = scene;
  return score_of(weights_,
                  head.run(weights_, output_for(position.occupied().count()),
                           visit.by_side[position.side()], visit.by_side[~position.side()]));
}

}  // namespace plywood::chess
