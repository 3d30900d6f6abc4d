#include "games/chess/bitbases/small_endings.hpp"

#include "games/chess/bitbases/retrograde.hpp"
#include "games/chess/rules/movegen.hpp"

namespace plywood::chess {

namespace {

using bitbases::Placement;

/// With `attacker` as White.
Placement placement_for(Colour attacker, const Position& position) {
  Placement placement{relative(attacker, position.king_square(attacker))};
  for (std::size_t slot = 0; const Square square : position.occupied() - position.pieces(king)) {
    placement.men.at(slot++) = {position.pieces(attacker).has(square) ? white : black,
                                position.piece_on(square), relative(attacker, square)};
  }
  return placement;
}

bool wins(Colour attacker, const Position& position) {
  const Placement placement = placement_for(attacker, position);
  const Square defender = relative(attacker, position.king_square(~attacker));
  return position.side() == attacker ? !bitbases::good_for(black, placement).has(defender)
                                     : bitbases::good_for(white, placement).has(defender);
}

}  // namespace

bool solve_small_ending(const Position& position, Budget& budget) {
  return bitbases::make(placement_for(white, position), budget) &&
         bitbases::make(placement_for(black, position), budget);
}

Outcome small_ending_outcome(const Position& position) {
  if (position.en_passant() != no_square) {  // which a bitbase has no room for
    Outcome best = Outcome::loss;
    for (const Move move : legal_moves(position))
      best = std::max(best, opposite(small_ending_outcome(position.after(move))));
    return best;
  }
  if (wins(position.side(), position)) return Outcome::win;
  return wins(~position.side(), position) ? Outcome::loss : Outcome::draw;
}

}  // namespace plywood::chess
