#include <algorithm>
#include <atomic>
#include <cstring>
#include <memory>
#include <set>

#include "core/text/errors.hpp"
#include "games/chess/evaluation/lone_pawn.hpp"
#include "games/chess/searches.hpp"
#include "parallel/ybw.hpp"
#include "tests/support/subjects.hpp"

namespace plywood::chess {
namespace {

using Measures = std::array<std::int16_t, 2 * measures_per_side>;

/// Of the board as it is, or with each square's bits flipped by `turn` and the colours by `swap`.
Measures measures_of(const Position& position, int turn = 0, bool swap = false) {
  const auto seen = [swap](Colour colour) { return swap ? ~colour : colour; };
  Men men;
  for (const Square square : position.occupied()) {
    const Bitboard there = Bitboard::of(static_cast<Square>(square ^ turn));
    men.by_colour[seen(position.pieces(white).has(square) ? white : black)] |= there;
    men.by_piece[position.piece_on(square)] |= there;
  }
  Measures measures;
  take_measures(men, seen(position.side()), measures);
  return measures;
}

/// The network as docs/formats.md describes it: from scratch, in 64 bits, and sharing only the
/// measures.
class ReferenceNetwork {
 public:
  explicit ReferenceNetwork(std::string_view file) : file_(file) {}

  Score operator()(const Position& position) const {
    const int output = (position.occupied().count() - 1) / 4;
    std::int64_t sum = read<std::int32_t>(output_biases_ + 4 * output);
    std::vector<std::int64_t> inputs(32);
    for (const int view : {0, 1}) {
      const Colour side = view == 0 ? position.side() : ~position.side();
      const auto [rows, narrow_rows] = rows_of(position, side);
      for (int unit = 0; unit < units_; ++unit) {
        std::int64_t value = wide_weight(0, unit);
        for (const int row : rows) value += read<std::int8_t>(64 + row * units_ + unit);
        for (const int row : narrow_rows) {
          if (unit < units_ / 2) value += read<std::int8_t>(narrow_rows_ + row * units_ / 2 + unit);
        }
        value = std::clamp<std::int64_t>(value, 0, 127);
        inputs[16 * view + unit / 2 % 16] +=
            value * value * wide_weight(1 + 2 * output + view, unit);
      }
    }
    for (std::int64_t& input : inputs) {
      sum += input;
      input = std::clamp<std::int64_t>(input >> 12, -4095, 4095);
    }
    for (const int measure : measures_of(position)) inputs.push_back(measure);
    sum += head(output, inputs) / 4;
    return static_cast<Score>(sum * read<std::int32_t>(36) / (127 * 127 * 128));
  }

 private:
  std::int64_t head(int output, const std::vector<std::int64_t>& inputs) const {
    std::int64_t sum = 0;
    for (int neuron = 0; neuron < neurons_; ++neuron) {
      const int offset = 4 * (output * neurons_ + neuron);
      std::int64_t value = read<std::int32_t>(neuron_biases_ + offset);
      for (int i = 0; i < head_inputs_; ++i) {
        const int pair = (output * head_inputs_ + i) / 2;
        value +=
            inputs[i] * read<std::int16_t>(heads_ + 4 * (pair * neurons_ + neuron) + i % 2 * 2);
      }
      value = std::clamp<std::int64_t>(value >> 7, 0, 254);
      sum += value * value * read<std::int32_t>(neuron_biases_ + 4 * outputs_ * neurons_ + offset);
    }
    return sum;
  }

  static std::set<int> contacts_of(const Position& position, Square at) {
    std::set<int> kinds;
    for (const Square from : position.attackers(at, position.occupied())) {
      const bool defends = position.pieces(white).has(from) == position.pieces(white).has(at);
      kinds.insert(position.piece_on(from) + (defends ? 6 : 0));
    }
    kinds.erase(11);
    return position.piece_on(at) == king ? std::set<int>() : kinds;
  }

