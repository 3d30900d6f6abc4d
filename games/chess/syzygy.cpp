#include "games/chess/syzygy.hpp"

#include <fmt/core.h>
#include <tbprobe.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <tuple>

#include "games/chess/movegen.hpp"
#include "games/input_error.hpp"
#include "games/text.hpp"

namespace plywood::chess {

namespace {

namespace fs = std::filesystem;

/// Fathom would exit or crash on these faults, so they are looked for first.
void check_table(const fs::path& path, std::string_view magic) {
  constexpr std::uintmax_t block = 64;
  constexpr std::uintmax_t checksum_bytes = 16;
  std::ifstream file(path, std::ios::binary);
  std::string start(magic.size(), '\0');
  if (!file) throw InputError(fmt::format("{} cannot be read", path.string()));
  if (!file.read(start.data(), std::ssize(start)) || start != magic) {
    throw InputError(
        fmt::format("{} is damaged: it does not start like a Syzygy table", path.string()));
  }
  if (fs::file_size(path) % block != checksum_bytes) {
    throw InputError(
        fmt::format("{} is damaged: it is cut short or has bytes added", path.string()));
  }
}

void check_folder(const fs::path& folder) {
  std::error_code error;
  bool has_table = false;
  for (const auto& file : fs::directory_iterator(folder, error)) {
    const fs::path ending = file.path().extension();
    if (ending == ".rtbw") check_table(file, "\x71\xe8\x23\x5d");
    if (ending == ".rtbz") check_table(file, "\xd7\x66\x0c\xa5");
    has_table = has_table || ending == ".rtbw" || ending == ".rtbz";
  }
  if (error) throw InputError(fmt::format("cannot open {}: {}", folder.string(), error.message()));
  if (!has_table) {
    throw InputError(fmt::format("{} holds no .rtbw or .rtbz table", folder.string()));
  }
}

template <class Probe, class... More>
unsigned ask(Probe probe, const Position& at, More... more) {
  return probe(at.pieces(white).bits, at.pieces(black).bits, at.pieces(king).bits,
               at.pieces(queen).bits, at.pieces(rook).bits, at.pieces(bishop).bits,
               at.pieces(knight).bits, at.pieces(pawn).bits,
               static_cast<unsigned>(at.halfmove_clock()), 0U, at.en_passant() % no_square,
               at.side() == white, more...);
}

/// A win that would take too long for the fifty-move rule is a draw.
Outcome outcome_from(unsigned wdl) {
  return static_cast<Outcome>(int{wdl == TB_WIN} - int{wdl == TB_LOSS});
}

bool is_move(unsigned result, Move move) {
  const unsigned promotion = move.is_promotion() ? king - move.promoted() : TB_PROMOTES_NONE;
  return TB_GET_FROM(result) == move.from() && TB_GET_TO(result) == move.to() &&
         TB_GET_PROMOTES(result) == promotion;
}

/// The winner hurries and the loser delays.
auto merit(const Position& position, unsigned result, Move move) {
  const unsigned wdl = TB_GET_WDL(result);
  const auto dtz = static_cast<int>(TB_GET_DTZ(result));
  const Position next = position.after(move);
  return std::tuple(wdl, next.checkers() && count_legal_moves(next) == 0,
                    wdl > TB_DRAW ? -dtz : dtz);
}

}  // namespace

Tablebase::Tablebase(const std::string& folders) {
  for (const std::string_view folder : split(folders, ":")) check_folder(folder);
  if (!tb_init(folders.c_str()) || TB_LARGEST == 0) {
    throw InputError(fmt::format("{} holds no .rtbw table", quote(folders)));
  }
  most_pieces_ = static_cast<int>(TB_LARGEST);
}

Tablebase::~Tablebase() { tb_init(""); }

std::optional<Outcome> Tablebase::outcome(const Position& position) const {
  const unsigned wdl = may_hold(position) ? ask(tb_probe_wdl, position) : TB_RESULT_FAILED;
  if (wdl == TB_RESULT_FAILED) return std::nullopt;
  return outcome_from(wdl);
}

std::vector<TablebaseMove> Tablebase::moves(const Position& position) const {
  if (!may_hold(position)) return {};
  std::array<unsigned, TB_MAX_MOVES> results{};
  if (const std::scoped_lock lock(root_mutex_);
      ask(tb_probe_root, position, results.data()) == TB_RESULT_FAILED) {
    return {};
  }

  std::vector<std::pair<unsigned, Move>> ranked;
  for (const Move move : legal_moves(position)) {
    const auto* const result = std::find_if(results.begin(), results.end(),
                                            [&](unsigned one) { return is_move(one, move); });
    if (result == results.end()) return {};
    ranked.emplace_back(*result, move);
  }
  std::stable_sort(ranked.begin(), ranked.end(), [&](const auto& a, const auto& b) {
    return merit(position, a.first, a.second) > merit(position, b.first, b.second);
  });
  std::vector<TablebaseMove> moves;
  moves.reserve(ranked.size());
  for (const auto& [result, move] : ranked) {
    moves.push_back({move, outcome_from(TB_GET_WDL(result)), static_cast<int>(TB_GET_DTZ(result))});
  }
  return moves;
}

}  // namespace plywood::chess
