#include "games/chess/evaluation/measures.hpp"

#include <algorithm>

#include "games/chess/rules/attacks.hpp"

namespace plywood::chess {

namespace {

/// Lays one side's measures down in turn. Each is scaled to be about as large as a unit.
class Tally {
 public:
  explicit Tally(std::int16_t* first) : next_(first) {}

  void add(int scale, int count) { *next_++ = static_cast<std::int16_t>(scale * count); }
  void add(int scale, Bitboard squares) { add(scale, squares.count()); }

 private:
  std::int16_t* next_;
};

/// The squares that one side attacks.
struct Reach {
  void add(Piece piece, Bitboard squares) {
    twice |= any & squares;
    any |= squares;
    by[piece] |= squares;
  }

  std::array<Bitboard, piece_kinds> by{};
  Bitboard any;
  Bitboard twice;  ///< but not by two pawns alone
};

/// The squares, and all that lie beyond them.
constexpr Bitboard onward(Colour colour, Bitboard squares) {
  for (const int step : {8, 16, 32}) {
    squares.bits |= colour == white ? squares.bits << step : squares.bits >> step;
  }
  return squares;
}

/// Counted from `colour`'s side; 0 if there is none.
constexpr int furthest_rank(Colour colour, Bitboard squares) {
  const Bitboard some = squares | rank_squares(colour, 0);
  return rank_of(relative(colour, colour == white ? some.last() : some.first()));
}

/// The measures of one side.
template <Colour us>
class Surveyor {
 public:
  Surveyor(const Men& men, std::int16_t* measures) : men_(men), tally_(measures) {}

  /// Counts the pieces' moves to squares that no pawn guards, and their attacks beside the king.
  Reach mobility() {
    Reach reach;
    reach.add(pawn, pawn_attacks(us, ours(pawn)));
    const Bitboard open = ~(men_.by_colour[us] | pawn_attacks(them, theirs(pawn)));
    int beside_king = 0;
    const auto follow = [&](Piece piece, auto attacks_from) {
      int moves = 0;
      for (const Square from : ours(piece)) {
        const Bitboard squares = attacks_from(from);
        reach.add(piece, squares);
        moves += (squares & open).count();
        beside_king += (squares & king_attacks(their_king())).count();
      }
      tally_.add(8, moves);
    };
    follow(knight, knight_attacks);
    follow(bishop, [&](Square from) { return diagonals(from); });
    follow(rook, [&](Square from) { return orthogonals(from); });
    follow(queen, [&](Square from) { return diagonals(from) | orthogonals(from); });
    reach.add(king, king_attacks(ours(king).first()));
    tally_.add(16, beside_king);
    return reach;
  }

  void the_rest(const Reach& own, const Reach& other) {
    attack_on_king(own, other);
    threats(own, other);
    passed_pawns(own, other);
    structure(own, other);
  }

 private:
  static constexpr Colour them = ~us;

  Bitboard ours(Piece piece) const { return men_.of(us, piece); }
  Bitboard theirs(Piece piece) const { return men_.of(them, piece); }
  Square their_king() const { return theirs(king).first(); }
  Bitboard diagonals(Square from) const { return bishop_attacks(from, men_.occupied()); }
  Bitboard orthogonals(Square from) const { return rook_attacks(from, men_.occupied()); }

  /// Squares beside it that are attacked twice, its flights, safe checks, and pins.
  void attack_on_king(const Reach& own, const Reach& other) {
    const Square target = their_king();
    tally_.add(32, king_attacks(target) & own.twice);
    tally_.add(16, king_attacks(target) - own.any - men_.by_colour[them]);
    const Bitboard unsafe = other.any | men_.by_colour[us];
    const Bitboard checks = (knight_attacks(target) & own.by[knight]) |
                            (diagonals(target) & own.by[bishop]) |
                            (orthogonals(target) & own.by[rook]);
    tally_.add(64, checks - unsafe);
    tally_.add(48, ((diagonals(target) | orthogonals(target)) & own.by[queen]) - unsafe);
    tally_.add(96, alone_before(target) - men_.by_piece[pawn]);
  }

