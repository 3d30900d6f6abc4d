#include "games/chess/notation.hpp"

#include <fmt/core.h>

#include "games/chess/movegen.hpp"
#include "games/input_error.hpp"
#include "games/text.hpp"

namespace plywood::chess {

namespace {

constexpr std::string_view piece_letters = "PNBRQK";

bool is_file(char c) { return c >= 'a' && c <= 'h'; }
bool is_rank(char c) { return c >= '1' && c <= '8'; }

/// As much of the origin as tells the move from others of the same kind of piece.
std::string disambiguation(const Position& position, Move move) {
  Bitboard rivals;
  for (const Square from : position.pieces(position.side(), move.mover())) {
    if (from != move.from() && is_legal(position, Move(from, move.to(), move.kind()))) {
      rivals |= Bitboard::of(from);
    }
  }
  if (!rivals) return "";
  std::string origin = square_name(move.from());
  if (!(rivals & file_squares(file_of(move.from())))) return origin.substr(0, 1);
  if (!(rivals & rank_squares(rank_of(move.from())))) return origin.substr(1);
  return origin;
}

std::string san_without_check(const Position& position, Move move) {
  if (move.kind() == Move::castling) return move.to() > move.from() ? "O-O" : "O-O-O";
  const bool captures = is_capture(position, move);
  std::string text;
  if (move.mover() != pawn) {
    text = letter_of(move.mover()) + disambiguation(position, move);
  } else if (captures) {
    text = square_name(move.from()).substr(0, 1);
  }
  if (captures) text += 'x';
  text += square_name(move.to());
  if (move.is_promotion()) text += {'=', letter_of(move.promoted())};
  return text;
}

/// What the text says about a move.
struct Description {
  Piece mover = no_piece;  ///< unstated in coordinates
  Bitboard from = everywhere;
  Square to = no_square;
  Piece promoted = no_piece;