  static std::array<std::vector<int>, 2> rows_of(const Position& position, Colour side) {
    const bool mirrored = file_of(position.king_square(side)) > 3;
    const auto file = [&](Square at) { return mirrored ? 7 - file_of(at) : file_of(at); };
    const auto rank = [&](Square at) { return side == black ? 7 - rank_of(at) : rank_of(at); };
    const Square home = position.king_square(side);
    const int half = file(home) / 2;
    const std::array region_by_rank =
        position.phase() > 8
            ? std::array{file(home), 4 + half, 6, 6, 6, 6, 6, 6}
            : std::array{7 + half, 7 + half, 9 + half, 11 + half, 13 + half, 13 + half, 15, 15};
    std::vector<int> rows;
    std::vector<int> narrow_rows;
    for (const Square at : position.occupied()) {
      const int man = 2 * position.piece_on(at) + (position.pieces(side).has(at) ? 0 : 1);
      const int placed = 64 * man + 8 * rank(at) + file(at);
      rows.push_back(768 * region_by_rank.at(rank(home)) + placed);
      for (const int kind : contacts_of(position, at)) narrow_rows.push_back(640 * kind + placed);
    }
    return {rows, narrow_rows};
  }

  template <class Integer>
  Integer read(int offset) const {
    Integer value{};
    std::memcpy(&value, file_.data() + offset, sizeof value);
    return value;
  }
  int wide_weight(int row, int unit) const {
    return read<std::int16_t>(wide_rows_ + 2 * (row * units_ + unit));
  }

