#include "games/chess/notation/fen.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/text/errors.hpp"
#include "core/text/text.hpp"
#include "games/chess/notation/moves.hpp"
#include "games/chess/notation/typography.hpp"

namespace plywood::chess {

namespace {

constexpr int king_file = 4;

std::string_view name_of(Colour colour) { return colour == white ? "White" : "Black"; }

/// Underscores stand for spaces in a URL, and EPD operations may follow a semicolon with no space.
std::string_view take_field(std::string_view& text) {
  while ((text = after_space(text)).starts_with('_')) text.remove_prefix(1);
  return take_until_space(text, "_;");
}

std::string_view peek_field(std::string_view text) { return take_field(text); }

/// A word processor makes a longer dash of one that stands between spaces.
bool is_dash(std::string_view field) {
  return field == "-" || (!is_ascii(field) && plain_spelling(field) == "-");
}

void read_rank(std::string_view text, int rank, Position& position) {
  int file = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto piece = piece_named(text[i]);
    if (piece && file < 8) {
      position.put(is_upper(text[i]) ? white : black, *piece, square_at(file, rank));
    }
    if (!piece && (text[i] < '1' || text[i] > '8')) {
      throw InputError(fmt::format("{} in rank {} is neither a piece nor a count of empty squares",
                                   quote_character(text, i), rank + 1));
    }
    file += piece ? 1 : text[i] - '0';
  }
  if (file != 8) throw InputError(fmt::format("rank {} has {} squares, not 8", rank + 1, file));
}

Position read_board(std::string_view text) {
  const auto ranks = split(text, "/");
  if (ranks.size() != 8) {
    throw InputError(fmt::format("{} is not a FEN board: it needs 8 ranks joined by '/', not {}",
                                 quote(text), ranks.size()));
  }
  Position position;
  for (int rank = 0; rank < 8; ++rank) {
    read_rank(ranks[static_cast<std::size_t>(7 - rank)], rank, position);
  }
  return position;
}

void check_army(const Position& position, Colour colour) {
  const auto count = [&](Piece piece) { return position.pieces(colour, piece).count(); };
  const auto beyond = [&](Piece piece, int usual) { return std::max(0, count(piece) - usual); };
  if (count(king) == 0) throw InputError(fmt::format("{} has no king", name_of(colour)));
  if (count(king) > 1) {
    throw InputError(fmt::format("{} has {} kings", name_of(colour), count(king)));
  }
  const int promoted = beyond(knight, 2) + beyond(bishop, 2) + beyond(rook, 2) + beyond(queen, 1);
  if (count(pawn) + promoted > 8) {
    throw InputError(fmt::format("{} has {} pawns and {} promoted pieces, but starts with 8 pawns",
                                 name_of(colour), count(pawn), promoted));
  }
}

void check_board(const Position& position) {
  for (const Colour colour : colours) check_army(position, colour);
  if (const Bitboard stray = position.pieces(pawn) & (rank_squares(0) | rank_squares(7))) {
    throw InputError(fmt::format("a pawn cannot stand on {}", square_name(stray.first())));
  }
}

Colour read_side(std::string_view field) {
  if (field == "w" || field == "W") return white;
  if (field == "b" || field == "B") return black;
  if (field.empty()) throw InputError("no side to move: add 'w' or 'b' after the board");
  throw InputError(fmt::format("the side to move is {}, not 'w' or 'b'", quote(field)));
}

void check_waiting_king(const Position& position, Colour side) {
  if (position.is_attacked(position.king_square(~side), side, position.occupied())) {
    throw InputError(
        fmt::format("{} is in check, but {} is to move", name_of(~side), name_of(side)));
  }
}

Bitboard home_rooks(const Position& position, Colour colour) {
  const Bitboard home = rank_squares(colour, 0);
  return home.has(position.king_square(colour)) ? position.pieces(colour, rook) & home : Bitboard{};
}

/// The squares of the king's rank on one side of it.
Bitboard wing(Square own_king, bool kingside) {
  const Square corner = square_at(kingside ? 7 : 0, rank_of(own_king));
  return between(own_king, corner) | Bitboard::of(corner);
}

/// X-FEN's K and Q mean the outermost rook of a wing; a file letter means the rook on that file.
Bitboard rook_for_right(const Position& position, char right) {
  const Colour colour = is_upper(right) ? white : black;
  const char letter = to_lower(right);
  const Bitboard rooks = home_rooks(position, colour);
  if (letter != 'k' && letter != 'q') return rooks & file_squares(letter - 'a');
  const Bitboard on_wing = rooks & wing(position.king_square(colour), letter == 'k');
  if (!on_wing) return {};
  return Bitboard::of(letter == 'k' ? on_wing.last() : on_wing.first());
}

bool is_orthodox(const Position& position, Square rook_square) {
  const Colour colour = rank_of(rook_square) == 0 ? white : black;
  return file_of(position.king_square(colour)) == king_file && file_of(rook_square) % 7 == 0;
}

/// Could one start of Chess960 have left all these rights? There a king stands between its rooks,
/// and the two sides mirror each other.
bool fit_chess960(const Position& position, std::string_view rights) {
  constexpr std::uint64_t every_file = 0xff;
  std::uint64_t king_files = every_file & ~std::uint64_t{0x81};
  std::array rook_files{every_file, every_file};
  for (const char right : rights) {
    const Colour colour = is_upper(right) ? white : black;
    const bool kingside = to_lower(right) == 'k';
    const Square own_king = position.king_square(colour);
    const Bitboard rooks = home_rooks(position, colour) & wing(own_king, kingside);
    king_files &= std::uint64_t{1} << file_of(own_king);
    rook_files.at(kingside ? 1 : 0) &= rooks.bits >> (colour == white ? 0 : 56);
  }
  return king_files != 0 && rook_files[0] != 0 && rook_files[1] != 0;
}

/// "KQkq" left behind after a king or rook has moved could pass for X-FEN. It is plainly that only
/// if all four rooks mirror each other. Throws InputError where it could be either.
bool is_chess960(const Position& position, std::string_view rights, Variant variant) {
  if (variant == Variant::chess960 || rights.find_first_not_of("KQkq") != std::string_view::npos)
    return true;
  if (!fit_chess960(position, rights)) return false;
  Bitboard rooks;
  for (const char right : rights) rooks |= rook_for_right(position, right);
  if (rooks.count() == 4 && (rooks.bits & 0xff) == rooks.bits >> 56) return true;
  for (const Square rook_square : rooks) {
    if (variant == Variant::ordinary || is_orthodox(position, rook_square)) continue;
    throw InputError(
        fmt::format("the castling rights {} are possible only in Chess960: for that, add "
                    "`chess960` or write the rooks' files; for ordinary chess, remove those that "
                    "are lost",
                    quote(rights)));
  }
  return false;
}

void read_castling(std::string_view rights, Variant variant, Setup& setup) {
  Position& position = setup.position;
  const bool chess960 = is_chess960(position, rights, variant);
  for (const char right : rights) {
    const Bitboard found = rook_for_right(position, right);
    if (!found || (!chess960 && !is_orthodox(position, found.first()))) {
      setup.warnings.push_back(
          fmt::format("castling right {} dropped: the king or rook is not in place{}", right,
                      found ? " (for Chess960, add `chess960`)" : ""));
      continue;
    }
    const Square own_king = position.king_square(is_upper(right) ? white : black);
    if ((position.castling_rooks() - found) & wing(own_king, found.first() > own_king)) {
      throw InputError(fmt::format("castling rights {} name two rooks on one wing", quote(rights)));
    }
    position.allow_castling(found.first());
  }
}

void read_en_passant(Square target, Setup& setup) {
  Position& position = setup.position;
  const Colour mover = ~position.side();
  const Bitboard skipped = Bitboard::of(target) & rank_squares(mover, 2);
  const Bitboard vacated = skipped | ahead(~mover, skipped);
  if ((ahead(mover, skipped) & position.pieces(mover, pawn)) && !(vacated & position.occupied())) {
    position.offer_en_passant(target);
  } else {
    setup.warnings.push_back(fmt::format("en-passant square {} dropped: no pawn has just passed it",
                                         square_name(target)));
  }
}

/// The two fields may be missing, but then a counter or an EPD operation must not pass for them.
void take_rights(std::string_view& text, Variant variant, Setup& setup) {
  const auto is_missing = [](std::string_view field) {
    return field.empty() || to_integer(field) || field == "bm" || field == "am" || field == "dm" ||
           field == "id" || field == "c0" || field == "hmvc" || field == "fmvn";
  };
  if (is_missing(peek_field(text))) return;
  if (const std::string_view rights = take_field(text); !is_dash(rights)) {
    if (rights.find_first_not_of("KQkqABCDEFGHabcdefgh") != std::string_view::npos) {
      throw InputError(fmt::format("the castling rights are {}, not '-' or letters such as 'KQkq'",
                                   quote(rights)));
    }
    read_castling(rights, variant, setup);
  }
  if (is_missing(peek_field(text))) return;
  if (const std::string_view field = take_field(text); !is_dash(field)) {
    const auto target = square_named(to_lower(field));
    if (!target) {
      throw InputError(
          fmt::format("the en-passant square is {}, not '-' or a square", quote(field)));
    }
    read_en_passant(*target, setup);
  }
}

int take_counter(std::string_view& text, std::string_view name, int otherwise) {
  constexpr int largest = 1'000'000;
  const std::string_view field = peek_field(text);
  if (field.empty() || (!is_digit(field[0]) && field[0] != '-' && !is_dash(field)))
    return otherwise;
  take_field(text);
  if (is_dash(field)) return otherwise;
  const auto value = to_integer(field);
  if (!value || *value < 0 || *value > largest) {
    throw InputError(
        fmt::format("the {} is {}, not a number from 0 to {}", name, quote(field), largest));
  }
  return *value;
}

/// Labelling writes billions of these, so only the men are visited.
std::string write_board(const Position& position) {
  std::array<char, 64 + 8> text{};
  std::size_t length = 0;
  const auto skip = [&](int empty_squares) {
    text[length] = static_cast<char>('0' + empty_squares);
    length += std::size_t{empty_squares > 0};
  };
  for (int rank = 7; rank >= 0; --rank) {
    int file = 0;
    for (const Square square : position.occupied() & rank_squares(white, rank)) {
      skip(file_of(square) - file);
      const int to_lower_case = ('a' - 'A') * int{position.pieces(black).has(square)};
      text[length++] = static_cast<char>(letter_of(position.piece_on(square)) + to_lower_case);
      file = file_of(square) + 1;
    }
    skip(8 - file);
    text[length++] = '/';
  }
  return {text.data(), length - 1};
}

/// Chess960 rights are written as files, since K and Q might not read back as Chess960.
std::string write_castling(const Position& position) {
  std::string text;
  for (const Colour colour : colours) {
    for (int file = 7; file >= 0; --file) {
      if (!(position.castling_rooks() & rank_squares(colour, 0) & file_squares(file))) continue;
      const char orthodox = file == 7 ? 'k' : 'q';
      const char letter = needs_chess960(position) ? static_cast<char>('a' + file) : orthodox;
      text += colour == white ? to_upper(letter) : letter;
    }
  }
  return text.empty() ? "-" : text;
}

}  // namespace

Setup take_fen(std::string_view& text, Variant variant) {
  Setup setup{read_board(take_field(text))};
  check_board(setup.position);
  const Colour side = read_side(take_field(text));
  check_waiting_king(setup.position, side);
  setup.position.set_turn(side, 0);
  take_rights(text, variant, setup);
  setup.position.set_turn(side, take_counter(text, "halfmove clock", 0));
  setup.move_number = std::max(1, take_counter(text, "move number", 1));
  return setup;
}

Setup read_fen(std::string_view text, Variant variant) {
  Setup setup = take_fen(text, variant);
  if (!after_space(text).empty())
    throw InputError(fmt::format("{} follows the FEN", quote(trim(text))));
  return setup;
}

std::string write_fen(const Position& position, int move_number) {
  const Square target = position.en_passant();
  return fmt::format("{} {} {} {} {} {}", write_board(position),
                     position.side() == white ? 'w' : 'b', write_castling(position),
                     target == no_square ? "-" : square_name(target), position.halfmove_clock(),
                     move_number);
}

bool needs_chess960(const Position& position) {
  for (const Square rook_square : position.castling_rooks()) {
    if (!is_orthodox(position, rook_square)) return true;
  }
  return false;
}

}  // namespace plywood::chess
