// The arguments of UCI's `position`, `go` and `setoption`.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/engine/games.hpp"
#include "core/search/clock.hpp"
#include "core/search/path.hpp"
#include "games/chess/chess.hpp"

namespace plywood::app::uci {

using ChessRoot = Root<chess::Chess>;

/// What the engine must be rebuilt for.
struct Equipment {
  int threads = 1;
  std::size_t table_bytes = 16 * mebibyte;
  SearchKind search = SearchKind::lazy_smp;
  Evaluation evaluation = Evaluation::strong;
  bool full_width = false;
  bool chess960 = false;
  std::optional<std::string> book{};
  std::optional<std::string> syzygy{};

  bool operator==(const Equipment&) const = default;
};

struct Settings {
  Equipment equipment{};
  std::size_t lines = 1;
  Seconds overhead{0.01};
  bool own_book = true;
};

struct Go {
  Limits limits{};
  std::optional<GameClock> clock{};
  std::optional<int> mate{};
  bool infinite = false;
  bool ponder = false;
  std::vector<chess::Move> only_moves{};

  bool is_bounded() const { return limits.depth || limits.nodes || limits.time || clock || mate; }
};

/// The `option` lines.
std::string describe_options();
/// Throws InputError for an unknown name or a bad value.
void set_option(std::string_view arguments, Settings& settings);
/// Throws InputError for a bad FEN or an illegal move.
ChessRoot read_position(std::string_view arguments, bool chess960);
/// Ignores what it does not understand, as the protocol asks.
Go read_go(std::string_view arguments, const chess::Position& position, Seconds overhead);

}  // namespace plywood::app::uci
