#include "games/chess/evaluation/endings.hpp"

#include <algorithm>
#include <cstdlib>

#include "games/chess/evaluation/fast.hpp"
#include "games/chess/evaluation/lone_pawn.hpp"

namespace plywood::chess {

namespace {

/// In pawns, without the pawns.
int piece_material(const Position& position, Colour colour) {
  const auto count = [&](Piece piece) { return position.pieces(colour, piece).count(); };
  return 3 * (count(knight) + count(bishop)) + 5 * count(rook) + 9 * count(queen);
}

bool can_force_mate(const Position& position, Colour colour) {
  const Bitboard bishops = position.pieces(colour, bishop);
  const int knights = position.pieces(colour, knight).count();
  return (position.orthogonal_sliders() & position.pieces(colour)) || knights > 2 ||
         (bishops && knights > 0) || ((bishops & light_squares) && (bishops - light_squares));
}

/// Rook's pawns cannot drive a king from the corner without a bishop of the corner's colour.
bool king_holds_the_corner(const Position& position, Colour ahead) {
  const Bitboard pawns = position.pieces(ahead, pawn);
  const int file = file_of(pawns.first());
  if (file % 7 != 0 || pawns - file_squares(file)) return false;
  const Square corner = relative(ahead, square_at(file, 7));
  const Bitboard useless =
      position.pieces(bishop) & (light_squares.has(corner) ? ~light_squares : light_squares);
  return !(position.pieces(ahead) - pawns - useless - position.pieces(king)) &&
         distance(position.king_square(~ahead), corner) <= 1;
}

/// Of a lead that seldom wins. With four men the network has learned from tablebases when it does.
int drawish_scale(const Position& position) {
  return position.occupied().count() > 4 ? full_scale / 6 : full_scale / 2;
}

/// A rook's or bishop's pawn that is about to promote draws against a queen by stalemate, if its
/// king is beside it, or can step there, and the other king is far away.
bool pawn_holds_the_queen(const Position& position, Colour ahead) {
  const Bitboard pawns = position.pieces(~ahead, pawn) & rank_squares(~ahead, 6);
  if (position.occupied().count() != 4 || !pawns || !position.pieces(ahead, queen)) return false;
  const int file = file_of(pawns.first());
  const Square goal = relative(~ahead, square_at(file, 7));
  const int from_edge = std::min(file, 7 - file);
  const int reach = position.side() == ahead ? 1 : 2;
  return (from_edge == 0 || from_edge == 2) && !position.pieces(ahead).has(goal) &&
         distance(position.king_square(~ahead), goal) <= reach &&
         distance(position.king_square(ahead), goal) > 4;
}

int pawnless_scale(const Position& position, Colour ahead) {
  if (pawn_holds_the_queen(position, ahead)) return 1;
  if (!can_force_mate(position, ahead)) return 1;
  const int lead = piece_material(position, ahead) - piece_material(position, ~ahead);
  return lead <= 3 ? drawish_scale(position) : full_scale;
}

/// The defender can give a piece for it, and nothing is left to mate with.
bool has_one_pawn_against_a_piece(const Position& position, Colour ahead) {
  return position.pieces(ahead).count() == 2 && piece_material(position, ~ahead) > 0;
}

/// Where a king can walk to, if no pawn ever moves.
Bitboard range_of_king(const Position& position, Colour colour) {
  const Bitboard barred =
      position.pieces(colour, pawn) | pawn_attacks(~colour, position.pieces(~colour, pawn));
  Bitboard range;
  for (Bitboard wider = position.pieces(colour, king); wider != range;) {
    range = wider;
    wider |= king_attacks(range) - barred;
  }
  return range;
}

/// Its pawns cannot move, and neither its king nor a bishop can get at the opponent's.
bool is_walled_in(const Position& position, Colour colour) {
  const Bitboard pawns = position.pieces(colour, pawn);
  const Bitboard targets = position.pieces(~colour, pawn);
  if (!pawns || (ahead(colour, pawns) - targets) ||
      (pawn_attacks(colour, pawns) & position.pieces(~colour)))
    return false;
  for (const Bitboard shade : {light_squares, ~light_squares}) {
    if ((position.pieces(colour, bishop) & shade) && (targets & shade)) return false;
  }
  return !(range_of_king(position, colour) & targets);
}

bool is_sealed(const Position& position) {
  return !(position.orthogonal_sliders() | position.pieces(knight)) &&
         position.en_passant() == no_square && is_walled_in(position, white) &&
         is_walled_in(position, black);
}

int steps_from_centre(int line) { return std::max(3 - line, line - 4); }

Score cornering(const Position& position, Colour hunter) {
  const Square prey = position.king_square(~hunter);
  const Score closeness = 20 * (7 - distance(position.king_square(hunter), prey));
  const Bitboard bishops = position.pieces(hunter, bishop);
  if (bishops && position.pieces(knight) && position.occupied().count() == 4) {
    // Bishop and knight mate only in a corner of the bishop's colour.
    const int file = bishops & light_squares ? file_of(prey) : 7 - file_of(prey);
    return closeness + 60 * std::abs(file - rank_of(prey));
  }
  return closeness + 40 * (steps_from_centre(file_of(prey)) + steps_from_centre(rank_of(prey)));
}

/// For the side to move. A win grows as the pawn goes on, and stays below that of a queen.
Score lone_pawn_score(const Position& position) {
  const Colour owner = position.pieces(white, pawn) ? white : black;
  const LonePawn ending{
      relative(owner, position.pieces(pawn).first()), relative(owner, position.king_square(owner)),
      relative(owner, position.king_square(~owner)), position.side() == owner ? white : black};
  const Score lead = is_won(ending) ? 500 + 50 * rank_of(ending.pawn_square) : draw_score;
  return ending.mover == white ? lead : -lead;
}

}  // namespace

int winning_scale(const Position& position, Colour ahead) {
  if (position.phase() > full_phase / 2) return full_scale;
  if (!position.pieces(ahead, pawn)) return pawnless_scale(position, ahead);
  if (is_sealed(position)) return 0;
  if (has_one_pawn_against_a_piece(position, ahead)) return drawish_scale(position);
  return king_holds_the_corner(position, ahead) ? 1 : full_scale;
}

std::optional<Score> bare_king_score(const Position& position) {
  constexpr Score won_ending = 1000;
  if (position.occupied().count() == 3 && position.pieces(pawn)) return lone_pawn_score(position);
  for (const Colour hunter : colours) {
    if (position.pieces(~hunter).several() || !can_force_mate(position, hunter)) continue;
    const Score progress = won_ending + cornering(position, hunter);
    return FastEvaluator::score(position) + (hunter == position.side() ? progress : -progress);
  }
  return std::nullopt;
}

}  // namespace plywood::chess
