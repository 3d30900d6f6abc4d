#include "games/kalah/definition.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace plywood::kalah {

namespace {

/// In the order of `Variant`.
constexpr std::array<std::string_view, 3> variant_names{"standard", "empty-capture", "sweep"};

Row read_row(std::string_view text, std::string_view owner, int pits, int all_stones) {
  const auto fields = split(text, ", \t");
  if (std::ssize(fields) != pits + 1) {
    throw InputError(
        fmt::format("{} has {} numbers, but needs {}: each pit and the store (see `size`)", owner,
                    fields.size(), pits + 1));
  }
  Row row;
  for (int place = 0; place <= pits; ++place) {
    const int stones = to_integer(fields[place]).value_or(-1);
    if (stones < 0 || stones > all_stones) {
      throw InputError(fmt::format("{} has {}, which is not a count of stones from 0 to {}", owner,
                                   quote(fields[place]), all_stones));
    }
    row.bytes += Row::of(stones, place == pits ? Row::store_place : place);
  }
  return row;
}

Position from_south(const Position& at) { return at.side == Side::first ? at : at.handed_over(); }

}  // namespace

Size read_size(std::string_view text) {
  const auto parts = split(text, "xX");
  const Size size = parts.size() == 2
                        ? Size{to_integer(parts[0]).value_or(0), to_integer(parts[1]).value_or(0)}
                        : Size{};
  if (size.pits < 1 || size.pits > most_pits || size.stones < 1 || size.stones > most_stones) {
    throw InputError(fmt::format("{} is not a Kalah size: give PITSxSTONES, from 1x1 to {}x{}",
                                 quote(text), most_pits, most_stones));
  }
  return size;
}

Variant read_variant(std::string_view text) {
  const auto found = std::ranges::find(variant_names, text);
  if (found != variant_names.end()) return static_cast<Variant>(found - variant_names.begin());
  throw InputError(fmt::format("{} is not one of {}", quote(text), fmt::join(variant_names, ", ")));
}

GameProperties properties_of(Size size, Variant variant) {
  return {.players = {"South", "North"},
          .size = fmt::format("{}x{}", size.pits, size.stones),
          .rules = std::string(variant_names.at(static_cast<int>(variant))),
          .aliases = "mancala",
          .small_lead = 4};
}

Position read_position(std::string_view text, int pits, int all_stones) {
  const auto rows = split(text, "/");
  if (rows.size() != 2) {
    throw InputError("a position is South's pits and store, a /, North's, and the side to move");
  }
  const char side = to_lower(rows[1].back());
  if (side != 's' && side != 'n') throw InputError("the side to move, s or n, must come last");
  const Position at{read_row(rows[0], "South", pits, all_stones),
                    read_row(rows[1].substr(0, rows[1].size() - 1), "North", pits, all_stones)};
  int total = 0;
  for (int place = 0; place <= Row::store_place; ++place) {
    total += at.mine[place] + at.theirs[place];
  }
  if (total != all_stones) {
    throw InputError(fmt::format(
        "wrong stone count: the position has {} stones, but the game has {} (see `size`)", total,
        all_stones));
  }
  return side == 's' ? at : at.handed_over();
}

std::string write_position(const Position& at, int pits) {
  const auto text_of = [&](Row row) {
    std::string text;
    for (int pit = 0; pit < pits; ++pit) text += fmt::format("{},", row[pit]);
    return text + std::to_string(row.store());
  };
  return fmt::format("{}/{} {}", text_of(from_south(at).mine), text_of(from_south(at).theirs),
                     at.side == Side::first ? 's' : 'n');
}

std::string draw_position(const Position& at, int pits, Palette palette) {
  const auto [south, north, side] = from_south(at);
  const auto pit_text = [&](Side owner, int stones) {
    return palette(owner, fmt::format("[{:2}]", stones));
  };
  std::array<std::string, 4> lines;
  for (int pit = 0; pit < pits; ++pit) {
    lines[0] += fmt::format("{:3} ", pits - pit);
    lines[1] += pit_text(Side::second, north[pits - 1 - pit]);
    lines[2] += pit_text(Side::first, south[pit]);
    lines[3] += fmt::format("{:3} ", pit + 1);
  }
  return fmt::format("North {}\n {} {}\n      {} {}\nSouth {}\n", lines[0],
                     pit_text(Side::second, north.store()), lines[1], lines[2],
                     pit_text(Side::first, south.store()), lines[3]);
}

}  // namespace plywood::kalah