  /// The men of either side that alone keep one of our sliders from the square.
  Bitboard alone_before(Square target) const {
    const Bitboard snipers = (geometry.diagonals[target] & (ours(bishop) | ours(queen))) |
                             (geometry.orthogonals[target] & (ours(rook) | ours(queen)));
    Bitboard alone;
    for (const Square sniper : snipers) {
      const Bitboard blockers = between(target, sniper) & men_.occupied();
      alone |= blockers.only_if(!blockers.several());
    }
    return alone;
  }

  /// Pieces that a cheaper man attacks, pieces and pawns that hang, and pieces with no defender.
  void threats(const Reach& own, const Reach& other) {
    const Bitboard pieces = men_.by_colour[them] - theirs(pawn) - theirs(king);
    const Bitboard by_minors = own.by[knight] | own.by[bishop];
    tally_.add(96, (pieces & own.by[pawn]) | ((theirs(rook) | theirs(queen)) & by_minors) |
                       (theirs(queen) & own.by[rook]));
    tally_.add(96, (pieces & own.any) - other.any);
    tally_.add(64, (theirs(pawn) & own.any) - other.any);
    tally_.add(48, pieces - other.any);
  }

  /// How many there are, how far the first has come, how near each king is to the square before
  /// it, and how far the first that is free to go on has come.
  void passed_pawns(const Reach& own, const Reach& other) {
    const Bitboard passed = ours(pawn) - onward(them, other.by[pawn] | theirs(pawn));
    const int rank = furthest_rank(us, passed);
    int their_distance = 0;
    int our_distance = 7;
    for (const Square stop : ahead(us, passed & rank_squares(us, rank))) {
      their_distance = std::max(their_distance, distance(stop, their_king()));
      our_distance = std::min(our_distance, distance(stop, ours(king).first()));
    }
    const Bitboard barred = men_.occupied() | (other.any - own.any);
    const int free_rank = furthest_rank(us, passed - ahead(them, barred));
    tally_.add(48, passed);
    tally_.add(6, rank * rank);
    tally_.add(6, rank * their_distance);
    tally_.add(6, rank * our_distance);
    tally_.add(6, free_rank * free_rank);
  }

  /// Isolated and blocked pawns, rooks on open files, pawns on a bishop's colour, and space.
  void structure(const Reach& own, const Reach& other) {
    const Bitboard pawns = ours(pawn);
    const Bitboard files = onward(white, pawns) | onward(black, pawns);
    const Bitboard shades =
        light_squares.only_if(static_cast<bool>(ours(bishop) & light_squares)) |
        (~light_squares).only_if(static_cast<bool>(ours(bishop) - light_squares));
    tally_.add(40, pawns - east(files) - west(files));
    tally_.add(24, pawns & ahead(them, men_.occupied()));
    tally_.add(80, ours(rook) - files);
    tally_.add(24, pawns & shades);
    tally_.add(8, (own.any - other.by[pawn]) & onward(us, rank_squares(us, 4)));
  }

  const Men& men_;
  Tally tally_;
};

Contacts contacts_among(const Men& men, const Reach& of_white, const Reach& of_black) {
  const Bitboard whites = men.by_colour[white] - men.by_piece[king];
  const Bitboard blacks = men.by_colour[black] - men.by_piece[king];
  Contacts contacts;
  for (const Piece piece : all_pieces) {
    contacts[piece] = (of_white.by[piece] & blacks) | (of_black.by[piece] & whites);
    if (piece == king) break;
    contacts[piece_kinds + piece] = (of_white.by[piece] & whites) | (of_black.by[piece] & blacks);
  }
  return contacts;
}

}  // namespace

[[gnu::flatten]] Contacts take_measures(const Men& men, Colour mover,
                                        std::span<std::int16_t, 2 * measures_per_side> measures) {
  Surveyor<white> for_white(men, &measures[measures_per_side * mover]);
  Surveyor<black> for_black(men, &measures[measures_per_side * ~mover]);
  const Reach white_reach = for_white.mobility();
  const Reach black_reach = for_black.mobility();
  for_white.the_rest(white_reach, black_reach);
  for_black.the_rest(black_reach, white_reach);
  return contacts_among(men, white_reach, black_reach);
}

}  // namespace plywood::chess
