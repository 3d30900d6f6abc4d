#include "games/chess/polyglot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <map>

#include "games/bytes.hpp"
#include "games/chess/movegen.hpp"
#include "games/input_error.hpp"

namespace plywood::chess {

namespace {

constexpr std::size_t entry_bytes = 16;  // | key 8 | move 2 | weight 2 | learning 4 |

enum KeyIndex : std::uint16_t { first_castling = 768, first_en_passant = 772, white_to_move = 780 };

std::uint64_t key_at(int index) {
  return from_big_endian(polyglot_keys().substr(8 * static_cast<std::size_t>(index), 8));
}

/// | promotion 3 | from 6 | to 6 |, with castling as king takes rook.
std::uint64_t code_of(Move move) {
  const int promotion = move.is_promotion() ? move.promoted() : 0;
  return static_cast<std::uint64_t>(move.to() | move.from() << 6 | promotion << 12);
}

}  // namespace

std::uint64_t polyglot_key(const Position& position) {
  std::uint64_t key = position.side() == white ? key_at(white_to_move) : 0;
  for (const Colour colour : colours) {
    for (const Square square : position.pieces(colour)) {
      key ^= key_at(64 * (2 * position.piece_on(square) + ~colour) + square);
    }
    for (const Square square : position.castling_rooks() & position.pieces(colour)) {
      key ^= key_at(first_castling + 2 * colour + int{square < position.king_square(colour)});
    }
  }
  if (position.en_passant() != no_square) {
    key ^= key_at(first_en_passant + file_of(position.en_passant()));
  }
  return key;
}

PolyglotBook::PolyglotBook(std::string bytes) : bytes_(std::move(bytes)) {
  if (bytes_.empty() || bytes_.size() % entry_bytes != 0) {
    throw InputError(fmt::format(
        "it is not a Polyglot book, or is cut short: it has {} bytes, and an entry has {}",
        bytes_.size(), entry_bytes));
  }
  for (std::size_t index = 1; index < size(); ++index) {
    if (entry(index).key < entry(index - 1).key) {
      throw InputError(fmt::format(
          "it is not a Polyglot book, or is damaged: entry {} is out of order", index + 1));
    }
  }
}

std::vector<Move> PolyglotBook::moves(const Position& position) const {
  const std::uint64_t key = polyglot_key(position);
  std::size_t first = 0;
  for (std::size_t step = std::bit_floor(size()); step > 0; step /= 2) {
    if (first + step <= size() && entry(first + step - 1).key < key) first += step;
  }
  std::multimap<std::uint64_t, std::uint64_t, std::greater<>> by_weight;
  for (; first < size() && entry(first).key == key; ++first) {
    if (entry(first).weight > 0) by_weight.emplace(entry(first).weight, entry(first).move);
  }
  std::vector<Move> found;
  for (const auto& [weight, code] : by_weight) {
    for (const Move move : legal_moves(position)) {
      if (code_of(move) == code && std::find(found.begin(), found.end(), move) == found.end()) {
        found.push_back(move);
      }
    }
  }
  return found;
}

std::size_t PolyglotBook::size() const { return bytes_.size() / entry_bytes; }

PolyglotBook::Entry PolyglotBook::entry(std::size_t index) const {
  const std::string_view bytes = std::string_view(bytes_).substr(index * entry_bytes);
  return {from_big_endian(bytes.substr(0, 8)), from_big_endian(bytes.substr(8, 2)),
          from_big_endian(bytes.substr(10, 2))};
}

}  // namespace plywood::chess
