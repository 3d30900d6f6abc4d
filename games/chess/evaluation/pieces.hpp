// The part of the strong evaluation that needs the pieces' attacks: mobility, king safety, threats
// and the prospects of passed pawns.
#pragma once

#include <algorithm>
#include <array>

#include "games/chess/evaluation/pawns.hpp"

namespace plywood::chess {

/// `Ledger` is as for PawnTerms.
template <class Ledger>
class PieceTerms {
 public:
  PieceTerms(const Position& position, Ledger& ledger)
      : position_(position), ledger_(ledger), occupied_(position.occupied()) {}

  void count(Bitboard passed) {
    start_attacks<white>();
    start_attacks<black>();
    army<white>();
    army<black>();
    // These need both sides' attacks.
    pressure<white>(passed);
    pressure<black>(passed);
    ledger_.add(position_.side(), StrongTerm("tempo")[0], 1);
  }

 private:
  struct Attacks {
    std::array<Bitboard, piece_kinds> by{};
    Bitboard once;
    Bitboard twice;
    Bitboard king_ring;      ///< around this side's own king
    int ring_attackers = 0;  ///< this side's pieces that hit the other's ring

    void include(Piece piece, Bitboard squares) {
      by[piece] |= squares;
      twice |= once & squares;
      once |= squares;
    }
  };

  template <Colour us>
  void add(StrongTerm term, int index, int times = 1) {
    ledger_.add(us, term[index], times);
  }

  template <Colour us>
  void start_attacks() {
    const Bitboard pawns = position_.pieces(us, pawn);
    const Square own_king = position_.king_square(us);
    Attacks& own = attacks_[us];
    own.include(pawn, ahead(us, east(pawns)));
    own.include(pawn, ahead(us, west(pawns)));
    own.include(king, king_attacks(own_king));
    // A king on the edge gets a full ring too.
    const Square centre =
        square_at(std::clamp(file_of(own_king), 1, 6), std::clamp(rank_of(own_king), 1, 6));
    own.king_ring = king_attacks(centre) | Bitboard::of(centre);
  }

  template <Colour us>
  void army() {
    const Bitboard blocked_pawns = position_.pieces(us, pawn) & ahead(~us, occupied_);
    const Bitboard area = ~(attacks_[~us].by[pawn] | blocked_pawns | position_.pieces(us, king));
    pieces<us, knight>(area, occupied_);
    // Sliders see through the pieces that they back up.
    pieces<us, bishop>(area, occupied_ - position_.pieces(queen));
    pieces<us, rook>(area, occupied_ - position_.pieces(queen) - position_.pieces(us, rook));
    pieces<us, queen>(area, occupied_);
    minor_posts<us>();
    add<us>("bishop pair", 0, position_.pieces(us, bishop).several());
    add<us>("pinned", 0,
            (position_.king_shields(us) & (position_.pieces(us) - position_.pieces(pawn))).count());
  }

  template <Colour us, Piece piece>
  void pieces(Bitboard area, Bitboard blockers) {
    constexpr int kind = piece - knight;
    for (const Square square : position_.pieces(us, piece)) {
      const Bitboard reach = attacks(piece, square, blockers);
      const int ring_hits = (reach & attacks_[~us].king_ring).count();
      attacks_[us].include(piece, reach);
      attacks_[us].ring_attackers += int{ring_hits > 0};
      add<us>("material", piece);
      add<us>("squares", half_square(us, piece, square));
      add<us>("mobility", 28 * kind + (reach & area).count());
      add<us>("ring attacks", kind, ring_hits);
      if (piece <= bishop) {
        add<us>("minor's distance to king", kind, distance(square, position_.king_square(us)));
      }
      if (piece == bishop) bishop_pawns<us>(square);
      if (piece == rook) rook_file<us>(square);
    }
  }

  template <Colour us>
  void bishop_pawns(Square square) {
    const Bitboard shade = light_squares.has(square) ? light_squares : ~light_squares;
    add<us>("bishop's own pawns", (position_.pieces(us, pawn) & shade).count());
  }

  template <Colour us>
  void rook_file(Square square) {
    const Bitboard pawns = position_.pieces(pawn) & file_squares(file_of(square));
    add<us>("rook's file", !pawns, !(pawns & position_.pieces(us)));
  }

  template <Colour us>
  void minor_posts() {
    constexpr Bitboard advanced = rank_squares(us, 3) | rank_squares(us, 4) | rank_squares(us, 5);
    const Bitboard chased = attacks_[~us].by[pawn] | front_span(~us, attacks_[~us].by[pawn]);
    const Bitboard outposts = (advanced & attacks_[us].by[pawn]) - chased;
    const Bitboard knights = position_.pieces(us, knight);
    const Bitboard bishops = position_.pieces(us, bishop);
    add<us>("outpost", 0, (knights & outposts).count());
    add<us>("outpost", 1, (bishops & outposts).count());
    add<us>("minor behind pawn", 0,
            (ahead(us, knights | bishops) & position_.pieces(pawn)).count());
  }