  bool fits(Move move) const {
    return from.has(move.from()) && (mover == no_piece || mover == move.mover()) &&
           promoted == (move.is_promotion() ? move.promoted() : no_piece);
  }
};

std::optional<Description> describe(std::string_view text) {
  Description description;
  if (text.size() > 2 && !is_rank(text.back())) {
    description.promoted = piece_named(text.back()).value_or(king);
    text = trim(text.substr(0, text.size() - 1), "=(/");
  }
  const auto to = square_named(text.substr(text.size() - std::min<std::size_t>(2, text.size())));
  if (!to) return std::nullopt;
  description.to = *to;
  text.remove_suffix(2);
  if (!text.empty() && contains(piece_letters, text[0])) {
    description.mover = piece_named(text[0]).value_or(no_piece);
    text.remove_prefix(1);
  }
  text = trim(text, "x:-");
  for (const char c : text) {
    if (!is_file(c) && !is_rank(c)) return std::nullopt;
    description.from &= is_file(c) ? file_squares(c - 'a') : rank_squares(c - '1');
  }
  if (description.mover == no_piece && text.size() < 2) {
    description.mover = pawn;
    if (text.empty()) description.from = file_squares(file_of(*to));
  }
  return description;
}

/// The move that the description would be from this square, legal or not.
Move described_move(const Position& position, const Description& description, Square from) {
  const Square to = description.to;
  if (description.mover != pawn) return {from, to, description.mover};
  if (description.promoted != no_piece) return Move::promoting(from, to, description.promoted);
  if (to == position.en_passant()) return {from, to, Move::en_passant};
  return {from, to,
          std::abs(rank_of(to) - rank_of(from)) == 2 ? Move::double_push : Move::by(pawn)};
}

/// Trying the few pieces of the named kind is much quicker than generating every move.
Moves piece_moves_fitting(const Position& position, const Description& description) {
  Moves found;
  for (const Square from : position.pieces(position.side(), description.mover) & description.from) {
    const Move move = described_move(position, description, from);
    if (description.fits(move) && is_legal(position, move)) found.push_back(move);
  }
  return found;
}

/// A plain king move wins over castling written as the king's move, which in Chess960 may be one
/// step.
Moves moves_fitting(const Position& position, const Description& description) {
  if (description.mover < king) return piece_moves_fitting(position, description);
  Moves found;
  Moves castlings;
  for (const Move move : legal_moves(position)) {
    const bool castles = move.kind() == Move::castling;
    const bool arrives =
        move.to() == description.to || (castles && CastlingSquares(move).king == description.to);
    if (arrives && description.fits(move)) (castles ? castlings : found).push_back(move);
  }
  return found.empty() && !description.from.several() ? castlings : found;
}

Moves castlings_fitting(const Position& position, std::string_view text) {
  std::string letters;
  for (const char c : text) {
    if (c != '-') letters += c == '0' ? 'o' : to_lower(c);
  }
  Moves found;
  for (const Move move : legal_moves(position)) {
    if (move.kind() == Move::castling && letters == (move.to() > move.from() ? "oo" : "ooo")) {
      found.push_back(move);
    }
  }
  return found;
}

std::string_view without_suffixes(std::string_view text) {
  text = trim(text, "+#!?)");
  if (text.ends_with("e.p.")) text.remove_suffix(4);
  if (text.ends_with("ep")) text.remove_suffix(2);
  return text;
}

}  // namespace

std::string square_name(Square square) {
  return {static_cast<char>('a' + file_of(square)), static_cast<char>('1' + rank_of(square))};
}

std::optional<Square> square_named(std::string_view name) {
  if (name.size() != 2 || !is_file(name[0]) || !is_rank(name[1])) return std::nullopt;
  return square_at(name[0] - 'a', name[1] - '1');
}

char letter_of(Piece piece) { return piece_letters[piece]; }

std::optional<Piece> piece_named(char letter) {
  const std::size_t index = piece_letters.find(to_upper(letter));
  if (index == std::string_view::npos) return std::nullopt;
  return static_cast<Piece>(index);
}

std::string write_coordinates(Move move, bool chess960) {
  const bool two_steps = move.kind() == Move::castling && !chess960;
  std::string text = square_name(move.from());
  text += square_name(two_steps ? CastlingSquares(move).king : move.to());
  if (move.is_promotion()) text += to_lower(letter_of(move.promoted()));
  return text;
}

std::string write_san(const Position& position, Move move) {
  std::string text = san_without_check(position, move);
  const Position next = position.after(move);
  if (next.checkers()) text += count_legal_moves(next) == 0 ? '#' : '+';
  return text;
}

std::string draw_board(const Position& position, Palette palette) {
  const auto symbol = [&](Square square) {
    if (!position.occupied().has(square)) return std::string(".");
    const char letter = letter_of(position.piece_on(square));
    return position.pieces(white).has(square) ? palette(Side::first, {letter})
                                              : palette(Side::second, {to_lower(letter)});
  };
  std::string text;
  for (int rank = 7; rank >= 0; --rank) {
    text += fmt::format(" {} ", rank + 1);
    for (int file = 0; file < 8; ++file) text += ' ' + symbol(square_at(file, rank));
    text += '\n';
  }
  return text + "    a b c d e f g h\n";
}

Move read_move(const Position& position, std::string_view text) {
  const std::string_view bare = without_suffixes(text);
  const bool castles = !bare.empty() && contains("Oo0", bare[0]);
  const auto description = describe(bare);
  if (!castles && !description) throw InputError(fmt::format("{} is not a move", quote(text)));
  const Moves found = castles || !description ? castlings_fitting(position, bare)
                                              : moves_fitting(position, *description);
  if (found.empty()) throw InputError(fmt::format("{} is not a legal move", quote(text)));
  if (found.size() > 1) {
    throw InputError(fmt::format("{} is ambiguous: it could be {} or {}", quote(text),
                                 write_san(position, found[0]), write_san(position, found[1])));
  }
  return found[0];
}

}  // namespace plywood::chess
