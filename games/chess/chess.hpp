// Chess as the searches see it.
#pragma once

#include <optional>

#include "core/game.hpp"
#include "core/mcts/playout.hpp"
#include "core/perft.hpp"
#include "core/random.hpp"
#include "core/search/policy.hpp"
#include "games/chess/notation/fen.hpp"
#include "games/chess/rules/exchange.hpp"
#include "games/chess/rules/movegen.hpp"
#include "games/chess/rules/noisy_queue.hpp"
#include "games/chess/rules/perft.hpp"
#include "games/chess/rules/position.hpp"
#include "games/chess/rules/survey.hpp"
#include "games/chess/syzygy.hpp"

namespace plywood::chess {

struct Chess {
  using Position = chess::Position;
  using Move = chess::Move;
  using NoisyQueue = chess::NoisyQueue;
  using Survey = chess::Survey;
  static constexpr std::size_t max_moves = chess::max_moves;
  static constexpr std::size_t move_slots = 2 * piece_kinds * 64;
  static constexpr std::size_t noisy_classes = move_slots * (no_piece + 1);
  static constexpr std::size_t structure_count = 4;
  static constexpr int fifty_moves = 100;  ///< in plies

  /// In centipawns.
  static constexpr FullWidthMargins full_width_margins{.aspiration = 16, .delta = 120};
  static constexpr float clear_lead = 300;

  static Position start() { return read_fen(start_fen).position; }
  static Moves moves(const Position& at) { return legal_moves(at); }
  static int count_moves(const Position& at) { return count_legal_moves(at); }
  static std::uint64_t count_replies(const Position& at) { return chess::count_replies(at); }
  static bool play_at_random(Position& at, Random& random) {
    const MoveCode move = random_legal_move(at, random);
    if (move) at.play(move.as<Move>());
    return static_cast<bool>(move);
  }
  [[gnu::always_inline]] static Position after(const Position& at, Move move) {
    return at.after(move);
  }
  static Side side_to_move(const Position& at) { return static_cast<Side>(at.side()); }
  static std::uint64_t hash(const Position& at) { return at.hash(); }

  /// Right for most moves, and harmless for any 16 bits.
  static std::uint64_t likely_hash_after(const Position& at, Move move) {
    const auto& keys = zobrist.piece[at.side()][move.mover()];
    const std::uint64_t taken = zobrist.piece[~at.side()][at.piece_on(move.to())][move.to()];
    return at.hash() ^ zobrist.black_to_move ^ keys[move.from()] ^ keys[move.to()] ^ taken;
  }

  /// Mate and stalemate. The other draws leave legal moves.
  static std::optional<Outcome> outcome(const Position& at) {
    if (count_legal_moves(at) > 0) return std::nullopt;
    return in_check(at) ? Outcome::loss : Outcome::draw;
  }

  static int move_slot(const Position& at, Move move) {
    return (at.side() * int{piece_kinds} + move.mover()) * 64 + move.to();
  }

  static bool in_check(const Position& at) { return static_cast<bool>(at.checkers()); }
  static Moves noisy_moves(const Position& at) { return chess::noisy_moves(at); }
  static Moves quiet_moves(const Position& at) { return chess::quiet_moves(at); }
  static bool is_noisy(const Position& at, Move move) { return chess::is_noisy(at, move); }
  static bool is_legal(const Position& at, Move move) { return chess::is_legal(at, move); }
  static Score gain(const Position& at, Move move) { return material_gain(at, move); }
  static bool exchange_wins(const Position& at, Move move, Score gain) {
    return chess::exchange_wins(at, move, gain);
  }
  /// The most valuable victim, then the least valuable attacker. Among quiet evasions, the king.
  static int noisy_priority(const Position& at, Move move) {
    const Score gain = material_gain(at, move);
    return gain > 0 ? 8 * gain - move.mover() : int{move.mover() == king};
  }

  /// Directly, by the man that moves.
  static bool checks(const Position& at, Move move) {
    const Bitboard target = at.pieces(~at.side(), king);
    if (move.mover() == pawn) return static_cast<bool>(pawn_attacks(at.side(), move.to()) & target);
    return static_cast<bool>(attacks(move.mover(), move.to(), at.occupied()) & target);
  }
  /// A mate is a check: direct, uncovered, or given by one of the rare moves.
  static bool may_win(const Position& at, Move move) {
    const Square target = at.king_square(~at.side());
    const Bitboard line = line_through(target, move.from());
    const bool may_uncover = line & (at.diagonal_sliders() | at.orthogonal_sliders()) &
                                 (at.pieces(at.side()) - Bitboard::of(move.from())) &&
                             !(between(target, move.from()) & at.occupied());
    return move.kind() > Move::double_push || may_uncover || checks(at, move);
  }
  /// By mover, square and victim.
  static int noisy_class(const Position& at, Move move) {
    return move_slot(at, move) * (no_piece + 1) + at.piece_on(move.to());
  }
  /// With fewer men, one step of a king turns a win into a draw.
  static bool has_structure(const Position& at) { return at.occupied().count() > 4; }
  /// The pawns, each side's other men, and the kings with the minor pieces.
  static std::array<std::uint64_t, structure_count> structures(const Position& at) {
    const auto key_of = [](Bitboard all, Bitboard some) {
      const std::uint64_t sum = all.bits + golden_ratio * some.bits;
      return sum ^ sum >> 32;
    };
    const auto pieces_key = [&](Colour colour) {
      return key_of(at.pieces(colour) - at.pieces(pawn), at.pieces(colour) & at.diagonal_sliders());
    };
    const Bitboard lesser = at.pieces(knight) | at.pieces(bishop) | at.pieces(king);
    return {key_of(at.pieces(pawn), at.pieces(white, pawn)), pieces_key(white), pieces_key(black),
            key_of(lesser, lesser & at.pieces(white))};
  }

  /// Zugzwang is common only with nothing but king and pawns.
  static bool may_pass(const Position& at) {
    return static_cast<bool>(at.pieces(at.side()) - at.pieces(pawn) - at.pieces(king));
  }
  static Position after_pass(const Position& at) { return at.after_pass(); }

  static int reversible_plies(const Position& at) { return at.halfmove_clock(); }
  static int plies_until_draw(const Position& at) { return fifty_moves - at.halfmove_clock(); }
  static bool draw_looms(const Position& at) { return plies_until_draw(at) <= 20; }
  static bool drawn_by_rule(const Position& at) {
    // A mate on the hundredth ply is still a mate.
    return is_insufficient_material(at) ||
           (at.halfmove_clock() >= fifty_moves && outcome(at) != Outcome::loss);
  }

  /// A mate is left for the search to see, since it scores higher.
  std::optional<Outcome> known_outcome(const Position& at) const {
    if (tablebase == nullptr || !tablebase->may_hold(at) || outcome(at)) return std::nullopt;
    return tablebase->outcome(at);
  }

  const Tablebase* tablebase = nullptr;
};

static_assert(Selective<Chess> && Repeating<Chess> && CountsReplies<Chess> &&
              PlaysAtRandom<Chess> && CountsMoves<Chess> && HasTablebase<Chess> &&
              ForeseesHashes<Chess>);

}  // namespace plywood::chess