  template <Colour us>
  void pressure(Bitboard passed) {
    king_attack<us>();
    threats<us>();
    space<us>();
    for (const Square square : passed& position_.pieces(us)) passer<us>(square);
  }

  template <Colour us>
  void king_attack() {
    const Attacks& ours = attacks_[us];
    const Attacks& theirs = attacks_[~us];
    const Square target = position_.king_square(~us);
    const int with_queen = int{static_cast<bool>(position_.pieces(us, queen))};
    const Bitboard weak =
        (ours.once - theirs.twice) & (~theirs.once | theirs.by[king] | theirs.by[queen]);
    const Bitboard safe = (~theirs.once | (weak & ours.twice)) - position_.pieces(us);
    const Bitboard diagonals = bishop_attacks(target, occupied_);
    const Bitboard orthogonals = rook_attacks(target, occupied_);
    const std::array checks{knight_attacks(target) & ours.by[knight], diagonals & ours.by[bishop],
                            orthogonals & ours.by[rook],
                            (diagonals | orthogonals) & ours.by[queen]};

    add<us>("ring attackers", 6 * with_queen + std::min(ours.ring_attackers, 5));
    add<us>("weak ring squares", 6 * with_queen + std::min((weak & theirs.king_ring).count(), 5));
    for (std::size_t kind = 0; kind < checks.size(); ++kind) {
      add<us>("safe checks", 4 * with_queen + static_cast<int>(kind),
              (checks[kind] & safe).count());
    }
    add<us>("unsafe checks", 0,
            ((checks[0] | checks[1] | checks[2]) - safe - position_.pieces(us)).count());
    add<us>("open lines to king", 0, with_queen * ((diagonals | orthogonals) - occupied_).count());
  }

  template <Colour us>
  void threats() {
    const Attacks& ours = attacks_[us];
    const Attacks& theirs = attacks_[~us];
    const Bitboard victims = position_.pieces(~us) - position_.pieces(king);
    const Bitboard guarded = theirs.by[pawn] | (theirs.twice - ours.twice);
    const Bitboard loose = victims - (guarded & position_.pieces(pawn));
    threaten<us>("pawn threat", (victims - position_.pieces(pawn)) & ours.by[pawn]);
    threaten<us>("minor threat", loose & (ours.by[knight] | ours.by[bishop]));
    threaten<us>("rook threat", (victims - guarded) & ours.by[rook]);
    threaten<us>("hanging", (victims & ours.once) - theirs.once);

    const Bitboard pushes = ahead(us, position_.pieces(us, pawn)) - occupied_ - theirs.by[pawn];
    const Bitboard safe_pushes = pushes & (ours.once | ~theirs.once);
    add<us>("king threat", 0, ((victims - guarded) & ours.by[king]).count());
    add<us>("push threat", 0,
            (pawn_attacks(us, safe_pushes) & (victims - position_.pieces(pawn))).count());
    add<us>("restricted", 0, ((theirs.once - guarded) & ours.once).count());
  }

  template <Colour us>
  void threaten(StrongTerm term, Bitboard victims) {
    if (!victims) return;
    const int first = position_.side() == us ? 5 : 0;
    for (const Piece piece : {pawn, knight, bishop, rook, queen}) {
      add<us>(term, first + piece, (victims & position_.pieces(piece)).count());
    }
  }

  /// Safe central squares behind our pawns, worth more the more pieces there are to use them.
  template <Colour us>
  void space() {
    constexpr Bitboard centre = Bitboard{0x3c3c3c3c3c3c3c3c} &
                                (rank_squares(us, 1) | rank_squares(us, 2) | rank_squares(us, 3));
    const Bitboard room =
        (centre & front_span(~us, position_.pieces(us, pawn))) - attacks_[~us].once;
    add<us>("space", 0, room.count() * position_.pieces(us).count() / 8);
  }

  template <Colour us>
  void passer(Square square) {
    const int rank = rank_of(relative(us, square));
    const Bitboard here = Bitboard::of(square);
    const Bitboard path = front_span(us, here);
    const Bitboard stop = ahead(us, here);
    add<us>("passer blocked", rank, static_cast<bool>(stop & occupied_));
    add<us>("passer's stop attacked", rank, static_cast<bool>(stop & attacks_[~us].once));
    add<us>("passer's path clear", rank, !(path & (attacks_[~us].once | position_.pieces(~us))));
    add<us>("rook behind passer", 0,
            static_cast<bool>(front_span(~us, here) & position_.pieces(us, rook)));

    // The rule of the square.
    const Square queening = relative(us, square_at(file_of(square), 7));
    const int chase = distance(position_.king_square(~us), queening) - int{position_.side() != us};
    const bool only_pawns =
        !(position_.pieces(~us) - position_.pieces(pawn) - position_.pieces(king));
    add<us>("passer outruns king", 0, only_pawns && chase > std::min(5, 7 - rank));
  }

  const Position& position_;
  Ledger& ledger_;
  Bitboard occupied_;
  std::array<Attacks, 2> attacks_{};
};

}  // namespace plywood::chess