  std::string_view file_;
  int units_ = read<std::int32_t>(16);
  int outputs_ = read<std::int32_t>(20);
  int narrow_rows_ = 64 + read<std::int32_t>(12) * units_;
  int wide_rows_ = narrow_rows_ + read<std::int32_t>(32) * units_ / 2;
  int head_inputs_ = 32 + read<std::int32_t>(24);
  int neurons_ = read<std::int32_t>(28);
  int heads_ = wide_rows_ + 2 * units_ * (1 + 2 * outputs_);
  int neuron_biases_ = heads_ + 2 * outputs_ * head_inputs_ * neurons_;
  int output_biases_ = neuron_biases_ + 8 * outputs_ * neurons_;
};

constexpr std::array crowded_boards{
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -",
    "qqqqkqqq/qqrrbbnn/8/8/8/8/QQRRBBNN/QQQQKQQQ b - -",
    "k7/pp6/8/8/8/8/NNBBRRQQ/KQQQQQQQ b - -",
    "k7/rb6/1nqnqn2/1RQNQNb1/1BnqnqR1/1rNQNQB1/8/7K w - -",
};

/// A network whose weights are all the largest that the format allows, with the given signs.
std::string extreme_network(int input_sign, int output_sign) {
  using namespace network;
  Parameters parameters(network_shape);
  const auto fill = []<class Item>(std::span<Item> weights, int value) {
    std::ranges::fill(weights, static_cast<Item>(value));
  };
  fill(parameters.input_weights(), input_sign > 0 ? INT8_MAX : INT8_MIN);
  fill(parameters.unit_biases(), input_sign * largest_bias);
  fill(parameters.output_weights(), output_sign * largest_output_weight);
  fill(parameters.head_weights(), output_sign * largest_head_weight);
  fill(parameters.neuron_biases(), input_sign * largest_neuron_bias);
  fill(parameters.neuron_weights(), output_sign * largest_neuron_weight);
  fill(parameters.output_biases(), output_sign > 0 ? INT32_MAX : -INT32_MAX);
  return write_weights(parameters, 1);
}

Score strong_score(std::string_view fen) {
  return (*std::make_unique<StrongEvaluator>(Chess()))(read_fen(fen).position);
}

TEST(ChessMeasures, AreThoseCountedOnTheBoard) {
  // The bishop pins the knight and can take it with check. The pawn on d5 attacks it too, and is
  // passed, as the a-pawn is.
  const Measures measures = measures_of(read_fen("4k3/7p/2n5/1B1P4/8/8/P6P/4KR2 w - -").position);
  const std::vector<int> counts{0, 6, 9, 0,  2, 0,  3,  1, 0, 1, 1, 1,
                                0, 1, 2, 16, 8, 20, 16, 3, 0, 1, 2, 7};
  const std::vector<int> scales{8,  8,  8,  8, 16, 32, 16, 64, 48, 96, 96, 96,
                                64, 48, 48, 6, 6,  6,  6,  40, 24, 80, 24, 8};
  for (std::size_t i = 0; i < measures_per_side; ++i) {
    EXPECT_EQ(measures[i], counts[i] * scales[i]) << "measure " << i;
  }
}

TEST(ChessMeasures, AreTheSameOnABoardThatIsMirroredOrTurned) {
  Random random(test::conditions().seed);
  for (int round = 0; round < 200; ++round) {
    const Position position = test::random_root(Chess(), random).position;
    EXPECT_EQ(measures_of(position, 7), measures_of(position)) << write_fen(position);
    EXPECT_EQ(measures_of(position, 56, true), measures_of(position)) << write_fen(position);
  }
}

TEST(ChessNetwork, MatchesTheReferenceWhateverCameBefore) {
  const ReferenceNetwork reference(built_in_network());
  Network network;
  Random random(test::conditions().seed);
  const auto expect_match = [&](const Position& position) {
    const auto ply = static_cast<int>(random.below(40));
    EXPECT_EQ(network(position, ply), reference(position)) << write_fen(position);
  };
  for (int round = 0; round < 60; ++round) {
    const Position position = test::random_root(Chess(), random).position;
    expect_match(position);
    const Moves moves = legal_moves(position);
    for (int i = 0; i < 4; ++i) expect_match(position.after(moves[random.below(moves.size())]));
    expect_match(read_fen(crowded_boards[round % crowded_boards.size()]).position);
  }
}

TEST(ChessNetwork, FollowsCastlingInChess960AndOtherSpecialMoves) {
  const ReferenceNetwork reference(built_in_network());
  Network network;
  // King and rook swap, the king stays, the rook stays; en passant and promotions.
  for (const char* fen : {"r4kr1/8/8/8/8/8/8/R4KR1 w AGag -", "1r4kr/8/8/8/8/8/8/1R4KR b BHbh -",
                          "k7/8/8/8/8/8/8/3RK3 w D -", "1n2k3/P7/8/3pP3/8/8/8/4K3 w - d6"}) {
    const Position position = read_fen(fen, true).position;
    for (const Move move : legal_moves(position)) {
      network(position);
      EXPECT_EQ(network(position.after(move), 1), reference(position.after(move))) << fen;
    }
  }
}

TEST(ChessNetwork, TheLargestWeightsDoNotOverflowOnCrowdedBoards) {
  for (const auto& [input_sign, output_sign] : {std::pair{1, 1}, {1, -1}, {-1, 1}}) {
    const std::string file = extreme_network(input_sign, output_sign);
    Network network(file);
    for (const char* fen : crowded_boards) {
      const Position position = read_fen(fen).position;
      EXPECT_EQ(network(position), ReferenceNetwork(file)(position)) << fen;
    }
  }
  EXPECT_THROW(extreme_network(2, 1), InputError);
  EXPECT_THROW(extreme_network(1, 2), InputError);
}

TEST(ChessNetwork, ADamagedFileIsFoundOut) {
  const std::string file(built_in_network());
  const auto changed_at = [&](std::size_t offset) {
    std::string changed = file;
    ++changed[offset];
    return changed;
  };
  EXPECT_TRUE(network::Weights(file, network_shape).is_intact());
  EXPECT_FALSE(network::Weights(changed_at(1000), network_shape).is_intact());
  EXPECT_THROW(network::Parameters{changed_at(1000)}, InputError);
  for (const std::string& bad : {std::string(), file.substr(0, file.size() - 1), file + ' ',
                                 changed_at(0), changed_at(8), changed_at(16)}) {
    EXPECT_THROW(network::Weights(bad, network_shape), InputError);
  }
}

/// The network, with every result held to the reference.
struct CheckedNetwork {
  explicit CheckedNetwork(const Chess& /*game*/) {}

  Score operator()(const Position& position, int ply = 0) {
    const Score score = network(position, ply);
    ++(score == ReferenceNetwork(built_in_network())(position) ? right : wrong);
    return score;
  }

