#include "bench/training/openings.hpp"

#include <fstream>
#include <stdexcept>
#include <string>

#include "core/text/text.hpp"
#include "games/chess/chess.hpp"
#include "games/chess/notation/epd.hpp"

namespace plywood::training {

namespace {

using namespace chess;

Position after_random_moves(Position position, std::uint32_t plies, Random& random) {
  for (; plies > 0 && !Chess::outcome(position); --plies) {
    position = position.after(random_move(position, random));
  }
  return position;
}

/// A pawn is put on one of its first so many ranks, and anything else anywhere.
void put_at_random(Position& position, Colour colour, Piece piece, Random& random,
                   int pawn_ranks = 4) {
  Square square = no_square;
  while (square == no_square || position.occupied().has(square)) {
    const auto index = piece == pawn ? 8 + random.below(8 * pawn_ranks) : random.below(64);
    square = relative(colour, static_cast<Square>(index));
  }
  position.put(colour, piece, square);
}

/// Such shallow games are mostly decided early, and would leave level endings rare. The sides get
/// about the same men. The position may be illegal.
Position random_ending(Random& random) {
  const auto random_piece = [&] {
    constexpr std::array pieces{knight, knight, bishop, bishop, rook, rook, rook, queen};
    return pieces[random.below(pieces.size())];
  };
  Position position;
  const std::uint32_t pawns = random.below(7);
  for (const Colour colour : colours) {
    put_at_random(position, colour, king, random);
    for (auto left = pawns + random.below(2); left > 0; --left) {
      put_at_random(position, colour, pawn, random);
    }
  }
  for (auto left = random.below(4); left > 0; --left) {
    const Piece piece = random_piece();
    put_at_random(position, white, piece, random);
    put_at_random(position, black, random.below(2) == 0 ? piece : random_piece(), random);
  }
  position.set_turn(colours[random.below(2)], 0);
  return position;
}

bool is_playable(const Position& position) {
  const Colour mover = position.side();
  return !position.is_attacked(position.king_square(~mover), mover, position.occupied()) &&
         !position.checkers() && !Chess::outcome(position);
}

}  // namespace

Move random_move(const Position& position, Random& random) {
  const Moves moves = legal_moves(position);
  return moves[random.below(moves.size())];
}

Position random_small_ending(Random& random) {
  constexpr std::array men{pawn, pawn, pawn, pawn, knight, bishop, rook, rook, queen};
  while (true) {
    Position position;
    for (const Colour colour : colours) {
      put_at_random(position, colour, king, random);
      const Colour owner = random.below(4) == 0 ? ~colour : colour;
      put_at_random(position, owner, men[random.below(men.size())], random, 6);
    }
    position.set_turn(colours[random.below(2)], 0);
    if (is_playable(position)) return position;
  }
}

Position same_men_elsewhere(const Position& ending, Random& random) {
  while (true) {
    Position position;
    for (const Square square : ending.occupied()) {
      const Colour owner = ending.pieces(white).has(square) ? white : black;
      put_at_random(position, owner, ending.piece_on(square), random, 6);
    }
    position.set_turn(colours[random.below(2)], 0);
    if (is_playable(position)) return position;
  }
}

Openings::Openings(std::span<const std::filesystem::path> books) {
  constexpr bool as_chess960 = true;  // which ordinary chess is one form of
  for (const std::filesystem::path& path : books) {
    std::ifstream file(path);
    if (!file) throw std::runtime_error("cannot read " + path.string());
    const std::size_t earlier = book_.size();
    for (std::string line; std::getline(file, line);) {
      if (!trim(line).empty()) book_.push_back(read_epd(line, as_chess960).setup.position);
    }
    if (book_.size() == earlier) throw std::runtime_error(path.string() + " has no position");
  }
}

Position Openings::pick(Random& random) const {
  while (true) {
    if (const Position position = propose(random); is_playable(position)) return position;
  }
}

Position Openings::propose(Random& random) const {
  const std::uint32_t percentile = random.below(100);
  if (percentile < 12) return random_ending(random);
  if (percentile < 15 || book_.empty()) {
    return after_random_moves(Chess::start(), 2 + random.below(7), random);
  }
  return after_random_moves(book_[random.below(book_.size())], random.below(4) / 3, random);
}

}  // namespace plywood::training