  Network network;
  static inline std::atomic<int> right;
  static inline std::atomic<int> wrong;
};

TEST(ChessNetwork, MatchesTheReferenceUnderYbwOnEightThreads) {
  constexpr int threads = 8;
  const Chess game;
  Team team(threads);
  SearchTable table(mebibyte);
  SearchContext<SearchPolicy<Chess, CheckedNetwork, selective>> context(game, table, threads);
  const Root<Chess> root{
      read_fen("r3k2r/pb3pp1/1pn1p3/3pP3/3P4/2NB4/PP3PP1/R3K2R w KQkq -").position};
  Budget budget({.depth = test::sanitized ? 5 : 9});
  ybw_search(team, context, root, budget, {}, {0, 0, 8});
  EXPECT_GT(CheckedNetwork::right, 100);
  EXPECT_EQ(CheckedNetwork::wrong, 0);
}

TEST(StrongEvaluation, DoesNotDependOnWhatWasEvaluatedBefore) {
  const Chess game;
  const auto used = std::make_unique<StrongEvaluator>(game);
  Random random(3);
  for (int round = 0; round < 50; ++round) {
    Position position = test::random_root(game, random).position;
    for (const int clock : {0, 60, 0}) {
      position.set_turn(position.side(), clock);
      EXPECT_EQ((*used)(position), (*std::make_unique<StrongEvaluator>(game))(position));
    }
  }
}

TEST(StrongEvaluation, ScoresDeadDrawsNearZero) {
  for (const char* fen : {
           "8/8/4k3/8/8/2NNK3/8/8 w - -",              // two knights
           "7k/8/5K1P/8/8/3B4/8/8 w - -",              // the wrong bishop
           "7k/8/6KP/7P/8/8/8/8 w - -",                // rook's pawns
           "8/8/4k3/3b4/8/2R1K3/8/8 w - -",            // rook against bishop
           "8/8/2r1k3/8/8/3RK3/8/8 b - -",             // rook against rook
           "8/8/4k3/4p3/8/2B1K3/8/8 w - -",            // a bishop cannot win
           "8/8/k7/p1p1p1p1/P1P1P1P1/8/8/K4B2 w - -",  // a wall of pawns, and a bishop of the wrong
                                                       // colour
       }) {
    EXPECT_LE(std::abs(strong_score(fen)), 30) << fen;
  }
}

TEST(LonePawn, WinsAsManyPositionsAsThePublishedTablesSay) {
  std::array<int, 2> wins{};
  const Bitboard all = ~Bitboard();
  for (const Square pawn_at : all - rank_squares(white, 0) - rank_squares(white, 7)) {
    for (const Square own : all) {
      for (const Square bare : all) {
        for (const Colour mover : colours) wins[mover] += int{is_won({pawn_at, own, bare, mover})};
      }
    }
  }
  EXPECT_EQ(wins[white], 124'960);
  EXPECT_EQ(wins[black], 97'604);
}

TEST(LonePawn, IsDecidedByTheOppositionForEitherColour) {
  EXPECT_EQ(strong_score("8/4k3/8/4K3/4P3/8/8/8 w - -"), 0);
  EXPECT_LT(strong_score("8/4k3/8/4K3/4P3/8/8/8 b - -"), -500);
  EXPECT_EQ(strong_score("8/8/8/4p3/4k3/8/4K3/8 b - -"), 0);
  EXPECT_LT(strong_score("8/8/8/4p3/4k3/8/4K3/8 w - -"), -500);
}

TEST(StrongEvaluation, CountsMaterialAndDrivesABareKingToTheEdge) {
  const Score level = strong_score(start_fen);
  const Score knight_up = strong_score("r1bqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -");
  const Score queen_up = strong_score("rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -");
  EXPECT_LT(std::abs(level), 60);
  EXPECT_GT(knight_up, 250);
  EXPECT_GT(queen_up, knight_up + 100);
  EXPECT_GT(strong_score("4k3/8/4K3/8/8/8/8/R7 w - -"), strong_score("8/8/8/4k3/8/4K3/8/R7 w - -"));
  EXPECT_LT(strong_score("8/8/8/4k3/8/4K3/8/R7 b - -"), -1000);
}

}  // namespace
}  // namespace plywood::chess
